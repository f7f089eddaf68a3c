"""Find lines of display type in the ink. OCR of a whole page often misses or garbles them."""

from typing import NamedTuple

import numpy as np

from textspur.clippings.boxes import height, shared_height, shared_width, width
from textspur.clippings.sheet import Array, SetLine, Sheet, ascent
from textspur.readers.scan.marks import groups
from textspur.readers.scan.sifting import confidence
from textspur.scan import Box

# In letters of the body.
_SMALLEST, _LARGEST = 0.55, 20
# Only the tallest marks are paired with each other, which bounds the cost on a noisy page.
_MOST_MARKS = 1500
_FEWEST_LETTERS = 3
# So many letters in a row do not stand on one line by chance.
TELLING_LETTERS = 8
# A headline that was pasted on by itself has a slope of its own. The most level one wins a tie.
_SLOPES: Array = np.array(sorted(np.linspace(-0.04, 0.04, 41).tolist(), key=abs))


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

    def holds(self, boxes: Array) -> Array:
        """Whether each of these upright boxes stands on its baseline, or could be a descender."""
        left, _, right, bottom = boxes.T
        feet = self.foot + self.slope * (left + right) / 2
        drops = (bottom - feet) / self.ascent
        return np.asarray((abs(drops) < 0.045) | ((drops > 0.18) & (drops < 0.38)))


def find_rows(sheet: Sheet, free: Array) -> list[Row]:
    """Among the marks for which `free` is true. Rows that run down have a turn of 90 or 270."""
    sides = np.maximum(sheet.widths, sheet.heights)
    could_be = free & (sides > _SMALLEST * sheet.letter) & (sides < 2 * _LARGEST * sheet.letter)
    could_be &= sheet.areas > 0.1 * sheet.widths * sheet.heights
    marks = np.flatnonzero(could_be)
    tallest_first = np.argsort(-sides[marks], kind="stable")
    marks = marks[tallest_first[:_MOST_MARKS]]
    boxes = sheet.boxes[marks]
    rows = [row_of(sheet, marks[chain], 0) for chain in _chains(boxes, sheet.letter)]
    rows = [_printed_part(sheet, row) for row in rows]
    for chain in _chains(boxes[:, [1, 0, 3, 2]], sheet.letter):
        if len(chain) > _FEWEST_LETTERS:
            ways = (row_of(sheet, marks[chain], turn) for turn in (270, 90))
            rows.append(max(ways, key=lambda row: row.evenness))
    rows += [row_of(sheet, line.marks, 0) for line in sheet.lines if _is_seed(sheet, line, free)]
    # Letters of lines above each other also form short chains; a mark goes to its longest.
    used = np.zeros(len(free), bool)
    kept = []
    for row in sorted(rows, key=lambda row: -len(row.marks) / (2 if row.turn else 1)):
        if used[row.marks].mean() < 0.3:
            used[row.marks] = True
            kept.append(row)
    return _joined(sheet, kept)


def _printed_part(sheet: Sheet, row: Row) -> Row:
    """Handwriting that runs into a headline is in one chain with it."""
    if row.evenness > 0.7 or row.ascent < 1.4 * sheet.letter:
        return row
    lefts = sheet.boxes[row.marks, 0]
    from_the_left = np.argsort(lefts)
    marks = row.marks[from_the_left]
    off_line = np.flatnonzero(~row.holds(sheet.boxes[marks]))
    ends = np.array([-1, *off_line, len(marks)])
    longest = np.diff(ends).argmax()
    run = marks[ends[longest] + 1 : ends[longest + 1]]
    part = row_of(sheet, run, 0) if len(run) >= TELLING_LETTERS else row
    return part if part.evenness > 0.85 else row


def _is_seed(sheet: Sheet, line: SetLine, free: Array) -> bool:
    """OCR knows better than chains what belongs to a small heading, or to a word like "of"."""
    is_hard = line.ascent < 1.5 * sheet.letter or len(line.marks) <= _FEWEST_LETTERS
    is_hard &= width(line.box) > 0.7 * height(line.box)
    return is_hard and bool(free[line.marks].all()) and confidence(line.line.words) >= 75


def _joined(sheet: Sheet, rows: list[Row]) -> list[Row]:
    """A dash, a wide space or a blot breaks a chain."""
    whole: list[Row] = []
    for row in sorted(rows, key=lambda row: row.box[1] if row.turn else row.box[0]):
        for at, before in enumerate(whole):
            if _continues(before, row):
                marks = np.concatenate([before.marks, row.marks])
                longer = max(before, row, key=lambda one: len(one.marks))
                both = row_of(sheet, marks, longer.turn)
                # Handwriting may run into a headline.
                if (
                    both.evenness > min(0.8, longer.evenness - 0.2)
                    or both.ascent < 1.5 * sheet.letter
                ):
                    whole[at] = both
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
        and along > -2.7 * high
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
    linked &= (left < left.T) & (gap < 1.5 * high)
    chain_of = groups(len(boxes), *np.nonzero(linked))
    lengths = np.bincount(chain_of)
    long = np.flatnonzero(lengths >= _FEWEST_LETTERS)
    return [np.flatnonzero(chain_of == chain) for chain in long]


def row_of(sheet: Sheet, marks: Array, turn: int) -> Row:
    boxes = upright(sheet.boxes[marks], turn).astype(float)
    left, top, right, bottom = boxes.T
    xs = (left + right) / 2
    slack = max(0.035 * float(np.median(bottom - top)), 1.2)
    feet = bottom - _SLOPES[:, None] * xs
    anchors = feet[:, :: len(marks) // 30 + 1]
    in_line = (abs(feet[:, None, :] - anchors[:, :, None]) <= slack).sum(axis=2)
    best, anchor = np.unravel_index(in_line.argmax(), in_line.shape)
    slope, foot, standing = float(_SLOPES[best]), float(anchors[best, anchor]), int(in_line.max())
    boxes[:, 1::2] -= (slope * xs)[:, None]
    rise = ascent(boxes)
    drops = (feet[best] - foot) / rise
    descenders = np.count_nonzero((drops > 0.15) & (drops < 0.45))
    evenness = float(standing / (len(marks) - 0.6 * descenders))
    return Row(
        sheet.around(marks), marks, rise, sheet.stroke_of(marks), evenness, foot, slope, turn
    )
