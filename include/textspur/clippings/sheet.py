"""A straight page as marks of ink, and which of them are body text."""

import math
from collections.abc import Iterable
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from textspur.clippings.boxes import merged, scaled, width, window
from textspur.readers.scan.images import straightened
from textspur.readers.scan.ink import find_ink, whitened
from textspur.readers.scan.sifting import confidence
from textspur.scan import Box, Line, Scan

Array = NDArray[Any]

_MOST_PIXELS = 25_000_000
# The height of a capital of newspaper type, for a page with too little text to measure it.
_USUAL_LETTER_INCHES = 0.09
_LEGIBLE = 45
# From this size or weight, over the body's, type is display type.
LARGER, BOLDER = 1.13, 1.3

# Its threads would compete with the other workers, and they do not survive a fork.
cv2.setNumThreads(0)


class SetLine(NamedTuple):
    """A line that OCR has read, and its type as measured in the pixels."""

    line: Line
    box: Box
    marks: Array
    ascent: float
    stroke: float
    legible: bool


class Sheet:
    """Its pixels are `step` times as wide as those of the scan."""

    def __init__(self, image: Image.Image, scan: Scan) -> None:
        self.language = scan.language
        fitting = math.ceil(math.sqrt(image.width * image.height / _MOST_PIXELS))
        self.step = max(fitting, min(scan.dpi // 300, min(image.size) // 1500))
        grey = straightened(image.convert("L").reduce(self.step), scan)
        self.grey = np.asarray(grey)
        self.ink = find_ink(whitened(grey)).view(np.uint8)
        _, labels, stats, _ = cv2.connectedComponentsWithStats(self.ink)
        self.labels: Array = labels
        stats[0] = 0  # the paper
        self.widths, self.heights, self.areas = stats[:, 2:].T
        self.boxes: Array = stats[:, :4].astype(np.int32)
        self.boxes[:, 2:] += self.boxes[:, :2]
        rim = self.ink > cv2.erode(self.ink, cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3)))
        self._rims = np.bincount(self.labels[rim].astype(np.intp), minlength=len(stats))
        self.lines = self._measured(scan)
        prose = [one for one in self.lines if one.legible and len(one.line.words) >= 3]
        # The height of a capital of the body, which is the unit of every distance.
        self.letter = _USUAL_LETTER_INCHES * scan.dpi / self.step
        self.stroke = self.letter / 8
        if len(prose) >= 3:
            self.letter = float(np.median([one.ascent for one in prose]))
            self.stroke = float(np.median([one.stroke for one in prose]))
        self.body = [one for one in self.lines if one.legible and not self.stands_out(one)]
        self.prose = _in_columns(self.body, self.letter)
        self.columns = merged((one.box for one in self.prose), 0.6 * self.letter)
        widths = [width(one.box) for one in self.prose]
        self.column = float(np.percentile(widths, 80)) if widths else 0

    def stands_out(self, line: SetLine) -> bool:
        return line.ascent > LARGER * self.letter or line.stroke > BOLDER * self.stroke

    def stroke_of(self, marks: Array) -> float:
        rims = np.maximum(self._rims[marks], 1)
        strokes = 2 * self.areas[marks] / rims
        return float(np.median(strokes))

    def marks_in(self, box: Box) -> Array:
        """Whether each mark's middle is in the box."""
        xs, ys = (self.boxes[:, :2] + self.boxes[:, 2:]).T / 2
        return np.asarray((box[0] <= xs) & (xs < box[2]) & (box[1] <= ys) & (ys < box[3]))

    def marks_of(self, groups: Iterable[Array]) -> Array:
        """Whether each mark is in one of these lists."""
        chosen = np.zeros(len(self.boxes), bool)
        for marks in groups:
            chosen[marks] = True
        return chosen

    def around(self, marks: Array) -> Box:
        left, top = self.boxes[marks, :2].min(axis=0).tolist()
        right, bottom = self.boxes[marks, 2:].max(axis=0).tolist()
        return left, top, right, bottom

    def ink_of(self, chosen: Array, box: Box) -> Array:
        """The pixels in the box that are of the marks for which `chosen` is true."""
        labels = self.labels[window(box)]
        return np.asarray(chosen[labels] & (labels > 0)).view(np.uint8)

    def in_scan(self, box: Box) -> Box:
        return scaled(box, self.step)

    def _measured(self, scan: Scan) -> list[SetLine]:
        lines = [line for block in scan.blocks if not block.turn for line in block.lines()]
        middles = (self.boxes[:, 1] + self.boxes[:, 3]) // 2
        order = np.argsort(middles)
        order = order[self.heights[order] > 3]
        middles = middles[order]
        measured = []
        for line in lines:
            box = scaled(line.box, 1 / self.step)
            size = line.words[0].size / self.step
            marks = order[slice(*np.searchsorted(middles, box[1::2]))]
            marks = marks[(self.boxes[marks, 2] > box[0]) & (self.boxes[marks, 0] < box[2])]
            marks = marks[(self.heights[marks] > 0.3 * size) & (self.heights[marks] < 1.5 * size)]
            if len(marks):
                legible = confidence(line.words) >= _LEGIBLE
                measures = ascent(self.boxes[marks]), self.stroke_of(marks)
                measured.append(SetLine(line, box, marks, *measures, legible))
        return measured


def _in_columns(lines: list[SetLine], letter: float) -> list[SetLine]:
    """Those that are among three or more below each other, unlike a stamp's or a caption's."""
    long = np.array([one.box for one in lines if len(one.line.text) >= 12]).reshape(-1, 4)
    lefts, tops, rights, _ = long.T
    kept = []
    for one in lines:
        left, top, right, _ = one.box
        near = (abs(tops - top) < 6 * letter) & (lefts < right)
        flush = (abs(lefts - left) < 2 * letter) | (abs(rights - right) < letter)
        if np.count_nonzero(near & flush) >= 3:
            kept.append(one)
    return kept


def ascent(boxes: Array) -> float:
    """How far the tall letters of a level line reach above its baseline."""
    _, tops, _, bottoms = boxes.T
    baseline = np.sort(bottoms)[len(boxes) * 2 // 5]
    reaches = np.sort(np.minimum(baseline, bottoms) - tops)
    middling, tall, tallest = reaches[[len(boxes) // 2, int(len(boxes) * 0.87), -1]]
    # The tallest is usually a blot, but a line may have a single capital and no other tall letter.
    is_single = tall < 1.12 * middling and 1.3 * tall < tallest < 1.7 * tall
    return max(float(tallest if is_single else tall), 1)


def for_reading(ink: Array, letter: float) -> Image.Image:
    """Black on white, at the size that OCR reads best."""
    picture = Image.fromarray(255 - 255 * ink)
    size = [max(round(side * 30 / letter), 1) for side in picture.size]
    return ImageOps.expand(picture.resize((size[0], size[1]), Image.Resampling.BILINEAR), 12, 255)
