"""Connected patches of ink, and the rows that they form if they are letters."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.intp]

_SMALLEST_LETTER = 4
_SHORTEST_ROW = 3
# In heights of the letters. A typewriter's space is about this wide.
_WIDEST_GAP = 1.6


class Rows(NamedTuple):
    """Rows of letters that all run one way. For rows that run down, x and y are swapped."""

    # Left, top, right and bottom of each letter, and the row that it is in.
    letters: Numbers
    row_of: Numbers
    boxes: Numbers
    lengths: Numbers


class _Runs(NamedTuple):
    """Stretches of ink in a row of pixels. Positions count through rows of `stride` pixels."""

    starts: Numbers
    ends: Numbers
    stride: int


def find_rows(ink: NDArray[np.bool_]) -> tuple[Rows, Rows]:
    """The rows that run across, and those that run down."""
    across, down = _runs(ink), _runs(ink.T)
    mark_of = _marks(across)
    y, x = np.divmod(across.starts, across.stride)
    boxes = _around(np.stack([x, y, x + across.ends - across.starts, y + 1], axis=1), mark_of)
    x, y = np.divmod(down.starts, down.stride)
    mark_down = mark_of[np.searchsorted(across.starts, y * across.stride + x, "right") - 1]
    swapped = boxes[:, [1, 0, 3, 2]]
    beside, gaps_beside = _neighbours(across, mark_of, boxes)
    below, gaps_below = _neighbours(down, mark_down, swapped)
    # A letter is closer to the next one than to the next line.
    return (
        _rows(boxes, beside, gaps_beside < gaps_below),
        _rows(swapped, below, gaps_below < gaps_beside),
    )


def _runs(ink: NDArray[np.bool_]) -> _Runs:
    padded = np.zeros((ink.shape[0], ink.shape[1] + 2), bool)
    padded[:, :-2] = ink
    edges = np.flatnonzero(np.diff(padded.ravel(), prepend=False))
    return _Runs(edges[::2], edges[1::2], padded.shape[1])


def _marks(runs: _Runs) -> Numbers:
    """The mark of each run. Runs that touch, also at a corner, are in the same one."""
    first = np.searchsorted(runs.ends, runs.starts + runs.stride)
    counts = np.searchsorted(runs.starts, runs.ends + runs.stride, "right") - first
    upper = np.arange(len(counts)).repeat(counts)
    lower = np.arange(len(upper)) + (first - counts.cumsum() + counts).repeat(counts)
    return groups(len(counts), upper, lower)


def groups(count: int, these: Numbers, those: Numbers) -> Numbers:
    """Number the groups that these links make of `count` things."""
    root = np.arange(count)
    while len(these):
        root[np.maximum(these, those)] = np.minimum(these, those)
        while not np.array_equal(above := root[root], root):
            root = above
        these, those = root[these], root[those]
        apart = these != those
        these, those = these[apart], those[apart]
    return (np.cumsum(root == np.arange(count)) - 1)[root]


def _around(boxes: Numbers, group_of: Numbers) -> Numbers:
    around = np.empty((4, group_of.max(initial=-1) + 1), np.intp)
    for side, pick in enumerate((np.minimum, np.minimum, np.maximum, np.maximum)):
        around[side, group_of] = boxes[:, side]
        pick.at(around[side], group_of, boxes[:, side])
    return around.T


def _neighbours(runs: _Runs, mark_of: Numbers, boxes: Numbers) -> tuple[Numbers, Numbers]:
    """Pairs of marks that could be letters side by side, and each mark's gap to the nearest."""
    widths, heights = (boxes[:, 2:] - boxes[:, :2]).T
    is_sized = np.maximum(widths, heights) > _SMALLEST_LETTER
    kept = is_sized[mark_of]
    starts, ends, mark_of = runs.starts[kept], runs.ends[kept], mark_of[kept]
    same_row = starts[1:] // runs.stride == starts[:-1] // runs.stride
    at = np.flatnonzero(same_row & (mark_of[1:] != mark_of[:-1]))
    left, right, gaps = mark_of[at], mark_of[at + 1], starts[at + 1] - ends[at]
    nearest = np.full(len(boxes), np.iinfo(np.intp).max)
    np.minimum.at(nearest, left, gaps)
    np.minimum.at(nearest, right, gaps)
    low, high = np.minimum(heights[left], heights[right]), np.maximum(heights[left], heights[right])
    _, tops, _, bottoms = boxes.T
    overlap = np.minimum(bottoms[left], bottoms[right])
    overlap -= np.maximum(tops[left], tops[right])
    fits = (low >= _SMALLEST_LETTER) & (high < 2.2 * low) & (overlap > 0.6 * low)
    fits &= gaps < _WIDEST_GAP * high
    return np.stack([left[fits], right[fits]]), nearest


def _rows(boxes: Numbers, pairs: Numbers, runs_this_way: NDArray[np.bool_]) -> Rows:
    row_of = groups(len(boxes), *pairs)
    lengths, around = np.bincount(row_of), _around(boxes, row_of)
    widths, heights = (around[:, 2:] - around[:, :2]).T
    is_row = (lengths >= _SHORTEST_ROW) & (widths > 1.5 * heights)
    is_row &= np.bincount(row_of, runs_this_way) > 0.7 * lengths
    kept = is_row[row_of]
    return Rows(boxes[kept], (is_row.cumsum() - 1)[row_of[kept]], around[is_row], lengths[is_row])
