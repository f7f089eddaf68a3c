"""What PDFium gets wrong about the gaps in a font without Unicode.

It takes glyph 32 for a space and glyph 45 for a hyphen, whatever they show, and it measures the
gaps between words by the width of a space that it does not know.
"""

import re
from collections.abc import Mapping

import numpy as np

from textspur.readers.pdf import bulk
from textspur.readers.pdf.characters import LINE_END_HYPHEN
from textspur.readers.pdf.repair import render
from textspur.readers.pdf.repair.draft import WORD_GAP, Draft
from textspur.readers.pdf.repair.fonts import Font
from textspur.readers.pdf.repair.model import recognise
from textspur.readers.pdf.repair.standins import Shape

# In ems. A gap has to be clearly wide for PDFium to be overruled.
_CLEAR_GAP, _EXACT = 0.18, 0.004


def mend(draft: Draft, font: Font, indices: list[int], shapes: dict[str, Shape | None]) -> None:
    """`indices` are the font's unmapped characters, and `shapes` what is known of its glyphs."""
    for index in _doubtful_gaps(draft, font, indices):
        draft.rejoin(index, draft.neighbour(index, 1))
    for index in indices if " " in shapes else ():
        # PDFium puts no space before what it takes for one.
        if draft.text[index] == " " != draft[index] and draft.neighbour(index, -1) == index - 1:
            draft.rejoin(index - 1, index)
    _restore_after_spaces(draft, font, shapes)
    _restore_hyphens(draft, font, shapes)


def _doubtful_gaps(draft: Draft, font: Font, indices: list[int]) -> list[int]:
    """The glyphs after which a space is missing or too many."""
    text, first = draft.text + "  ", draft.place(indices[0])
    spaced = np.array([text[at + 1] == " " and at + 1 not in draft.unmapped for at in indices])
    following = (np.array(indices) + 1 + spaced).tolist()
    here, there = (
        bulk.table("FPDFText_GetCharOrigin", each, draft.handle) for each in (indices, following)
    )
    advances = [font.advance(ord(text[at])) for at in indices]
    gaps = np.hypot(*(there - here).T) / first.em - advances
    doubtful = np.where(spaced, gaps < WORD_GAP, (gaps > _CLEAR_GAP) & (gaps < 3))
    return [indices[at] for at in doubtful.nonzero()[0].tolist()]


def _restore_after_spaces(draft: Draft, font: Font, shapes: dict[str, Shape | None]) -> None:
    """Of two spaces PDFium drops the second. The first then starts too early for the next glyph."""
    if not (width := font.advance(ord(" "))) or not shapes.get(" ", True):
        return
    spaces = [found.start() for found in re.finditer(" [^ ]", draft.text)]
    following = [index + 1 for index in spaces]
    runs = bulk.each("FPDFText_GetTextObject", following, draft.handle)
    pens = bulk.table("FPDFText_GetCharOrigin", spaces, draft.handle)[:, 0]
    lefts = bulk.table("FPDFPageObj_GetBounds", runs)[:, 0]
    starts = np.maximum(pens, lefts)
    rooms = bulk.table("FPDFText_GetCharOrigin", following, draft.handle)[:, 0] - starts
    for at in (rooms > 1).nonzero()[0].tolist():
        index, place = spaces[at], draft.place(following[at])
        if place.turn != 1 or draft.font(index + 1) is not font:
            continue
        room = rooms[at] / place.em - width * (index in draft.unmapped)
        if room < width - WORD_GAP or not (index in draft.unmapped or draft.is_made_up(index)):
            continue
        if " " not in shapes:
            [guess] = recognise([render.glyph(font, [ord(" ")], place.mirrored)])
            shapes[" "] = Shape(guess.readings, font=font) if guess else None
        if not (shape := shapes[" "]):
            return
        code = draft.stand_ins.code(shape)
        if index not in draft.unmapped:
            draft.edits[index] = " " + code + " " * bool(room - width > WORD_GAP)
        # A doubled letter leaves a gap of just its width. So may a space, and the word decides.
        elif abs(room - width) < _EXACT:
            draft.edits[index] = code + draft.stand_ins.code(Shape({" ": 0, shape.best: -1}))


def _restore_hyphens(draft: Draft, font: Font, shapes: Mapping[str, Shape | None]) -> None:
    if (shape := shapes.get("-")) and shape.best not in ("-", "–", "—"):
        for found in re.finditer(LINE_END_HYPHEN, draft.text):
            if draft.font(found.start()) is font:
                draft.edits[found.start()] = draft.stand_ins.code(shape) + " "
