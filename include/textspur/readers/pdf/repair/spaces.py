"""What PDFium gets wrong about the gaps in a font without Unicode.

It takes glyph 32 for a space and glyph 45 for a hyphen, whatever they show, and it sees spaces in
the kerning of bitmap fonts.
"""

import re
from collections.abc import Mapping

import pypdfium2.raw as api

from textspur.readers.pdf import bulk
from textspur.readers.pdf.characters import LINE_END_HYPHEN
from textspur.readers.pdf.repair.draft import WORD_GAP, Draft
from textspur.readers.pdf.repair.fonts import Font
from textspur.readers.pdf.repair.standins import Shape

_STROKED = {"l": "ł", "L": "Ł"}
_SPACE = re.compile(rb" ")
# After a small letter whose ink stays within its width.
_SPACE_IN_WORD = re.compile(r"(?<=[a-eg-z]) (?=\w)")


def mend(draft: Draft, shapes: Mapping[Font, Mapping[str, Shape | None]]) -> None:
    if any(font.scale for font in shapes):
        _close_kerning(draft)
    if inked := {font: shape for font in shapes if (shape := shapes[font].get(" "))}:
        for index in draft.find(_SPACE):
            if index not in draft.unmapped:
                _restore_after_space(draft, index, inked)
            elif draft[index] != " ":
                _separate(draft, index)
    for found in re.finditer(LINE_END_HYPHEN, draft.text):
        font = draft.font(found.start())
        if font in shapes and (shape := shapes[font].get("-")) and shape.best.isalpha():
            draft.edits[found.start()] = draft.stand_ins.code(shape) + " "


def _close_kerning(draft: Draft) -> None:
    spaces = [found.start() for found in _SPACE_IN_WORD.finditer(draft.text)]
    boxes = bulk.table("FPDFText_GetCharBox", [index - 1 for index in spaces], draft.handle)
    starts = bulk.table("FPDFText_GetCharOrigin", [index + 1 for index in spaces], draft.handle)
    narrow = abs(starts[:, 0] - boxes[:, 1]) < 0.3 * (boxes[:, 3] - boxes[:, 2])
    for at in narrow.nonzero()[0].tolist():
        if spaces[at] - 1 in draft.unmapped and spaces[at] not in draft.unmapped:
            draft.rejoin(spaces[at] - 1, spaces[at] + 1)


def _separate(draft: Draft, index: int) -> None:
    """PDFium puts no space beside what it takes for one."""
    before, after = draft.neighbour(index, -1), draft.neighbour(index, 1)
    # In TeX's oldest fonts, this glyph is the stroke of ł.
    if after and draft[after] in _STROKED and draft.place(after).left < draft.place(index).middle:
        draft.edits[index], draft.edits[after] = "", _STROKED[draft[after]]
        draft.rejoin(before, after)
        return
    if before == index - 1 and not draft[before].endswith(" "):
        draft.rejoin(before, index)
    if after == index + 1:
        draft.rejoin(index, after)


def _restore_after_space(draft: Draft, index: int, inked: Mapping[Font, Shape]) -> None:
    """Of two spaces PDFium drops the second. The first then starts too early for the next glyph."""
    if index + 1 == len(draft.text) or (font := draft.font(index + 1)) not in inked:
        return
    space, following = draft.place(index), draft.place(index + 1)
    run = api.FPDFText_GetTextObject(draft.handle, index + 1)
    start = max(space.start, float(bulk.table("FPDFPageObj_GetBounds", [run])[0, 0]))
    room = (following.start - start) / following.em
    if room > 1.5 * WORD_GAP and api.FPDFText_IsGenerated(draft.handle, index):
        shape = inked[font]
        alone = room - shape.width > 1.5 * WORD_GAP
        draft.edits[index] = " " + draft.stand_ins.code(shape) + " " * alone
