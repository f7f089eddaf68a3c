"""Spans of the text of a PDF or a scan back to rectangles on its pages.

Nothing is stored for this: the file is read again, which gives the same text.
"""

import math
import unicodedata
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher
from itertools import accumulate
from typing import Any, NamedTuple

from textspur.readers.pdf import bulk
from textspur.readers.pdf.characters import LINE_END_HYPHEN, read_characters
from textspur.readers.pdf.file import PdfFile
from textspur.readers.pdf.frame import Frame
from textspur.readers.pdf.layout import lay_out
from textspur.readers.pdf.opened import OpenPage
from textspur.readers.pdf.page import Line, Page
from textspur.readers.pdf.pages import read_content
from textspur.readers.scan.pages import Glyph, glyphs_of
from textspur.readers.scan.reader import read_pages
from textspur.scan import Scan
from textspur.settings import Limits

_LOOSE_ACCENTS = "`´¨ˆˇ˘˙˚˛˜˝¯¸"
_LETTER_WIDTH = 0.55
_LONGEST_ALIGNED = 2000

Box = tuple[float, float, float, float]


class Rectangle(NamedTuple):
    """In points from the top left of the page as it is displayed. Pages count from 1."""

    page: int
    left: float
    top: float
    right: float
    bottom: float


class Highlighter:
    """Reads the file once. After that, a span costs only its own pages."""

    def __init__(
        self, file: PdfFile | bytes, limits: Limits, scans: Mapping[int, Scan] | None = None
    ) -> None:
        """Bytes are an image file. `limits` and `scans` are those that it was read with."""
        self._file, self._scans = file, scans or {}
        if isinstance(file, bytes):
            self._pages = read_pages(file, limits, self._scans).pages
        else:
            self._pages = read_content(file, limits, self._scans).pages
        layout = lay_out(self._pages)
        self._lines = [(block.page, line) for block in layout.blocks for line in block.lines]
        self._starts = list(accumulate(map(len, layout.pieces), initial=0))
        self._length = len(layout.text)
        self._glyphs: dict[int, list[Glyph]] = {}

    def rectangles(self, start: int, end: int) -> list[Rectangle]:
        """One for each line that this span of `Document.text` touches."""
        if not 0 <= start <= end <= self._length:
            raise ValueError(f"The span {start} to {end} is outside the text.")
        starts, marks = self._starts, []
        for index in range(bisect_right(starts, start) - 1, bisect_right(starts, end - 1)):
            page, line = self._lines[index]
            first, last = max(start - starts[index], 0), end - starts[index]
            if end > starts[index + 1]:
                last = len(line.text)  # with the hyphen that the text has dropped
            if not line.text[first:last].strip():
                continue
            if page not in self._glyphs:
                self._glyphs = {page: self._read_glyphs(page)}
            box = _part(line, first, last, self._glyphs[page][line.start : line.end])
            if line.upright and not self._pages[page].is_scan:
                box = box[0], line.top, box[2], line.bottom
            marks.append(Rectangle(page + 1, *_displayed(box, self._pages[page])))
        return marks

    def _read_glyphs(self, page: int) -> list[Glyph]:
        if self._pages[page].is_scan:
            return glyphs_of(self._scans[page])
        with OpenPage(self._file, page) as opened:
            return _glyphs(opened, self._pages[page].turn)


def _glyphs(page: OpenPage, turn: int) -> list[Glyph]:
    text = read_characters(page).replace(LINE_END_HYPHEN, "-")
    frame = Frame(page, (turn // 90 - page.quarter_turns) % 4)
    corners = bulk.table("FPDFText_GetLooseCharBox", range(len(text)), page.characters)
    boxes: list[Any] = frame.boxes(corners.reshape(-1, 2, 2))
    return [(letter, tuple(box)) for letter, box in zip(text, boxes, strict=True)]


def _part(line: Line, first: int, last: int, glyphs: list[Glyph]) -> Box:
    """The box of line.text[first:last]."""
    return _union([box for box in _letter_boxes(line, glyphs)[first:last] if box])


def _letter_boxes(line: Line, glyphs: list[Glyph]) -> list[Box | None]:
    """A box for each character of the line but its spaces.

    Repair has changed the text, so it is aligned with the file's characters. A letter with no
    match, such as a drawn one, gets the room between its neighbours.
    """
    printed = [part for glyph in glyphs for part in _parts(*glyph)]
    places = [place for place, letter in enumerate(line.text) if letter != " "]
    wanted = [line.text[place] for place in places]
    if any(letter in _LOOSE_ACCENTS for letter, _ in glyphs):
        wanted = [unicodedata.normalize("NFD", letter)[0] for letter in wanted]
    letters = [letter for letter, _ in printed]
    steps: Sequence[tuple[str, int, int, int, int]] = [("", 0, len(wanted), 0, len(letters))]
    # Aligning is quadratic, and a line of that length is not meant to be read.
    if wanted != letters and len(wanted) + len(letters) < _LONGEST_ALIGNED:
        steps = SequenceMatcher(None, wanted, letters, autojunk=False).get_opcodes()
    boxes: list[Box | None] = [None] * len(line.text)
    for _, start, end, low, high in steps:
        if end - start == high - low:
            shares = [box for _, box in printed[low:high]]
        elif high > low or not printed:
            covered = [box for _, box in printed[low:high]]
            shares = _shares(_union(covered or [_box(line)]), end - start)
        else:
            left = printed[low - 1][1][2] if low else -math.inf
            right = printed[high][1][0] if high < len(printed) else math.inf
            shares = _shares(_gap(line, places[start:end], left, right), end - start)
        for place, box in zip(places[start:end], shares, strict=True):
            boxes[place] = box
    return boxes


def _gap(line: Line, places: list[int], left: float, right: float) -> Box:
    """Where drawn letters stand between two characters: close to the rest of their word."""
    width = min(max(right - left, 0), _LETTER_WIDTH * line.size * len(places))
    opens = places[0] == 0 or line.text[places[0] - 1] == " "
    closes = line.text[places[-1] + 1 : places[-1] + 2] in ("", " ")
    if math.isinf(left) or (opens and not closes):
        left = right - width
    elif math.isinf(right) or (closes and not opens):
        right = left + width
    return min(left, right), line.top, max(left, right), line.bottom


def _box(line: Line) -> Box:
    return line.left, line.top, line.right, line.bottom


def _union(boxes: list[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def _parts(letter: str, box: Box) -> list[Glyph]:
    """A ligature's letters, or none for a space or a loose accent."""
    if letter in " \r\n" or letter in _LOOSE_ACCENTS or unicodedata.combining(letter):
        return []
    letters = unicodedata.normalize("NFKC", letter) if "ﬀ" <= letter <= "ﬆ" else letter
    return list(zip(letters, _shares(box, len(letters)), strict=True))


def _shares(box: Box, count: int) -> list[Box]:
    left, top, right, bottom = box
    step = (right - left) / max(count, 1)
    return [(left + step * n, top, left + step * (n + 1), bottom) for n in range(count)]


def _displayed(box: Box, page: Page) -> Box:
    (left, top, right, bottom), width, height = box, page.width, page.height
    for _ in range(page.turn // 90):
        left, top, right, bottom = height - bottom, left, height - top, right
        width, height = height, width
    return left, top, right, bottom
