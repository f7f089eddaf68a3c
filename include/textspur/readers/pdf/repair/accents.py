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


class Accents:
    def __init__(self) -> None:
        self._carons: dict[tuple[str, str, bool], Shape] = {}

    def mend(self, draft: Draft) -> None:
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
        for index in draft.find(_APOSTROPHE):
            self._weigh_caron(draft, index)

    def _weigh_caron(self, draft: Draft, index: int) -> None:
        """ď, ľ and ť are set as a letter and an apostrophe, but kerning can look the same."""
        if not draft.text[max(0, index - 4) : index].rstrip().endswith(("d", "l", "t", "L")):
            return
        sign, before = draft.stand_ins.likeliest(draft[index]), draft.neighbour(index, -1)
        if before is None or sign not in ("’", "'") or draft[before] not in ("d", "l", "t", "L"):
            return
        letter, apostrophe = draft.place(before), draft.place(index)
        depth = (letter.end - apostrophe.start) / letter.em
        if depth < _TUCKED or apostrophe.start < letter.start:
            return
        key = (draft[before], sign, depth > _DEEPLY_TUCKED and draft[before] != "L")
        if key not in self._carons:
            readings = {unicodedata.normalize("NFC", draft[before] + _CARON): 0.0}
            readings[draft[before] + sign] = -5 if key[2] else -1
            self._carons[key] = Shape(readings)
        draft.edits[before] = draft.stand_ins.code(self._carons[key])
        draft.edits.update(dict.fromkeys(range(before + 1, index + 1), ""))


def _base(draft: Draft, index: int, mark: str) -> int | None:
    accent = draft.place(index)
    # Most accents come just before their letter, but PDFium may move one to the end of the line.
    if index + 1 < len(draft.text) and _carries(draft, index + 1, accent, mark):
        return index + 1
    for height in (0.25, 0.1):
        spot = complex(accent.middle, accent.baseline + height * accent.em) * accent.turn
        reach = 0.3 * accent.em
        found = api.FPDFText_GetCharIndexAtPos(draft.handle, spot.real, spot.imag, reach, reach)
        if found >= 0 and found != index:
            break
    # Slanted letters have boxes that overlap, so the one found may be the neighbour.
    nearby = {index - 1, *((found - 1, found, found + 1) if found >= 0 else ())}
    fitting = [
        at for at in nearby if 0 <= at < len(draft.text) and _carries(draft, at, accent, mark)
    ]
    return min(fitting, key=lambda at: abs(draft.place(at).middle - accent.middle), default=None)


def _carries(draft: Draft, index: int, accent: Place, mark: str) -> bool:
    letter = draft.stand_ins.likeliest(draft[index])
    if not letter.isalpha() or letter in ACCENTS:
        return False
    if len(unicodedata.normalize("NFC", DOTTED.get(letter, letter) + mark)) > 1:
        return False
    base = draft.place(index)
    overlap = min(base.right, accent.right) - max(base.left, accent.left)
    if overlap < 0.5 * min(base.right - base.left, accent.right - accent.left):
        return False
    if mark in _BELOW:
        near = abs(accent.top - base.baseline) < 0.25 * base.em
    else:
        near = -0.25 * base.em < accent.bottom - base.top < 0.35 * base.em
    # The hat on a variable is part of a formula.
    return near and (font := draft.font(index)) is not None and not font.is_symbols
