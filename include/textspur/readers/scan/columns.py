"""Help Tesseract with columns: keep those of a newspaper apart, and those of a list together."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from textspur.scan import Box

# In heights of a letter. A number or a price is narrower, and a column of prose is wider.
_NARROW, _WIDE = 10, 16
_LEAST_CELLS = 4
# In pixels of the page as it is read: a stretch of a rule, and the distance to clear paper.
_STRETCH, _BESIDE = 100, 5
_FAINT = 230
# In such pixels too: the width of a gutter that needs a rule, and of the text on each side.
_GUTTER, _BODY, _GUTTER_STRETCHES = range(10, 40), 200, 4


def with_firm_rules(page: Image.Image) -> Image.Image:
    """Lines would be joined across a narrow gutter, or a hairline that falls into specks."""
    pixels = np.array(page)
    stretches = pixels[: page.height // _STRETCH * _STRETCH].reshape(-1, _STRETCH, page.width)
    faint = stretches < _FAINT
    # A rule may sway by a pixel.
    is_rule = (faint | np.roll(faint, 1, axis=2)).sum(axis=1, dtype=np.uint8) > 0.8 * _STRETCH
    is_clear = faint.sum(axis=1, dtype=np.uint8) < 0.1 * _STRETCH
    is_rule &= np.roll(is_clear, _BESIDE, axis=1) & np.roll(is_clear, -_BESIDE, axis=1)
    near = is_rule | np.roll(is_rule, 1, axis=1) | np.roll(is_rule, -1, axis=1)
    # The stem of a headline's letter is not two stretches long.
    is_rule &= np.roll(near, 1, axis=0) | np.roll(near, -1, axis=0)
    rows, columns = (is_rule | _gutters(is_clear)).nonzero()
    stretches[rows, :, columns] = 0
    return Image.fromarray(pixels)


def _gutters(is_clear: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """The middle of each narrow channel that runs down between two bodies of text."""
    found, width = np.zeros_like(is_clear), is_clear.shape[1]
    for top in range(len(is_clear) - _GUTTER_STRETCHES + 1):
        part = slice(top, top + _GUTTER_STRETCHES)
        edges = np.flatnonzero(np.diff(is_clear[part].all(axis=0), prepend=False, append=False))
        for left, right in edges.reshape(-1, 2).tolist():
            if right - left not in _GUTTER or not _BODY <= left < right <= width - _BODY:
                continue
            sides = is_clear[part, left - _BODY : left], is_clear[part, right : right + _BODY]
            if all(side.mean(axis=1).max() < 0.5 for side in sides):
                # The text may end within the outer stretches, and a headline stand there.
                inner, middle = slice(part.start + 1, part.stop - 1), (left + right) // 2
                found[inner, left:right] = False
                found[inner, middle : middle + 2] = True
    return found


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
