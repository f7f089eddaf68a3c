"""A picture of a glyph as numbers that depend little on the typeface."""

from functools import cache
from math import log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float32]

_BODY, _MARK, _CELL = 28, 12, 4


class Picture(NamedTuple):
    """Ink from 0 to 1, cropped. Its box is in ems, and the baseline is at 0."""

    ink: Array
    left: float
    bottom: float
    right: float
    top: float


def crop(pixels: NDArray[np.uint8], left: float, top: float, step: float) -> Picture | None:
    """`left` and `top` place the first pixel, `step` is a pixel's size. None if it is blank."""
    darkest = int(pixels.max(initial=0))
    if darkest < 40:
        return None
    inked = pixels > darkest // 4
    rows, columns = np.flatnonzero(inked.any(axis=1)), np.flatnonzero(inked.any(axis=0))
    y0, y1, x0, x1 = int(rows[0]), int(rows[-1]) + 1, int(columns[0]), int(columns[-1]) + 1
    cropped = pixels[y0:y1, x0:x1]
    ink = np.divide(cropped, darkest, dtype=np.float32)
    return Picture(ink, left + x0 * step, top - y1 * step, left + x1 * step, top - y0 * step)


def describe(pictures: list[Picture]) -> Array:
    """One row a picture: the edges of its body and of the mark above it, and its proportions."""
    bodies, marks, proportions = zip(*map(_dissect, pictures), strict=True)
    parts = [_edges(np.stack(bodies)), _edges(np.stack(marks)), np.array(proportions) * 3]
    return np.hstack(parts, dtype=np.float32)


def _dissect(picture: Picture) -> tuple[Array, Array, list[float]]:
    """An accent is a few pixels of a letter, so it is cut off and enlarged on its own."""
    ink, left, bottom, right, top = picture
    step = (top - bottom) / len(ink)
    above = ink[: max(0, int((top - 0.36) / step))]
    blank = np.flatnonzero(above.max(axis=1, initial=0) < 0.3)
    cut = int(blank[-1]) + 1 if len(blank) and bottom < 0.2 else 0
    body, body_box = _fit(ink[cut:], _BODY)
    mark, mark_box = _fit(ink[:cut], _MARK)
    # Where the ink is at the height of small letters tells overhangs from side bearings.
    _, band_box = _fit(ink[max(0, int((top - 0.4) / step)) : max(0, int((top - 0.1) / step))], 1)
    width = right - left
    lengths = [length * step for length in (*body_box, *mark_box, *band_box[:2])]
    mark_width = ink.shape[1] - mark_box[0] - mark_box[1] if cut else 0
    # Stretched to a square, ":" and "=" look alike. Logarithms keep small sizes apart.
    small = [log(0.03 + size) / 3 for size in (width, top - bottom, mark_width * step, lengths[5])]
    heights = [top, bottom, top - cut * step]
    return body, mark, [*heights, width, float(ink.mean()), bool(cut) / 3, *lengths, *small]


def _fit(ink: Array, size: int) -> tuple[Array, tuple[int, int, int]]:
    """Stretch the inked part to a square. Also return its two margins and its height."""
    inked = ink > 0.3
    rows, columns = np.flatnonzero(inked.any(axis=1)), np.flatnonzero(inked.any(axis=0))
    if not len(rows):
        return np.zeros((size, size), np.float32), (0, 0, 0)
    part = ink[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    square = _resampling(size, part.shape[0]) @ part @ _resampling(size, part.shape[1]).T
    return square, (int(columns[0]), ink.shape[1] - 1 - int(columns[-1]), len(part))


@cache
def _resampling(new: int, old: int) -> Array:
    distances = (np.arange(new)[:, None] + 0.5) * old / new - (np.arange(old) + 0.5)
    weights = np.maximum(0, 1 - np.abs(distances) / max(1, old / new))
    return (weights / weights.sum(axis=1, keepdims=True)).astype(np.float32)


def _edges(squares: Array) -> Array:
    """How much outline faces each direction in each cell of a grid."""
    count, size, _ = squares.shape
    padded = np.pad(squares, ((0, 0), (1, 1), (1, 1)))
    across = padded[:, 1:-1, 2:] - padded[:, 1:-1, :-2]
    down = padded[:, 2:, 1:-1] - padded[:, :-2, 1:-1]
    diagonal = np.minimum(abs(across), abs(down)) * np.float32(2**0.5)
    straight = abs(across) - abs(down)
    east, south = across > 0, down > 0
    level, upright = np.maximum(straight, 0), np.maximum(-straight, 0)
    planes = [level * east, level * ~east, upright * south, upright * ~south]
    planes += [diagonal * (x & y) for x in (east, ~east) for y in (south, ~south)]
    pooling = _resampling(size // _CELL, size)
    return np.sqrt(pooling @ np.stack(planes, axis=1) @ pooling.T).reshape(count, -1)
