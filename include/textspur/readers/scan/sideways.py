"""Lines at right angles to the body, such as a headline that was pasted along the margin."""

import numpy as np
from PIL import Image, ImageOps

from textspur.readers.scan.engine import make_block, read_line
from textspur.readers.scan.images import turned_back
from textspur.readers.scan.marks import Rows
from textspur.readers.scan.sifting import confidence, letters_in
from textspur.readers.scan.survey import letter_height, survey
from textspur.scan import Block, Box, Line, Word, around

_LEAST_LETTERS = 4
# Each is read both ways, and a photo can have many that are none.
_MOST_LINES = 12
_LEGIBLE = 55
_LINE_PIXELS, _BORDER = 36, 8


def may_have_lines(rows: Rows) -> bool:
    return bool((rows.lengths >= _LEAST_LETTERS).any())


def take_sideways(page: Image.Image, language: str) -> list[Block]:
    """Read them, and paint them out of the straight page, where they would be read as junk."""
    found: list[tuple[int, Line]] = []
    ink = survey(page)
    for box in _line_boxes(ink.down):
        if _is_amid(box, ink.across):
            continue
        readings = [(turn, _read(page, box, turn, language)) for turn in (270, 90)]
        turn, words = max(readings, key=lambda reading: confidence(reading[1]))
        if confidence(words) >= _LEGIBLE and letters_in(words) >= _LEAST_LETTERS:
            found.append((turn, Line(words, around([box, *(word.box for word in words)]))))
            page.paste(255, found[-1][1].box)
    # The first line of text that runs upwards is the leftmost.
    found.sort(key=lambda one: (one[0], one[1].box[0] * (1 if one[0] == 270 else -1)))
    groups: list[tuple[int, list[Line]]] = []
    for turn, line in found:
        if not (groups and groups[-1][0] == turn and _is_next(groups[-1][1][-1].box, line.box)):
            groups.append((turn, []))
        groups[-1][1].append(line)
    return [block for turn, lines in groups if (block := make_block([lines], turn))]


def _line_boxes(down: Rows) -> list[Box]:
    """Rows that a wide space has parted are joined. The largest lines come first."""
    boxes = down.boxes[:, [1, 0, 3, 2]]
    order = np.argsort(-(boxes[:, 2:] - boxes[:, :2]).prod(axis=1))[: 4 * _MOST_LINES]
    lines: list[Box] = []
    for box, length in zip(boxes[order].tolist(), down.lengths[order], strict=True):
        same = next((at for at, line in enumerate(lines) if _is_in_line(line, box)), None)
        if same is not None:
            lines[same] = around([lines[same], box])
        elif length >= _LEAST_LETTERS:
            lines.append(around([box]))
    return lines[:_MOST_LINES]


def _is_amid(box: Box, across: Rows) -> bool:
    """Letters of lines that are set tightly can happen to form a row downwards."""
    left, top, right, bottom = across.letters.T
    reach = letter_height(across) / 2
    touch = (left < box[2] + reach) & (right > box[0] - reach) & (top < box[3]) & (bottom > box[1])
    return bool(np.count_nonzero(touch) > 0.3 * (box[3] - box[1]) / (box[2] - box[0]) + 1)


def _is_in_line(line: Box, box: Box) -> bool:
    thickness = line[2] - line[0]
    gap = max(line[1], box[1]) - min(line[3], box[3])
    return min(line[2], box[2]) - max(line[0], box[0]) > 0.5 * thickness and gap < 3 * thickness


def _is_next(one: Box, other: Box) -> bool:
    thin, thick = sorted(box[2] - box[0] for box in (one, other))
    gap = max(one[0], other[0]) - min(one[2], other[2])
    return gap < thick < 1.6 * thin and max(one[1], other[1]) < min(one[3], other[3])


def _read(page: Image.Image, box: Box, turn: int, language: str) -> list[Word]:
    # Room for accents, and for the punctuation and short words that are in no row.
    thickness = box[2] - box[0]
    across, along = thickness // 5, 2 * thickness
    left, top = max(box[0] - across, 0), max(box[1] - along, 0)
    right, bottom = min(box[2] + across, page.width), min(box[3] + along, page.height)
    scale = _LINE_PIXELS / thickness
    level = ImageOps.scale(turned_back(page.crop((left, top, right, bottom)), turn), scale)
    words = read_line(ImageOps.expand(level, _BORDER, "white"), language)
    for word in words:
        x0, y0, x1, y1 = (round((edge - _BORDER) / scale) for edge in word.box)
        word.size = round(word.size / scale)
        if turn == 90:
            word.box = right - y1, top + x0, right - y0, top + x1
        else:
            word.box = left + y0, bottom - x1, left + y1, bottom - x0
    # What lies beyond the row's ends may be a piece of something else.
    return [
        word
        for word in words
        if word.confidence >= _LEGIBLE or (word.box[1] < box[3] and word.box[3] > box[1])
    ]
