"""Letters that are printed on top of each other, so that a reader sees only a blot."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from textspur.readers.pdf import bulk
from textspur.readers.pdf.characters import BLANK, Span
from textspur.readers.pdf.opened import OpenPage
from textspur.readers.pdf.page import Line, Page

# In ems a character. Running text takes about 0.45.
_CROWDED = 0.25
# So many letters in a row, whose boxes would cover their room so many times.
_LETTERS, _LAYERS = 12, 3


def find_piles(page: OpenPage, text: str, printed: Page) -> list[Span]:
    """Only lines that are too short for their text are looked at."""
    return [
        span
        for line in printed.lines
        if line.right - line.left < _CROWDED * line.size * len(line.text)
        for span in _piles(page, text, line)
    ]


def _piles(page: OpenPage, text: str, line: Line) -> list[Span]:
    indices = [at for at in range(line.start, line.end) if text[at] not in BLANK]
    if len(indices) < _LETTERS:
        return []
    boxes = bulk.table("FPDFText_GetCharBox", indices, page.characters)
    lefts, rights, bottoms, tops = boxes.T
    areas = (rights - lefts) * (tops - bottoms)
    # The letters of a ligature are one glyph.
    areas[1:][(boxes[1:] == boxes[:-1]).all(axis=1)] = 0
    left, right, bottom, top = sliding_window_view(boxes, _LETTERS, axis=0).swapaxes(0, 1)
    rooms = (right.max(axis=1) - left.min(axis=1)) * (top.max(axis=1) - bottom.min(axis=1))
    piled = sliding_window_view(areas, _LETTERS).sum(axis=1) > _LAYERS * rooms
    covered = np.convolve(piled, np.ones(_LETTERS)) > 0
    edges = np.flatnonzero(np.diff(covered, prepend=False, append=False)).reshape(-1, 2)
    return [(indices[first], indices[stop - 1] + 1) for first, stop in edges.tolist()]
