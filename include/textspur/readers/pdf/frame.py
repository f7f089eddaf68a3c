"""From PDFium's page space to that of `Page`: from the top left, with the text upright."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from textspur.readers.pdf.opened import OpenPage
from textspur.readers.pdf.page import Line, Page


class Frame:
    """For text that is turned clockwise by `quarter_turns`. Points have x and y as last axis."""

    def __init__(self, page: OpenPage, quarter_turns: int) -> None:
        left, bottom, right, top = page.box
        self._corner = ((left, top), (right, top), (right, bottom), (left, bottom))[quarter_turns]
        self._turns = quarter_turns
        self._size = (right - left, top - bottom)[:: -1 if quarter_turns % 2 else 1]
        self._turn = (quarter_turns + page.quarter_turns) % 4 * 90

    def along(self, points: NDArray[Any]) -> NDArray[np.float64]:
        """How far the points are along the lines."""
        return self._distance(points, self._turns % 2, backwards=self._turns in (1, 2))

    def down(self, points: NDArray[Any]) -> NDArray[np.float64]:
        """How far the points are down from line to line."""
        return self._distance(points, 1 - self._turns % 2, backwards=self._turns in (0, 1))

    def boxes(self, points: NDArray[Any]) -> list[list[float]]:
        """Left, top, right and bottom around each row of points."""
        xs, ys = self.along(points), self.down(points)
        return np.stack([xs.min(1), ys.min(1), xs.max(1), ys.max(1)], axis=1).tolist()

    def page(self, lines: list[Line]) -> Page:
        return Page(self._size[0], self._size[1], lines, self._turn)

    def _distance(self, points: NDArray[Any], axis: int, backwards: bool) -> NDArray[np.float64]:
        values = points[..., axis].astype(float, order="C")
        return self._corner[axis] - values if backwards else values - self._corner[axis]
