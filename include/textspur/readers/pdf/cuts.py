"""Where PDFium gives one line and a reader sees two: at a gutter, or at a break that it missed."""

import re
from typing import Any

import numpy as np

from textspur.readers.pdf import bulk
from textspur.readers.pdf.characters import BLANK, Span
from textspur.readers.pdf.samples import Samples

# The two sides of a gap along the text, and the character after it.
_Gap = tuple[float, float, int]

_SPACES = re.compile(" +")
_GAP_EMS = 0.85
_LINE_EMS = 0.8
# A column is wider than a list's label or a table's number, and has several lines.
_COLUMN_CHARACTERS = 15
_COLUMN_LINES = 3
# One long line in so many is tried for a gutter before all are.
_STRIDE = 8
# For each quarter turn: the sides of PDFium's box at which a character begins, ends and stands,
# and the sign of the direction of writing.
_SIDES = ((0, 2, 3, 1), (1, 3, 0, -1), (2, 0, 1, -1), (3, 1, 2, 1))


def cut_spans(handle: Any, text: str, spans: list[Span], samples: Samples) -> list[Span] | None:
    """The spans with more cuts, or None if they need none."""
    lines = list(zip(spans, samples.sizes.tolist(), strict=True))
    cuts = _at_gutters(handle, text, lines, samples.turn)
    feet = samples.edges[:, _SIDES[samples.turn][2]].tolist()
    for at, (span, size) in enumerate(lines):
        if abs(feet[2 * at] - feet[2 * at + 1]) > _LINE_EMS * size and samples.upright[at]:
            cuts += _at_returns(handle, text, span, size, samples.turn)
    if not cuts:
        return None
    starts, ends = zip(*spans, strict=True)
    return list(zip(sorted([*starts, *cuts]), sorted([*ends, *cuts]), strict=True))


def _at_returns(handle: Any, text: str, span: Span, size: float, turn: int) -> list[int]:
    """Characters that start far back and a line further on, as after a raised footnote number."""
    indices = [index for index in range(*span) if text[index] not in BLANK]
    begins, _, stands, sign = _SIDES[turn]
    steps = np.diff(bulk.table("FPDFText_GetLooseCharBox", indices, handle), axis=0)
    returns = (sign * steps[:, begins] < -4 * size) & (np.abs(steps[:, stands]) > size / 3)
    return [indices[at + 1] for at in returns.nonzero()[0].tolist()]


def _at_gutters(handle: Any, text: str, lines: list[tuple[Span, float]], turn: int) -> list[int]:
    """Characters after wide gaps that line up, where a file runs row by row across its columns."""
    long = [line for line in lines if line[0][1] - line[0][0] > 2 * _COLUMN_CHARACTERS]
    tried = long[(len(long) - 1) % _STRIDE // 2 :: _STRIDE]
    if len(long) < _COLUMN_LINES or not _gaps(handle, text, tried, turn, _COLUMN_CHARACTERS):
        return []
    edges = sorted(right for _, right, _ in _gaps(handle, text, long, turn, _COLUMN_CHARACTERS))
    shared = [a for a, b in zip(edges, edges[_COLUMN_LINES - 1 :], strict=False) if b - a < 1]
    # Just before an edge at which text starts again on several lines.
    gutters = {round(edge) - 3 for edge in shared}
    gaps = _gaps(handle, text, lines, turn, 1) if gutters else []
    return [index for left, right, index in gaps if any(left < x < right for x in gutters)]


def _gaps(
    handle: Any, text: str, lines: list[tuple[Span, float]], turn: int, margin: int
) -> list[_Gap]:
    """The wide gaps that are at least `margin` characters from both ends of their line."""
    sides, widths = [], []
    for (start, end), size in lines:
        for match in _SPACES.finditer(text, start + margin, end - margin):
            sides += [match.start() - 1, match.end()]
            widths.append(_GAP_EMS * size)
    begins, ends, _, sign = _SIDES[turn]
    boxes = bulk.table("FPDFText_GetLooseCharBox", sides, handle)
    gaps = zip(
        boxes[::2, ends].tolist(), boxes[1::2, begins].tolist(), widths, sides[1::2], strict=True
    )
    return [
        (sign * left, sign * right, index)
        for left, right, width, index in gaps
        if sign * (right - left) > width
    ]
