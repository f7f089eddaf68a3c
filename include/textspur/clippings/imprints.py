"""Find what may be a stamp: a few words that are framed, slanted or far from the text."""

from collections.abc import Iterator

import cv2
import numpy as np
from PIL import Image

from textspur.clippings.boxes import (
    area,
    gap,
    height,
    lies_in,
    merged,
    share_within,
    widened,
    width,
    window,
)
from textspur.clippings.model import Stamp
from textspur.clippings.sheet import Array, Sheet, for_reading
from textspur.readers.scan.engine import read_blocks
from textspur.readers.scan.sifting import confidence
from textspur.scan import Box, around

# In letters: a stamp of about 10 × 6 cm, and type of about twice the body's size.
_WIDEST, _TALLEST, _LARGEST_TYPE = 42, 25, 2
# Further than this from all else, print is not on the clipping but on the sheet.
_APART = 3
# In degrees. Columns that were pasted on one by one differ by less.
_SLANT = 2.5
_FEWEST_LETTERS, _MOST_LETTERS = 6, 130
_MOST_CANDIDATES = 6


def find_stamps(sheet: Sheet) -> list[Stamp]:
    """With boxes in the sheet's pixels."""
    frames = _frames(sheet)
    stamps = [
        Stamp(text="", box=box, certain=True, overprints=True)
        for box in frames
        if any(0.1 < share_within(one.box, widened(box, 4)) < 0.9 for one in sheet.prose)
    ]
    loose = ~sheet.marks_of(one.marks for one in sheet.prose)
    sides = np.maximum(sheet.widths, sheet.heights)
    loose &= sides > 0.4 * sheet.letter
    is_letter = loose & (sheet.heights > 0.4 * sheet.letter) & (sides < 2.6 * sheet.letter)
    islands = list(_islands(sheet, loose))
    # Large type has more space around it.
    roomy = [widened(box, min(height(box) / 2, 2 * sheet.letter)) for box in islands]
    pasted = [
        box
        for box in merged([*sheet.columns, *roomy], _APART * sheet.letter)
        if any(gap(box, column) < 0 for column in sheet.columns)
    ]
    frames = [box for box in frames if not lies_in(box, [stamp.box for stamp in stamps])]
    # The pieces of a worn frame are on one island.
    frames = merged((_with_island(box, islands, sheet) for box in frames), 0)
    unframed = [box for box in islands if not lies_in(box, frames + sheet.columns)]
    candidates = []
    for box in frames + unframed:
        letters = np.flatnonzero(is_letter & sheet.marks_in(box))
        if _fits(box, sheet.letter) and _FEWEST_LETTERS <= len(letters) <= _MOST_LETTERS:
            slant = _slant(sheet.boxes[letters]) if len(letters) >= 8 else 0
            apart = bool(pasted) and not lies_in(box, pasted)
            if box in frames or apart or abs(slant) >= _SLANT:
                candidates.append((box, letters, slant, apart))
    for box, letters, slant, apart in candidates[:_MOST_CANDIDATES]:
        lines = _read(sheet, box, letters, slant)
        # A frame that is level may be the newspaper's own, around a headline or in a column.
        beside = any(gap(box, column) < 2 * sheet.letter for column in sheet.columns)
        odd = apart or abs(slant) >= 1 or (len(lines) > 1 and not beside)
        if lines:
            certain = abs(slant) >= _SLANT or (box in frames and odd)
            overprints = any(gap(box, one.box) < 0 for one in sheet.prose)
            stamps.append(
                Stamp(text="\n".join(lines), box=box, certain=certain, overprints=overprints)
            )
    return stamps


def _with_island(frame: Box, islands: list[Box], sheet: Sheet) -> Box:
    whole = around([frame, *(box for box in islands if share_within(frame, box) > 0.8)])
    return whole if area(whole) < 2 * area(frame) and _fits(whole, sheet.letter) else frame


def _fits(box: Box, letter: float) -> bool:
    return width(box) < _WIDEST * letter and height(box) < _TALLEST * letter


def _frames(sheet: Sheet) -> list[Box]:
    """Thin lines of any shape around something; also a worn one, if a large piece holds."""
    large = (sheet.widths > 6 * sheet.letter) & (sheet.heights > 2 * sheet.letter)
    thin = sheet.areas < 0.3 * sheet.widths * sheet.heights
    frames = []
    for mark in np.flatnonzero(large & thin):
        box = sheet.around(np.array([mark]))
        if _fits(box, sheet.letter):
            hull = cv2.convexHull(cv2.findNonZero((sheet.labels[window(box)] == mark).view("u1")))
            enclosed = cv2.contourArea(hull)
            if enclosed > max(0.4 * width(box) * height(box), 3.3 * sheet.areas[mark]):
                frames.append(box)
    return merged(frames, 0)


def _islands(sheet: Sheet, loose: Array) -> Iterator[Box]:
    cell = max(round(sheet.letter / 6), 1)
    cells = loose[sheet.labels[::cell, ::cell]].view(np.uint8)
    patches = cv2.dilate(cells, np.ones((7, 9), np.uint8))
    _, _, stats, _ = cv2.connectedComponentsWithStats(patches)
    for left, top, across, down, _ in (stats[1:] * cell).tolist():
        # Not specks and holes, nor a border or a frame that holds the whole page together.
        box = left + 3 * cell, top + 2 * cell, left + across - 3 * cell, top + down - 2 * cell
        if max(across, 1.5 * down) > 4.5 * sheet.letter and not any(
            lies_in(one, [box]) for one in sheet.columns
        ):
            yield box


def _slant(boxes: Array) -> float:
    """Degrees by which letters slope clockwise: the angle at which their feet line up best."""
    xs, feet = (boxes[:, 0] + boxes[:, 2]) / 2, boxes[:, 3]
    angles = sorted((half / 2 for half in range(-80, 81)), key=abs)
    radians = np.radians(angles)
    slopes = np.tan(radians)
    levels = feet - slopes[:, None] * xs
    slack = 0.08 * np.median(boxes[:, 3] - boxes[:, 1])
    apart = abs(levels[:, :, None] - levels[:, None, :]) / slack
    closeness = np.maximum(1 - apart, 0)
    return angles[closeness.sum(axis=(1, 2)).argmax()]


def _read(sheet: Sheet, box: Box, letters: Array, slant: float) -> list[str]:
    """Nothing for handwriting, a drawing or a headline."""
    size = float(np.percentile(sheet.heights[letters], 85))
    small = np.maximum(sheet.widths, sheet.heights) < 3 * size
    ink = sheet.ink_of(small & sheet.marks_in(box), box)
    if size > _LARGEST_TYPE * sheet.letter or ink.sum() < 0.25 * sheet.ink[window(box)].sum():
        return []
    level = for_reading(ink, size).rotate(slant, Image.Resampling.BILINEAR, True, fillcolor=255)
    blocks = read_blocks(level, sheet.language, 300, one_block=True)
    lines = [line for block in blocks for line in block.lines() if confidence(line.words) >= 60]
    return [line.text for line in lines if sum(map(str.isalpha, line.text)) >= 4]
