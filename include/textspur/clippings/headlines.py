"""Tell headlines from handwriting, join their lines, and put the likeliest title first."""

import re

import numpy as np

from textspur.clippings.boxes import (
    height,
    lies_in,
    share_within,
    shared_height,
    shared_width,
    width,
)
from textspur.clippings.lettering import Reading, read_row
from textspur.clippings.model import Headline
from textspur.clippings.rows import Row
from textspur.clippings.sheet import BOLDER, LARGER, Array, Sheet
from textspur.scan import Box, around

_MOST_READ = 12
_MOST_LINES = 5
_DATE = re.compile(r"\d{1,2}[.,/] ?(\d{1,2}[.,/]|[^\W\d]{3,9}\.? ) ?\d\d")
_YEAR = re.compile(r"\b(1[789]|20)\d\d\b")


def find_headlines(
    sheet: Sheet, rows: list[Row], free: Array, reversed_ones: list[tuple[Reading, float]]
) -> list[Headline]:
    """With boxes in the sheet's pixels."""
    masthead = _masthead_end(sheet, rows)
    lines = [
        (Headline(text=read.text, box=read.box, scale=size / sheet.letter), 0.0)
        for read, size in reversed_ones
    ]
    reads = 0
    for row in sorted(rows, key=lambda row: -row.ascent):
        line = Headline(text="", box=row.box, scale=row.ascent / sheet.letter, turn=row.turn)
        if row.box[3] < masthead or not _is_display(sheet, row):
            continue
        if reads < _MOST_READ and (line.scale >= 1.5 or _leads(sheet, row.box)):
            reads += 1
            reading = read_row(sheet, row, free)
            if not _is_print(sheet, row, reading):
                continue
            line.text, line.box, line.turn = reading.text, reading.box, reading.turn
        elif row.turn or not lies_in(row.box, [one.box for one in sheet.lines if one.legible]):
            continue
        # The pieces of a row that a blot has parted are each read as the whole.
        if not lies_in(line.box, [other.box for other, _ in lines]):
            lines.append((line, row.stroke))
    headlines = _stacked(lines, sheet.letter)
    column = np.median([width(one.box) for one in sheet.prose]) if sheet.prose else 0
    for one in headlines:
        one.leads = bool(one.turn) or _leads(sheet, one.box)
        one.spans = bool(width(one.box) > 1.15 * column)
        one.scale = round(one.scale, 2)
    return sorted(headlines, key=lambda one: -one.scale * bool(one.text) * (1 + 0.4 * one.leads))


def _is_display(sheet: Sheet, row: Row) -> bool:
    if row.ascent >= 1.5 * sheet.letter:
        return len(row.marks) >= 4 or row.evenness > 0.9
    is_bold = row.stroke > BOLDER * sheet.stroke and row.ascent > 0.93 * sheet.letter
    # Bold words may also open a line of the body.
    in_line = any(
        share_within(row.box, one.box) > 0.5 and width(row.box) < 0.75 * width(one.box)
        for one in sheet.lines
        if row.ascent < 1.3 * sheet.letter
    )
    return (is_bold or row.ascent > LARGER * sheet.letter) and not in_line and len(row.marks) >= 4


def _is_print(sheet: Sheet, row: Row, reading: Reading) -> bool:
    """A pen is thin for the size of its letters, keeps no baseline, and is hard to read."""
    letters = sum(map(str.isalpha, reading.text))
    if letters < 3:
        return False
    weight = (row.stroke / row.ascent) / (sheet.stroke / sheet.letter)
    # A few letters are in line by chance.
    evenness = row.evenness - 0.5 / len(row.marks)
    score = (evenness - 0.75) * 5 + (reading.confidence - 70) / 25 + min(weight - 0.8, 0.3) * 3
    return score - bool(_DATE.search(reading.text)) > 0 and reading.confidence >= 35


def _leads(sheet: Sheet, box: Box) -> bool:
    """Whether no body text comes before it: above it, or in a column to its left."""
    before = [
        one
        for one in sheet.prose
        if one.box[1] < box[1] + height(box) / 2
        and (shared_width(one.box, box) > 0 or one.box[2] <= box[0])
    ]
    return not before


def _masthead_end(sheet: Sheet, rows: list[Row]) -> int:
    """A front page has the paper's name and the date above a rule, and headlines below that."""
    if not sheet.columns:
        return 0
    text = around(sheet.columns)
    rules = np.flatnonzero((sheet.widths > 0.6 * width(text)) & (sheet.widths > 25 * sheet.heights))
    for end in sorted(sheet.boxes[rules, 3].tolist(), reverse=True):
        above = [one for one in sheet.lines if one.legible and one.box[3] < end]
        if (
            4 * sum(one.box[3] < end for one in sheet.prose) < len(sheet.prose)
            and any(_YEAR.search(one.line.text) for one in above if one.ascent < 1.5 * sheet.letter)
            and any(
                0 < row.box[3] - end < 10 * sheet.letter and row.ascent > 1.5 * sheet.letter
                for row in rows
            )
        ):
            return int(end)
    return 0


def _stacked(lines: list[tuple[Headline, float]], letter: float) -> list[Headline]:
    """`lines` come with the width of their strokes."""

    def place(line: Headline) -> int:
        return {0: line.box[1], 90: -line.box[0], 270: line.box[0]}[line.turn]

    stacks: list[list[tuple[Headline, float]]] = []
    for line, stroke in sorted(lines, key=lambda one: place(one[0])):
        for stack in stacks:
            last, last_stroke = stack[-1]
            along, across = shared_width(last.box, line.box), shared_height(last.box, line.box)
            if line.turn:
                along, across = across, along
            low, high = sorted((last.scale, line.scale))
            same_stroke = max(stroke, last_stroke) <= 1.22 * min(stroke, last_stroke)
            same_type = last.turn == line.turn and same_stroke and high < 1.17 * low
            if same_type and along > 0 and across > -1.1 * high * letter:
                stack.append((line, stroke))
                break
        else:
            stacks.append([(line, stroke)])
    # More lines are a lead in bold type.
    return [
        _headline([line for line, _ in stack])
        for stack in stacks
        if len(stack) <= (_MOST_LINES if stack[0][0].scale >= 1.4 else 2)
    ]


def _headline(lines: list[Headline]) -> Headline:
    text = "\n".join(line.text for line in lines if line.text)
    text = re.sub(r"(?<=\w)[-⸗]\n(?!und\b|oder\b|and\b|or\b)(?=[a-zäöüß])", "", text)
    return Headline(
        text=re.sub(r"(?<=\w-)\n(?=[A-ZÄÖÜ])", "", text).replace("\n", " "),
        box=around(line.box for line in lines),
        scale=max(line.scale for line in lines),
        turn=lines[0].turn,
    )
