"""Find photos, halftones, maps and drawings: large patches of ink that are not type."""

import cv2
import numpy as np

from textspur.clippings.boxes import area, height, merged, scaled, share_within, width, window
from textspur.clippings.sheet import Array, Sheet
from textspur.scan import Box

# In letters: the shorter side, and the side of a square of the least area. A punched hole has 3.
_LEAST_SIDE, _LEAST_SQUARE = 5, 7.5
_CELLS_A_LETTER = 7
# A frame or a table has more of its area in legible words; a map has less.
_MOST_TEXT = 0.2
# Darker than this share of the paper's brightness is a tone of a photo.
_TONE = 0.86


def find_pictures(sheet: Sheet, taken: Array) -> list[Box]:
    """`taken` is true for the marks that are known to be something else."""
    cell = max(round(sheet.letter / _CELLS_A_LETTER), 1)
    letter = sheet.letter / cell
    words = np.zeros_like(sheet.ink)
    for one in sheet.lines:
        for word in one.line.words:
            is_word = word.confidence >= 50 or len(one.line.words) >= 4
            if is_word and one.legible and height(word.box) < 3 * sheet.letter * sheet.step:
                words[window(scaled(word.box, 1 / sheet.step))] = 1
    sides = np.maximum(sheet.widths, sheet.heights)
    is_large = sides > 2.5 * sheet.letter
    is_dot = sides < 0.3 * sheet.letter
    is_rule = np.minimum(sheet.widths, sheet.heights) < np.minimum(sides / 25, sheet.letter)
    # 1 for ink that could be letters, 2 for ink that could not.
    kinds = np.where(taken | (is_rule & is_large), 0, 1 + (is_large | is_dot)).astype(np.uint8)
    kinds[0] = 0
    ink = kinds[sheet.labels]
    ink[_tones(sheet, words) & ~taken[sheet.labels]] = 2
    ink[words > 0] = 0
    marked, shapes, text = (_cells(one, cell) for one in (ink > 0, ink > 1, words > 0))
    patches = cv2.morphologyEx(marked, cv2.MORPH_CLOSE, _square(0.7 * letter))
    solid = cv2.morphologyEx(patches, cv2.MORPH_OPEN, _square(1.3 * letter))
    prose = [scaled(one.box, 1 / cell) for one in sheet.prose]

    def holds_text(box: Box) -> bool:
        lines = sum(share_within(line, box) > 0.9 for line in prose)
        return lines >= 3 or bool(text[window(box)].mean() >= _MOST_TEXT)

    found = []
    for box, patch in _patches(patches, letter):
        if not (holds_text(box) or _is_hollow(patch, letter)):
            found.append(box)
        else:
            # A picture may touch a frame, a cut edge or the black border of the scan.
            within = _patches(solid[window(box)] & patch, letter, box[:2])
            found += [part for part, filled in within if not _is_hollow(filled, letter)]
    # A small patch of thin lines is handwriting.
    pictures = [
        box
        for box in merged(found, 0)
        if area(box) >= (_LEAST_SQUARE * letter) ** 2
        and min(width(box), height(box)) >= _LEAST_SIDE * letter
        and (min(width(box), height(box)) > 9 * letter or solid[window(box)].mean() > 0.6)
        and not holds_text(box)
        and shapes[window(box)].sum() > 0.5 * marked[window(box)].sum()
        and not _is_border(sheet, scaled(box, cell))
    ]
    pieces = [box for box, _ in _patches(patches, letter / 3) if not text[window(box)].any()]
    whole = merged((_with_pieces(box, pieces, text, letter) for box in pictures), 0)
    return sorted((scaled(box, cell) for box in whole), key=lambda box: (box[1], box[0]))


def _tones(sheet: Sheet, words: Array) -> Array:
    """Even areas that are darker than the paper, which a threshold for type leaves out."""
    sample = sheet.grey[::4, ::4]
    under_words = sample[words[::4, ::4] > 0]
    paper = np.percentile(under_words, 75) if under_words.size else np.percentile(sample, 98)
    lightest = cv2.dilate(sheet.grey, _square(sheet.letter / 3))
    return np.asarray((lightest < _TONE * paper) & (sheet.ink == 0))


def _cells(pixels: Array, cell: int) -> Array:
    """1 where any pixel of a cell is set."""
    spread = cv2.dilate(pixels.view(np.uint8), np.ones((cell, cell), np.uint8), anchor=(0, 0))
    return np.ascontiguousarray(spread[::cell, ::cell])


def _square(side: float) -> Array:
    return np.ones((int(side) | 1,) * 2, np.uint8)


def _patches(
    cells: Array, letter: float, origin: tuple[int, int] = (0, 0)
) -> list[tuple[Box, Array]]:
    """Each patch that is large enough to be part of a picture: its box, and its cells in that."""
    _, labels, stats, _ = cv2.connectedComponentsWithStats(np.ascontiguousarray(cells))
    patches = []
    for label in np.flatnonzero(stats[1:, 2:4].min(axis=1) >= 3 * letter) + 1:
        left, top, across, down, _ = stats[label].tolist()
        own = labels[top : top + down, left : left + across] == label
        left, top = left + origin[0], top + origin[1]
        patches.append(((left, top, left + across, top + down), own.view(np.uint8)))
    return patches


def _is_hollow(patch: Array, letter: float) -> bool:
    """As a frame, a corner of one or the border of a scan is."""
    down, across = (max(round(letter), side // 10) for side in patch.shape)
    inside = patch[down:-down, across:-across]
    return bool(inside.sum() <= 0.02 * inside.size)


def _is_border(sheet: Sheet, box: Box) -> bool:
    """The scanner's lid reaches the edge of the image, and is as plain as the paper beside it."""
    rows, columns = sheet.ink.shape
    if min(box[0], box[1], columns - box[2], rows - box[3]) > 2 * sheet.letter:
        return False
    ink = sheet.ink[window(box)]
    core = cv2.morphologyEx(ink, cv2.MORPH_OPEN, _square(sheet.letter)) > 0
    if core.sum() < 0.9 * ink.sum():
        return False
    grey = sheet.grey[window(box)]
    return all(not part.any() or grey[part].std() < 18 for part in (core, ink == 0))


def _with_pieces(box: Box, pieces: list[Box], text: Array, letter: float) -> Box:
    """A light photo or a drawing falls apart. Its pieces are near, with no text between."""
    for _ in range(3):
        for piece in pieces:
            joined, *apart = merged([box, piece], letter)
            if not apart and text[window(joined)].sum() <= text[window(box)].sum():
                box = joined
    return box
