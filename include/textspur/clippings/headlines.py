"""Tell headlines from handwriting, join their lines, and put the likeliest title first."""

import re

import numpy as np

from textspur.clippings.boxes import (
    gap,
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
_DATE = re.compile(r"\d[.,/] ?(\d{1,2}[.,/]|[^\W\d]{3,9}\.? ) ?\d\d|\d[.,]\d\d$")
_YEAR = re.compile(r"\b(1[789]|20)\d\d\b")


def find_headlines(
    sheet: Sheet, rows: list[Row], free: Array, reversed_ones: list[tuple[Reading, float]]
) -> tuple[list[Headline], list[Box]]:
    """The headlines and the rows of handwriting, in the sheet's pixels."""
    masthead = _masthead_end(sheet, rows)
    prose = [one.box for one in sheet.prose if one.box[3] > masthead]
    rows = [row for row in rows if row.box[3] > masthead and _is_display(sheet, row)]
    lines = [
        (Headline(text=read.text, box=read.box, scale=size / sheet.letter), 0.0)
        for read, size in reversed_ones
    ]
    handwriting, reads = [], 0
    for row in sorted(rows, key=lambda row: -row.ascent):
        line = Headline(text="", box=row.box, scale=row.ascent / sheet.letter, turn=row.turn)
        if reads < _MOST_READ and (line.scale >= 1.5 or _leads(row.box, prose)):
            reads += 1
            reading = read_row(sheet, row, free)
            neighbours = [*sheet.columns, *(one.box for one in rows if one.evenness > 0.85)]
            if not _is_print(sheet, row, reading, neighbours):
                handwriting += [reading.box] * (_weight(sheet, row) < 1)
                continue
            line.text, line.box, line.turn = reading.text, reading.box, reading.turn
        elif row.turn or not lies_in(row.box, [one.box for one in sheet.lines if one.legible]):
            continue
        # The pieces of a row that a blot has parted are each read as the whole.
        if not lies_in(line.box, [other.box for other, _ in lines]):
            lines.append((line, row.stroke))
    headlines = [one for one in _stacked(lines, sheet.letter) if not 0 < len(one.text) < 3]
    for one in headlines:
        one.leads = bool(one.turn) or _leads(one.box, prose, 2 * (one.scale >= 1.5))
        one.spans = width(one.box) > 1.15 * sheet.column
        one.scale = round(one.scale, 2)
    return sorted(headlines, key=_rank, reverse=True), handwriting


def _rank(headline: Headline) -> float:
    return headline.scale * bool(headline.text) * (1 + 0.4 * headline.leads)


def _is_display(sheet: Sheet, row: Row) -> bool:
    if row.ascent >= 1.5 * sheet.letter:
        return len(row.marks) >= 4 or row.evenness > 0.9
    is_bold = row.stroke > BOLDER * sheet.stroke and row.ascent > 0.93 * sheet.letter
    # Bold words may also open a line of the body.
    in_line = row.ascent < 1.3 * sheet.letter and any(
        width(row.box) < 0.75 * width(one.box) or one.line.text.endswith((",", "."))
        for one in sheet.lines
        if share_within(row.box, one.box) > 0.5
    )
    return (is_bold or row.ascent > LARGER * sheet.letter) and not in_line and len(row.marks) >= 4


def _is_print(sheet: Sheet, row: Row, reading: Reading, neighbours: list[Box]) -> bool:
    """A pen is thin, keeps no baseline, is hard to read, and notes a date away from the text."""
    if sum(map(str.isalpha, reading.text)) < 2 or reading.confidence < 35:
        return False
    gaps = [gap(row.box, box) for box in neighbours if box != row.box]
    sticks_out = (
        bool(sheet.columns)
        and not row.turn
        and (width(row.box) - shared_width(row.box, around(sheet.columns)) > 3 * sheet.letter)
    )
    evidence = (
        5 * (reading.evenness - 0.78),
        min((reading.confidence - 70) / 25, 0.7),
        3 * min(_weight(sheet, row) - 0.8, 0.3),
        -bool(_DATE.search(reading.text)),
        -0.8 * (min(gaps, default=0) > max(5 * sheet.letter, 1.5 * row.ascent)),
        -0.7 * sticks_out,
        -0.7 * (abs(row.slope) > 0.015),
    )
    return sum(evidence) > 0


def _weight(sheet: Sheet, row: Row) -> float:
    """The width of its strokes for the size of its letters, over the same of the body."""
    return (row.stroke / row.ascent) / (sheet.stroke / sheet.letter)


def _leads(box: Box, prose: list[Box], spare: int = 0) -> bool:
    """Whether at most `spare` lines come before it: above it, or in a column to its left."""
    return sum(line[1] < box[1] + height(box) / 2 and line[0] < box[2] for line in prose) <= spare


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
