"""What a page's ink tells without OCR: where its lines are, their slope and their size."""

import math
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageOps

from textspur.readers.scan.ink import find_ink, whitened
from textspur.readers.scan.marks import Rows, find_rows

_PIXELS = 2_000_000
# In pixels. Smaller letters run into each other.
_CLEAR_LETTER = 7
_LEAST_SKEW = 0.15
_DARK_SHARE = 0.7


class Survey(NamedTuple):
    """In the pixels of the file."""

    across: Rows
    down: Rows
    # Of the page, without its edges.
    ink_share: float

    @property
    def main(self) -> Rows:
        return max(self.across, self.down, key=lambda rows: len(rows.letters))


def dark_on_light(image: Image.Image) -> tuple[Image.Image, Survey]:
    """The page in grey, and its survey. A negative, as from microfilm, is inverted."""
    grey = image.convert("L")
    found = [(grey, survey(grey))]
    if sum(grey.reduce(4).histogram()[:128]) > _DARK_SHARE * grey.width * grey.height / 16:
        found.append((inverse := ImageOps.invert(grey), survey(inverse)))
    return max(found, key=lambda one: len(one[1].main.letters) * (2 if one[0] is grey else 1))


def survey(grey: Image.Image) -> Survey:
    step = max(int(math.sqrt(grey.width * grey.height / _PIXELS)), 1)
    finest = max(step // 2, 1)
    while True:
        ink = find_ink(whitened(grey.reduce(step)))
        both = find_rows(ink)
        height = letter_height(max(both, key=lambda rows: len(rows.letters)))
        if step == finest or not 0 < height < _CLEAR_LETTER:
            break
        step = max(int(step * height / _CLEAR_LETTER), finest)
    across, down = (
        rows._replace(letters=rows.letters * step, boxes=rows.boxes * step) for rows in both
    )
    inner = ink[tuple(slice(side // 10, side - side // 10) for side in ink.shape)]
    return Survey(across, down, float(inner.mean()))


def letter_height(rows: Rows) -> float:
    """That of a middling letter, which is a little more than that of an x."""
    if not len(rows.letters):
        return 0
    heights = np.sort(rows.letters[:, 3] - rows.letters[:, 1])
    return float(heights[len(heights) // 4 : len(heights) * 3 // 4 + 1].mean())


def slope(rows: Rows) -> float:
    """Degrees by which the rows rise."""
    if not len(rows.letters):
        return 0
    xs, ys = (rows.letters[:, :2] + rows.letters[:, 2:]).T / 2
    dx, dy = (v - (np.bincount(rows.row_of, v) / rows.lengths)[rows.row_of] for v in (xs, ys))
    weights = np.maximum(np.bincount(rows.row_of, dx * dx), 1)
    slopes = np.bincount(rows.row_of, dx * dy) / weights
    order = slopes.argsort()
    shares = np.sqrt(weights[order]).cumsum()
    rough = math.degrees(math.atan(slopes[order[np.searchsorted(shares, shares[-1] / 2)]]))
    # Tall letters tilt a short row. At the true angle the letters' edges line up best.
    unit = max(letter_height(rows) / 8, 1)

    def sharpness(angle: float) -> float:
        edges = (rows.letters[:, 1::2].T - xs * math.tan(math.radians(angle))).ravel() / unit
        fine = np.bincount(((edges - edges.min()) * 4).astype(int))
        return float((np.convolve(fine, (1, 2, 3, 4, 3, 2, 1)) ** 2).sum())

    angle = -max((rough + step / 20 for step in range(-16, 17)), key=sharpness)
    return round(angle, 2) if abs(angle) >= _LEAST_SKEW else 0
