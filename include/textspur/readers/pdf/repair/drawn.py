"""Letters that are drawn as outlines or images take their places in the text."""

from collections import defaultdict
from itertools import groupby
from typing import Any, NamedTuple

from textspur.readers.pdf.objects import Objects
from textspur.readers.pdf.repair import outlines, render
from textspur.readers.pdf.repair.draft import WORD_GAP, Draft
from textspur.readers.pdf.repair.model import recognise
from textspur.readers.pdf.repair.outlines import Outline
from textspur.readers.pdf.repair.standins import Shape

# In ems. Anything further from a line's text is no part of it.
_WIDEST_SPACE = 1.6
_SAME_SHAPE = 0.025
# A text has a few hundred glyphs. This bounds the work on a figure with countless shapes.
_MOST_ALIKE = 200


class _Piece(NamedTuple):
    start: float
    end: float
    text: str


class Drawn:
    def __init__(self) -> None:
        self._known: dict[Any, list[tuple[Any, Shape]]] = defaultdict(list)
        self._bearings: dict[Shape, tuple[float, float]] = {}
        self._expected = False

    def mend(self, draft: Draft, objects: Objects) -> None:
        found = outlines.find(draft, objects, self._expected)
        if not found:
            return
        found.sort(key=lambda outline: (_gap(outline), outline.left))
        shapes = self._recognise(draft, objects, found)
        letters = [pair for pair in zip(found, shapes, strict=True) if self._counts(draft, *pair)]
        self._expected = len(letters) > 1
        for _, group in groupby(letters, lambda pair: _gap(pair[0])):
            pairs = list(group)
            pieces = [self._piece(draft, *pair) for pair in pairs]
            _insert(draft, pairs[0][0], pieces)

    def _recognise(self, draft: Draft, objects: Objects, found: list[Outline]) -> list[Shape]:
        shapes, new = [], {}
        for outline in found:
            exact, close = outlines.signature(draft, objects, outline)
            alike = self._known[exact]
            same = (shape for other, shape in alike if abs(other - close).max() < _SAME_SHAPE)
            shapes.append(shape := next(same, None) or Shape({}, drawn=True))
            if shape not in self._bearings and len(alike) < _MOST_ALIKE:
                alike.append((close, shape))
                new[shape], self._bearings[shape] = outline, (0, 0)
        if new:
            with render.blank_page(objects):
                pictures = [
                    render.drawing(draft.page, objects, each.parts, each.baseline, each.em)
                    for each in new.values()
                ]
            for (shape, outline), guess in zip(new.items(), recognise(pictures), strict=True):
                if guess:
                    # An image may have a margin around its ink.
                    margin = (outline.right - outline.left) / outline.em - guess.left - guess.width
                    shape.readings = guess.readings
                    self._bearings[shape] = guess.before - guess.left, guess.after - margin
        return shapes

    def _counts(self, draft: Draft, outline: Outline, shape: Shape) -> bool:
        """What looks like no letter counts only where it fills a hole in a word."""
        if any(reading.isalnum() and odds > -3 for reading, odds in shape.readings.items()):
            return True
        if not shape.readings or outline.before is None or outline.after is None:
            return False
        hole = draft.place(outline.after).start - draft.place(outline.before).end
        return hole - (outline.right - outline.left) < 2 * WORD_GAP * outline.em

    def _piece(self, draft: Draft, outline: Outline, shape: Shape) -> _Piece:
        before, after = self._bearings[shape]
        start, end = outline.left - before * outline.em, outline.right + after * outline.em
        return _Piece(start, end, draft.stand_ins.code(shape))


def _gap(outline: Outline) -> tuple[int, int]:
    before, after = outline.before, outline.after
    return -1 if before is None else before, -1 if after is None else after


def _insert(draft: Draft, gap: Outline, pieces: list[_Piece]) -> None:
    """Chain the pieces on to the character before them, and the rest to the one after them."""
    before, after, em = gap.before, gap.after, gap.em
    reach, taken = _WIDEST_SPACE * em, 0
    if before is not None:
        edge = draft.place(before).end
        while taken < len(pieces) and pieces[taken].start - edge < reach:
            piece = pieces[taken]
            draft.edits[before] = draft[before] + _space(piece.start - edge, em) + piece.text
            edge, taken = piece.end, taken + 1
    if after is None:
        return
    start = draft.place(after).start
    if before is not None and taken == len(pieces) and draft.neighbour(before, 1) == after:
        if start - edge < reach:
            draft.edits.update(dict.fromkeys(range(before + 1, after), ""))
            draft.edits[before] = draft[before] + _space(start - edge, em)
        return
    for piece in reversed(pieces[taken:]):
        if start - piece.end > reach:
            break
        draft.edits[after] = piece.text + _space(start - piece.end, em) + draft[after]
        start = piece.start


def _space(width: float, em: float) -> str:
    return " " if width > WORD_GAP * em else ""
