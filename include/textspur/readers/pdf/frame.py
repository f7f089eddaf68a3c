"""From PDFium's page space to that of `Page`: from the top left, with the text upright."""

from typing import Any

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as api
from numpy.typing import NDArray

from textspur.readers.pdf.page import Line, Page

# For each clockwise quarter turn of the text: axes that run along it, and down from line to line.
_AXES = np.array(
    [[[1, 0], [0, -1]], [[0, -1], [-1, 0]], [[-1, 0], [0, 1]], [[0, 1], [1, 0]]], dtype=float
)


class Frame:
    def __init__(self, page: pdfium.PdfPage, quarter_turns: int) -> None:
        left, bottom, right, top = page.get_bbox()
        corner = ((left, top), (right, top), (right, bottom), (left, bottom))[quarter_turns]
        self._corner, self._axes = np.array(corner), _AXES[quarter_turns]
        self._size = (right - left, top - bottom)[:: -1 if quarter_turns % 2 else 1]
        self._turn = (quarter_turns + api.FPDFPage_GetRotation(page.raw)) % 4 * 90

    def place(self, points: NDArray[Any]) -> NDArray[np.float64]:
        """`points` holds pairs of x and y. The result has a row for each."""
        return (points.reshape(-1, 2) - self._corner) @ self._axes

    def page(self, lines: list[Line]) -> Page:
        return Page(self._size[0], self._size[1], lines, self._turn)
