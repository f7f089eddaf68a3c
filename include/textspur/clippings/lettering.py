"""Read display type by itself, at the size that OCR reads best."""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from textspur.clippings.boxes import height, widened, width, window
from textspur.clippings.rows import TELLING_LETTERS, Row, row_of, upright
from textspur.clippings.sheet import Array, Sheet, for_reading
from textspur.readers.scan.engine import read_blocks, read_line
from textspur.readers.scan.sifting import confidence
from textspur.scan import Box, Word

_SURE = 85
# Above the capitals and below the baseline, in heights of a capital.
_ACCENTS, _DESCENDERS = 0.33, 0.36


class Reading(NamedTuple):
    confidence: float
    text: str
    box: Box
    turn: int = 0
    evenness: float = 1


def read_row(sheet: Sheet, row: Row, free: Array) -> Reading:
    chosen, box = _letters(sheet, row, free)
    ink = sheet.ink_of(chosen, box)
    evenness = row.evenness
    if len(row.marks) < TELLING_LETTERS:
        sides = sheet.widths if row.turn else sheet.heights
        letters = np.flatnonzero(chosen & (sides > 0.4 * row.ascent))
        evenness = row_of(sheet, letters, row.turn).evenness - min(0.5 / len(letters), 0.12)
    best = Reading(0, "", box)
    for turn, picture in _attempts(ink, row):
        words = _trimmed(read_line(for_reading(picture, row.ascent), sheet.language))
        best = max(best, Reading(confidence(words), _text(words, sheet), box, turn, evenness))
        if min((word.confidence for word in words), default=0) >= _SURE:
            break
    return best


def reversed_headlines(sheet: Sheet) -> Iterator[tuple[Reading, float]]:
    """White type on a black bar, and the height of its capitals."""
    is_bar = (sheet.heights > 1.8 * sheet.letter) & (sheet.widths > 1.8 * sheet.heights)
    is_bar &= sheet.areas > 0.55 * sheet.widths * sheet.heights
    for mark in np.flatnonzero(is_bar)[:4]:
        box = sheet.around(np.array([mark]))
        count, labels, stats, _ = cv2.connectedComponentsWithStats(1 - sheet.ink[window(box)])
        left, top, across, down, areas = stats.T
        inner = (left > 0) & (top > 0) & (left + across < width(box)) & (top + down < height(box))
        letters = inner & (down > 0.7 * sheet.letter)
        # The light parts of a halftone are mostly dots.
        if letters.sum() < 3 or areas[letters].sum() < 0.85 * areas[inner].sum() or count > 2000:
            continue
        size = float(np.percentile(down[letters], 85))
        picture = for_reading(inner[labels].view(np.uint8), size)
        blocks = read_blocks(picture, sheet.language, 300, one_block=True)
        words = [word for block in blocks for line in block.lines() for word in line.words]
        if confidence(words) >= 70:
            yield Reading(confidence(words), _text(words, sheet), box), size


def _letters(sheet: Sheet, row: Row, free: Array) -> tuple[Array, Box]:
    """With dots, punctuation, and the letters that a pen stroke has joined to something else."""
    left, top, right, bottom = upright(sheet.boxes, row.turn).T
    foot = row.foot + row.slope * (left + right) / 2
    roof, floor = foot - (1 + _ACCENTS) * row.ascent, foot + _DESCENDERS * row.ascent
    within = (top >= roof) & (bottom <= floor) & (top < foot)
    crossing = (top < foot - 0.55 * row.ascent) & (bottom > foot - 0.1 * row.ascent)
    crossing &= (bottom - top < 5 * row.ascent) & (right - left > 0.2 * row.ascent)
    # Specks are smaller than the dot of an i.
    near = free & (within | crossing) & (sheet.areas > 0.35 * row.stroke**2)
    start, end = left[row.marks].min(), right[row.marks].max()
    is_solid = near & (sheet.areas > 0.7 * row.stroke**2) & (right - left > 0.7 * row.stroke)
    # Beyond the end of a sure row, two steps take in a letter under the pen, but not the writing.
    steps = 2 if len(row.marks) >= TELLING_LETTERS and row.evenness > 0.8 else len(left)
    in_line = row.holds(upright(sheet.boxes, row.turn)) & within
    while steps:
        added = is_solid & (right > start - 0.7 * row.ascent) & (left < end + 0.7 * row.ascent)
        added &= (left < start) | (right > end)
        if not added.any():
            break
        steps -= not (in_line & added).any()
        start, end = left[added].min(initial=start), right[added].max(initial=end)
    chosen = near & (right > start) & (left < end)
    chosen[row.marks] = True
    band = (
        max(top[chosen].min(), roof[chosen].min()),
        min(bottom[chosen].max(), floor[chosen].max()),
    )
    box = upright(np.array([start, band[0], end, band[1]]), -row.turn % 360)
    return chosen, widened(tuple(box.astype(int).tolist()), 1)


def _attempts(ink: Array, row: Row) -> Iterator[tuple[int, Array]]:
    level = np.ascontiguousarray(np.rot90(ink, row.turn // 90))
    yield row.turn, level
    if row.turn:
        yield 360 - row.turn, np.ascontiguousarray(level[::-1, ::-1])
    # Handwriting across a heavy headline is thinner than its strokes.
    for share in (0.55, 0.8):
        if (side := round(share * row.stroke)) >= 3:
            pen = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (side, side))
            yield row.turn, cv2.morphologyEx(level, cv2.MORPH_OPEN, pen)


def _text(words: list[Word], sheet: Sheet) -> str:
    """A dot that is lost leaves a letter which only Turkic languages have."""
    text = " ".join(word.text for word in words)
    return text if sheet.language.startswith(("tur", "aze")) else text.replace("ı", "i")


def _trimmed(words: list[Word]) -> list[Word]:
    """Without the stray signs that a speck or an edge at either end is read as."""
    real = [
        at
        for at, word in enumerate(words)
        if sum(map(str.isalnum, word.text)) > (0 if word.confidence >= 60 else 2)
    ]
    return words[real[0] : real[-1] + 1] if real else []
