"""Tell a list or a table, which is read row by row, from a page that is read column by column."""

from textspur.scan import Box

# In heights of a letter. A number or a price is narrower, and a column of prose is wider.
_NARROW, _WIDE = 10, 16
_LEAST_CELLS = 4


def is_read_in_rows(blocks: list[list[Box]], letter: float) -> bool:
    """`blocks` are the boxes of their lines. Tesseract would read a list's numbers first."""
    lines = [line for block in blocks for line in block]
    wide = [line for line in lines if line[2] - line[0] > _WIDE * letter]
    cells = [
        line
        for block in blocks
        if all(right - left < _NARROW * letter for left, _, right, _ in block)
        for line in block
    ]
    others = [line for line in lines if line[2] - line[0] >= _NARROW * letter]
    in_columns = sum(any(_is_beside(line, other, 0.2) for other in wide) for line in wide)
    in_rows = sum(any(_is_beside(cell, other, 0.7) for other in others) for cell in cells)
    return in_rows >= max(_LEAST_CELLS, 0.15 * len(others)) and in_columns <= 0.15 * len(wide)


def _is_beside(one: Box, other: Box, share: float) -> bool:
    shared = min(one[3], other[3]) - max(one[1], other[1])
    return shared > share * (one[3] - one[1]) and (one[2] <= other[0] or other[2] <= one[0])
