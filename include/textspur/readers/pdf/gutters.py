"""Cut lines where a file runs row by row across several columns."""

import re
from typing import Any

import numpy as np

from textspur.readers.pdf import bulk
from textspur.readers.pdf.characters import Span

# The two sides of a gap along the text, and the character after it.
_Gap = tuple[float, float, int]

_SPACES = re.compile(" +")
_GAP_EMS = 0.85
# A column is wider than a list's label or a table's number, and has several lines.
_COLUMN_CHARACTERS = 15
_COLUMN_LINES = 3
# Three of any twelve long lines are tried before all are.
_STRIDE = 4
# For each quarter turn: the columns of PDFium's box where a character begins and ends, and the sign.
_ALONG = ((0, 2, 1), (1, 3, -1), (2, 0, -1), (3, 1, 1))


def split_at_gutters(
    handle: Any, text: str, spans: list[Span], sizes: list[float], turn: int
) -> list[Span] | None:
    """The spans cut at wide gaps that line up over several lines, or None if there are none."""
    long = [
        (span, size)
        for span, size in zip(spans, sizes, strict=True)
        if span[1] - span[0] > 2 * _COLUMN_CHARACTERS
    ]
    if len(long) < _COLUMN_LINES or not _gaps(
        handle, text, long[1::_STRIDE], turn, _COLUMN_CHARACTERS
    ):
        return None
    gutters = _gutters(_gaps(handle, text, long, turn, _COLUMN_CHARACTERS))
    if not gutters:
        return None
    gaps = _gaps(handle, text, list(zip(spans, sizes, strict=True)), turn, 1)
    cuts = [index for left, right, index in gaps if any(left < x < right for x in gutters)]
    starts, ends = zip(*spans, strict=True)
    return list(zip(sorted([*starts, *cuts]), sorted([*ends, *cuts]), strict=True))


def _gaps(
    handle: Any, text: str, lines: list[tuple[Span, float]], turn: int, margin: int
) -> list[_Gap]:
    """The wide gaps that are at least `margin` characters from both ends of their line."""
    sides, widths = [], []
    for (start, end), size in lines:
        for match in _SPACES.finditer(text, start + margin, end - margin):
            sides += [match.start() - 1, match.end()]
            widths.append(_GAP_EMS * size)
    if not sides:
        return []
    begins, ends, sign = _ALONG[turn]
    boxes = bulk.table("FPDFText_GetLooseCharBox", sides, handle)
    lefts, rights = sign * boxes[::2, ends], sign * boxes[1::2, begins]
    return [
        (float(lefts[at]), float(rights[at]), sides[2 * at + 1])
        for at in np.flatnonzero(rights - lefts > widths).tolist()
    ]


def _gutters(gaps: list[_Gap]) -> list[float]:
    """Places just before an edge at which text starts again on several lines."""
    edges = sorted(right for _, right, _ in gaps)
    gutters: list[float] = []
    for edge, later in zip(edges, edges[_COLUMN_LINES - 1 :], strict=False):
        if later - edge < 1 and not (gutters and edge - gutters[-1] < 4):
            gutters.append(edge - 2)
    return gutters
