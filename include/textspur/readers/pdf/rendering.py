"""The last word on what a reader sees: draw a part of the page with some text and without it."""

import math
from typing import Any

import numpy as np
import pypdfium2.raw as api
from numpy.typing import NDArray

from textspur.readers.pdf.objects import Objects
from textspur.readers.pdf.opened import OpenPage

_PIXELS_A_POINT = 1.5
_MOST_PIXELS = 8_000_000
# A smaller difference in every channel, of 255, is lost on a screen and in print.
_CONTRAST = 20
# A letter of this many points, as in a watermark, is read at far less.
_LARGE, _LARGE_CONTRAST = 24, 6
# In pixels. A thin line touches fewer rows, wherever it falls.
_BEYOND_A_LINE = 3


class Comparison:
    """The page around `boxes`: with no text, and with only the text objects at `indices`.

    Other text is left out, or white letters laid over black ones would show.
    """

    def __init__(
        self, page: OpenPage, objects: Objects, indices: NDArray[np.intp], boxes: NDArray[Any]
    ) -> None:
        left, bottom, right, top = page.box
        width, height = right - left, top - bottom
        scale = min(_PIXELS_A_POINT, math.sqrt(_MOST_PIXELS / max(width * height, 1)))
        self._large = _LARGE * scale
        self._size = math.ceil(width * scale), math.ceil(height * scale)
        pixels = (boxes[:, [0, 3, 2, 1]] - (left, top, left, top)) * (scale, -scale, scale, -scale)
        pixels = np.hstack([np.floor(pixels[:, :2]), np.ceil(pixels[:, 2:])])
        pixels = np.nan_to_num(pixels).clip(0, self._size * 2).astype(int)
        self._window = [*pixels[:, :2].min(axis=0).tolist(), *pixels[:, 2:].max(axis=0).tolist()]
        self._areas = [
            (slice(y0, y1), slice(x0, x1))
            for x0, y0, x1, y1 in (pixels - self._window[:2] * 2).tolist()
        ]
        texts = objects.of_kind(api.FPDF_PAGEOBJ_TEXT)
        try:
            objects.switch(texts, False)
            self._ground = self._render(page)
            objects.switch(indices, True)
            self._marked = self._render(page)
        finally:
            objects.switch(texts, True)

    def shows(self, box: int) -> bool:
        """Whether the text changes more of this box than a line through it would."""
        area = self._areas[box]
        marked, ground = self._marked[area], self._ground[area]
        change = np.subtract(marked, ground, dtype=np.int16)
        contrast = _LARGE_CONTRAST if max(change.shape[:2]) >= self._large else _CONTRAST
        changed = np.abs(change) >= contrast
        count, side = np.count_nonzero(changed), max(change.shape[:2])
        # Most letters change more pixels, in three channels, than any line has.
        if not count or count > 3 * side * max(_BEYOND_A_LINE - 1, side / 4) or _is_spread(changed):
            return bool(count)
        # What peeps out between the markers of a chart is thin too, but its ground is not plain.
        usual = np.median(ground, axis=(0, 1))
        return _is_spread(abs(ground - usual) >= contrast)

    def is_busy(self, box: int) -> bool:
        """Whether the ground in this box has edges both ways, as writing has and a rule has not."""
        ground = self._ground[self._areas[box]].sum(axis=2, dtype=np.int16)
        if min(ground.shape) < 2:
            return False
        return all((np.abs(np.diff(ground, axis=axis)) > 3 * _CONTRAST).any() for axis in (0, 1))

    def _render(self, page: OpenPage) -> NDArray[np.uint8]:
        x0, y0, x1, y1 = self._window
        width, height = max(x1 - x0, 1), max(y1 - y0, 1)
        pixels = np.full((height, width, 4), 255, np.uint8)
        bitmap = api.FPDFBitmap_CreateEx(
            width, height, api.FPDFBitmap_BGRx, pixels.ctypes.data, 4 * width
        )
        unturned = -page.quarter_turns % 4
        api.FPDF_RenderPageBitmap(bitmap, page.raw, -x0, -y0, *self._size, unturned, api.FPDF_ANNOT)
        api.FPDFBitmap_Destroy(bitmap)
        return pixels


def _is_spread(marked: NDArray[Any]) -> bool:
    """Whether pixels are marked in enough rows and columns. The outermost two may hold no ink."""
    return all(
        np.count_nonzero(marked.any(axis=across))
        >= max(min(max(_BEYOND_A_LINE, extent / 4), extent / 2 - 1), 1)
        for extent, across in zip(marked.shape, ((1, 2), (0, 2)), strict=False)
    )
