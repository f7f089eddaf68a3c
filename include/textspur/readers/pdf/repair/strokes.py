"""ł and Ł in TeX's oldest fonts: glyph 32 is a stroke, and PDFium takes it for a space."""

import re

from textspur.readers.pdf.repair.draft import Draft
from textspur.readers.pdf.repair.standins import Shape

_STROKED = {"l": "ł", "L": "Ł"}
_AFTER_SPACE = re.compile(" [lL]")
# In ems, how far to the right of its L the stroke starts.
_NEAREST, _FURTHEST = 0.02, 0.1


class Strokes:
    def __init__(self) -> None:
        self._seen = False

    def mend(self, draft: Draft, has_loose_accents: bool) -> None:
        if not (self._seen or has_loose_accents or draft.unmapped):
            return
        spaces = [found.start() for found in _AFTER_SPACE.finditer(draft.text)]
        for index in [index for index in spaces if draft[index + 1] in _STROKED]:
            if index in draft.unmapped:
                self._join(draft, index)
            elif draft[index + 1] == "L" and _hides_stroke(draft, index):
                draft.edits[index + 1] = "Ł"
        # A stroke before a small l leaves no trace after a space, so each such word is looked up.
        for index in spaces if self._seen else ():
            if draft[index + 1] == "l":
                draft.edits[index + 1] = draft.stand_ins.code(Shape({"l": 0, "ł": -1}))

    def _join(self, draft: Draft, index: int) -> None:
        stroke, letter = draft.place(index), draft.place(index + 1)
        if letter.left < stroke.middle < letter.right and stroke.top - stroke.bottom > 0:
            self._seen = True
            draft.edits[index], draft.edits[index + 1] = "", _STROKED[draft[index + 1]]
            draft.rejoin(draft.neighbour(index, -1), index + 1)


def _hides_stroke(draft: Draft, index: int) -> bool:
    """Of two spaces PDFium drops the second, but the first has the second's place."""
    space, letter = draft.place(index), draft.place(index + 1)
    return (
        draft.is_made_up(index) and _NEAREST < (space.start - letter.start) / letter.em < _FURTHEST
    )
