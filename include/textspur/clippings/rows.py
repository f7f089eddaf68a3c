"""Find lines of display type in the ink. OCR of a whole page often misses or garbles them."""

from typing import NamedTuple

import numpy as np

from textspur.clippings.boxes import shared_height, shared_width
from textspur.clippings.sheet import Array, Sheet, ascent
from textspur.readers.scan.marks import groups
from textspur.scan import Box

# In letters of the body.
_SMALLEST, _LARGEST = 0.55, 20
# Only the tallest marks are paired with each other, which bounds the cost on a noisy page.
_MOST_MARKS = 1500
_FEWEST_LETTERS = 3


class Row(NamedTuple):
    box: Box
    marks: Array
    ascent: float
    stroke: float
    # The share of its letters that stand on one straight line. Descenders count little.
    evenness: float
    # Its baseline, in the frame of `upright`: y = foot + slope * x.
    foot: float
    slope: float
    # 0, or the turn of a row that runs down the page.
    turn: int


def find_rows(sheet: Sheet, free: Array) -> list[Row]:
    """Among the marks for which `free` is true. Rows that run down have a turn of 90 or 270."""
    sides = np.maximum(sheet.widths, sheet.heights)
    could_be = free & (sides > _SMALLEST * sheet.letter) & (sides < 2 * _LARGEST * sheet.letter)
    could_be &= sheet.areas > 0.1 * sheet.widths * sheet.heights
    marks = np.flatnonzero(could_be)
    marks = marks[np.argsort(-sides[marks], kind="stable")[:_MOST_MARKS]]
    boxes = sheet.boxes[marks]
    rows = [_row(sheet, marks[chain], 0) for chain in _chains(boxes, sheet.letter)]
    for chain in _chains(boxes[:, [1, 0, 3, 2]], sheet.letter):
        if len(chain) > _FEWEST_LETTERS:
            ways = (_row(sheet, marks[chain], turn) for turn in (270, 90))
            rows.append(max(ways, key=lambda row: row.evenness))
    # Letters of lines above each other also form short chains; a mark goes to its longest.
    used = np.zeros(len(free), bool)
    kept = []
    for row in sorted(rows, key=lambda row: -len(row.marks) / (2 if row.turn else 1)):
        if used[row.marks].mean() < 0.3:
            used[row.marks] = True
            kept.append(row)
    return _joined(sheet, kept)


def _joined(sheet: Sheet, rows: list[Row]) -> list[Row]:
    """A dash, a wide space or a blot breaks a chain."""
    whole: list[Row] = []
    for row in sorted(rows, key=lambda row: row.box[1] if row.turn else row.box[0]):
        for at, before in enumerate(whole):
            if _continues(before, row):
                marks = np.concatenate([before.marks, row.marks])
                whole[at] = _row(sheet, marks, max(before, row, key=lambda r: len(r.marks)).turn)
                break
        else:
            whole.append(row)
    return whole


def _continues(before: Row, row: Row) -> bool:
    low, high = sorted((before.ascent, row.ascent))
    along, across = shared_width(before.box, row.box), shared_height(before.box, row.box)
    if row.turn:
        along, across = across, along
    return (
        bool(before.turn) == bool(row.turn)
        and high < 1.5 * low
        and across > 0.85 * low
        and along > -2.2 * high
        and max(before.stroke, row.stroke) < 1.3 * min(before.stroke, row.stroke)
    )


def upright(boxes: Array, turn: int) -> Array:
    """Boxes as they are once a row of this turn is turned back, about the page's corner."""
    if not turn:
        return boxes
    left, top, right, bottom = boxes.T
    sides = (top, -right, bottom, -left) if turn == 90 else (-bottom, left, -top, right)
    return np.stack(sides, axis=-1)


def _chains(boxes: Array, letter: float) -> list[Array]:
    """Marks of like height that follow each other with their feet or their heads in line."""
    left, top, right, bottom = (side[:, None] for side in boxes.T.astype(np.float32))
    tall = bottom - top
    low, high = np.minimum(tall, tall.T), np.maximum(tall, tall.T)
    gap = left.T - right
    slack = np.maximum(0.07 * high, 2)
    in_line = (abs(bottom - bottom.T) <= slack) | (abs(top - top.T) <= slack)
    linked = in_line & (high < 1.9 * low) & (low > _SMALLEST * letter) & (high < _LARGEST * letter)
    linked &= (left.T > left) & (gap < 1.5 * high)
    chain_of = groups(len(boxes), *np.nonzero(linked))
    long = np.flatnonzero(np.bincount(chain_of) >= _FEWEST_LETTERS)
    return [np.flatnonzero(chain_of == chain) for chain in long]


def _row(sheet: Sheet, marks: Array, turn: int) -> Row:
    boxes = upright(sheet.boxes[marks], turn).astype(float)
    xs = (boxes[:, 0] + boxes[:, 2]) / 2
    slack = max(0.035 * float(np.median(boxes[:, 3] - boxes[:, 1])), 1.2)
    # A headline that was pasted on by itself has a slope of its own.
    slopes = np.array(sorted(np.linspace(-0.04, 0.04, 41), key=abs))
    feet = boxes[:, 3] - slopes[:, None] * xs
    anchors = feet[:, :: len(marks) // 30 + 1]
    in_line = (abs(feet[:, None, :] - anchors[:, :, None]) <= slack).sum(axis=2)
    best, anchor = np.unravel_index(in_line.argmax(), in_line.shape)
    slope, foot, standing = float(slopes[best]), float(anchors[best, anchor]), int(in_line.max())
    boxes[:, 1::2] -= (slope * xs)[:, None]
    rise = ascent(boxes)
    drops = (feet[best] - foot) / rise
    descenders = np.count_nonzero((drops > 0.15) & (drops < 0.45))
    evenness = float(standing / (len(marks) - 0.6 * descenders))
    return Row(
        sheet.around(marks), marks, rise, sheet.stroke_of(marks), evenness, foot, slope, turn
    )
