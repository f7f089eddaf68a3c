"""Accents that are printed as glyphs of their own, as TeX does, join the letter they sit on."""

import re
import unicodedata

import pypdfium2.raw as api

from textspur.readers.pdf.repair.draft import Draft, Place
from textspur.readers.pdf.repair.kinds import ACCENTS
from textspur.readers.pdf.repair.standins import Shape

DOTTED = {"ı": "i", "ȷ": "j"}
_BELOW, _CARON = "\u0327\u0328", "\u030c"
_ACCENT, _APOSTROPHE = re.compile(rb"\^"), re.compile(rb"'")
# How far, in ems, an apostrophe is drawn into its letter when it stands for a caron.
_TUCKED, _DEEPLY_TUCKED = 0.05, 0.2
_CENTRED = 0.08


class Accents:
    def __init__(self) -> None:
        self._carons: dict[tuple[str, int], Shape] = {}
        # The marks that the document has had as loose accents.
        self.joined: set[str] = set()

    def mend(self, draft: Draft) -> None:
        if draft.edits or b"^" in draft.kinds:
            self._join(draft)
        for found in _APOSTROPHE.finditer(draft.kinds):
            self._weigh_caron(draft, found.start())

    def _join(self, draft: Draft) -> None:
        read = draft.stand_ins.likeliest
        marks = {
            index: ACCENTS[sign]
            for index in sorted({*draft.find(_ACCENT), *draft.edits})
            if (sign := read(draft[index])) in ACCENTS
        }
        bases = {index: _base(draft, index, mark) for index, mark in marks.items()}
        joined = {index: base for index, base in bases.items() if base is not None}
        for index in sorted(joined, key=lambda index: draft.place(index).bottom):
            base = joined[index]
            draft.edits[base] = DOTTED.get(draft[base], draft[base]) + marks[index]
            draft.edits[index] = ""
        # PDFium has put spaces and line breaks around the accents, and swallowed others.
        for gap in {(draft.neighbour(index, -1), draft.neighbour(index, 1)) for index in joined}:
            draft.rejoin(*gap)
        self.joined.update(marks[index] for index in joined)

    def _weigh_caron(self, draft: Draft, index: int) -> None:
        """ď, ľ and ť are set as a letter and an apostrophe, but kerning can look the same."""
        before = draft.neighbour(index, -1)
        if before is None or draft[before] not in ("d", "l", "t", "L"):
            return
        sign = draft.stand_ins.likeliest(draft[index])
        letter, apostrophe = draft.place(before), draft.place(index)
        depth = (letter.end - apostrophe.start) / letter.em
        if sign not in ("’", "'") or apostrophe.start < letter.start:
            return
        plain, with_caron = (
            draft[before] + sign,
            unicodedata.normalize("NFC", draft[before] + _CARON),
        )
        if depth > _TUCKED:
            odds = -5 if depth > _DEEPLY_TUCKED and draft[before] != "L" else -1
            shape = self._carons.setdefault((plain, odds), Shape({with_caron: 0, plain: odds}))
        elif _CARON in self.joined:
            # Typewriter faces do not kern. There, only its own word can speak for a caron.
            shape = Shape({plain: 0, with_caron: -1})
        else:
            return
        draft.edits[before] = draft.stand_ins.code(shape)
        draft.edits.update(dict.fromkeys(range(before + 1, index + 1), ""))
        draft.rejoin(index, draft.neighbour(index, 1))


def _base(draft: Draft, index: int, mark: str) -> int | None:
    # The hat on a variable is part of a formula.
    if _is_symbol(draft, index + 1):
        return None
    accent = draft.place(index)

    def fitting(indices: set[int]) -> list[tuple[float, int]]:
        present = (at for at in indices if 0 <= at < len(draft.text))
        carriers = (at for at in present if _carries(draft, at, accent, mark))
        return [(_offset(draft.place(at), accent), at) for at in carriers]

    # Most accents come just before their letter, but PDFium may move one to the end of the line.
    if (following := fitting({index + 1})) and following[0][0] < _CENTRED:
        return index + 1
    nearby = {index - 1, index + 1}
    for height in (0.25, 0.1):
        spot = complex(accent.middle, accent.baseline + height * accent.em) * accent.turn
        reach = 0.3 * accent.em
        found = api.FPDFText_GetCharIndexAtPos(draft.handle, spot.real, spot.imag, reach, reach)
        if found >= 0 and found != index:
            # Slanted letters have boxes that overlap, so the one found may be the neighbour.
            nearby |= {found - 1, found, found + 1}
            break
    return min(fitting(nearby), default=(0, None))[1]


def _offset(letter: Place, accent: Place) -> float:
    """In ems. In italics the ink of an accent is off centre, but the room it takes is not."""
    by_room = (accent.start + accent.end - letter.start - letter.end) / 2
    return min(abs(accent.middle - letter.middle), abs(by_room)) / letter.em


def _carries(draft: Draft, index: int, accent: Place, mark: str) -> bool:
    letter = draft.stand_ins.likeliest(draft[index])
    if not letter.isalpha() or letter in ACCENTS:
        return False
    if len(unicodedata.normalize("NFC", DOTTED.get(letter, letter) + mark)) > 1:
        return False
    base = draft.place(index)
    overlap = min(base.right, accent.right) - max(base.left, accent.left)
    narrower = min(base.right - base.left, accent.right - accent.left)
    # An ogonek hangs from the very edge of its letter.
    if (
        overlap < (0.2 if mark in _BELOW else 0.5) * narrower
        and _offset(base, accent) > 2 * _CENTRED
    ):
        return False
    if mark in _BELOW:
        near = abs(accent.top - base.baseline) < 0.25 * base.em
    else:
        near = -0.25 * base.em < accent.bottom - base.top < 0.35 * base.em
    return near and not _is_symbol(draft, index)


def _is_symbol(draft: Draft, index: int) -> bool:
    return (font := draft.font(index)) is not None and font.is_symbols
