"""A page under repair: its characters, where they are printed, and the changes so far."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable
from ctypes import c_double, c_float
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pypdfium2.raw as api
from numpy.typing import NDArray

from textspur.readers.pdf import bulk
from textspur.readers.pdf.characters import LINE_END_HYPHEN
from textspur.readers.pdf.opened import OpenPage
from textspur.readers.pdf.repair import kinds
from textspur.readers.pdf.repair.fonts import Font, Fonts
from textspur.readers.pdf.repair.standins import StandIns

# In ems: kerning stays below this, and the tightest space between words above it.
WORD_GAP = 0.125
_ASCENDER, _MOST_BLANKS = 0.7, 24


class Place(NamedTuple):
    """In points, on axes that are turned with the text."""

    left: float
    bottom: float
    right: float
    top: float
    # Where the pen starts and stops.
    start: float
    end: float
    baseline: float
    em: float
    # The direction of writing, as a unit vector.
    turn: complex
    mirrored: bool
    # Of the glyphs, in width over height. Justified lines may be stretched a little.
    stretch: float

    @property
    def middle(self) -> float:
        return (self.left + self.right) / 2


class Draft:
    def __init__(
        self,
        page: OpenPage,
        text: str,
        fonts: Fonts,
        stand_ins: StandIns,
    ) -> None:
        self.page, self.handle, self.text, self.stand_ins = page, page.characters, text, stand_ins
        self.codes = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)
        self.kinds = kinds.classify(self.codes)
        self.edits: dict[int, str] = {}
        self.unmapped: set[int] = set()
        self._fonts = fonts
        self._places: dict[int, Place] = {}

    def __getitem__(self, index: int) -> str:
        return self.edits.get(index, self.text[index])

    def result(self) -> str:
        if not self.edits:
            return self.text
        characters = list(self.text)
        for index, edit in self.edits.items():
            characters[index] = self.stand_ins.code(edit)
        return "".join(characters)

    def find(self, pattern: re.Pattern[bytes]) -> list[int]:
        """Where a pattern over the characters' kinds starts."""
        return [found.start() for found in pattern.finditer(self.kinds)]

    def font(self, index: int) -> Font | None:
        """None for a character that PDFium has made up."""
        handle = api.FPDFTextObj_GetFont(api.FPDFText_GetTextObject(self.handle, index))
        return self._fonts.get(handle) if handle else None

    def is_made_up(self, index: int) -> bool:
        return bool(api.FPDFText_IsGenerated(self.handle, index))

    def by_font(self, indices: Iterable[int]) -> dict[Font, list[int]]:
        """Leaves out the characters that PDFium has made up."""
        if not (indices := list(indices)):
            return {}
        objects = bulk.each("FPDFText_GetTextObject", indices, self.handle)
        made_up = bulk.each("FPDFText_IsGenerated", indices, self.handle)
        handles = bulk.each("FPDFTextObj_GetFont", objects)
        addresses = list(map(bytes, handles))
        groups = defaultdict(list)
        for index, address, skip in zip(indices, addresses, made_up, strict=True):
            if not skip:
                groups[address].append(index)
        fonts = dict(zip(addresses, handles, strict=True))
        return {self._fonts.get(fonts[at]): group for at, group in groups.items() if fonts[at]}

    @cached_property
    def members(self) -> dict[Font, list[int]]:
        return self.by_font(range(len(self.text)))

    def place(self, index: int) -> Place:
        if index not in self._places:
            self._places[index] = self._measure(index)
        return self._places[index]

    def neighbour(self, index: int, step: int) -> int | None:
        """The nearest character that is printed, before (-1) or after (1)."""
        stop = min(max(index + step * _MOST_BLANKS, -1), len(self.text))
        return next((at for at in range(index + step, stop, step) if self[at].strip()), None)

    def printed(self) -> NDArray[np.intp]:
        """The indices of all characters that are not blank by now."""
        shown = self.codes > ord(" ")
        shown[list(self.edits)] = [bool(edit.strip()) for edit in self.edits.values()]
        return shown.nonzero()[0]

    def rejoin(self, before: int | None, after: int | None) -> None:
        """Let the gap on the page decide on the white space between two printed characters."""
        if before is None or after is None:
            return
        first, second = self.place(before), self.place(after)
        gap = (second.start - first.end) / first.em
        between = range(before + 1, after)
        if abs(second.baseline - first.baseline) > 0.35 * first.em or not -0.5 < gap < 3:
            return
        if self[before] == LINE_END_HYPHEN:
            return
        self.edits.update(dict.fromkeys(between, ""))
        if gap > WORD_GAP and between:
            self.edits[between[0]] = " "
        elif gap > WORD_GAP and not self[before].endswith(" "):
            self.edits[before] = self[before] + " "

    def _measure(self, index: int) -> Place:
        matrix, loose = api.FS_MATRIX(), api.FS_RECTF()
        x, y, left, right, bottom, top = (c_double() for _ in range(6))
        api.FPDFText_GetMatrix(self.handle, index, matrix)
        api.FPDFText_GetCharOrigin(self.handle, index, x, y)
        api.FPDFText_GetCharBox(self.handle, index, left, right, bottom, top)
        api.FPDFText_GetLooseCharBox(self.handle, index, loose)
        along = complex(matrix.a, matrix.b) or 1
        turn = along / abs(along)
        origin = complex(x.value, y.value) / turn
        low, high = complex(left.value, bottom.value) / turn, complex(right.value, top.value) / turn
        x0, x1 = sorted((low.real, high.real))
        y0, y1 = sorted((low.imag, high.imag))
        corners = complex(loose.left, loose.bottom), complex(loose.right, loose.top)
        end = max((corner / turn).real for corner in corners)
        size, rise = (
            api.FPDFText_GetFontSize(self.handle, index),
            (complex(matrix.c, matrix.d) / turn).imag,
        )
        em, stretch = abs(size * rise), abs(along) / (abs(rise) or 1)
        em = self._true_em(index, em) if em < 2 else em
        if index in self.unmapped and (font := self.font(index)):
            end = origin.real + font.advance(ord(self.text[index])) * em * stretch
        # PDFium's loose box ends with the pen, unless the ink hangs over.
        elif end < x1 + 0.01 and not self._is_in_ligature(index, x.value):
            width = c_float()
            handle = api.FPDFTextObj_GetFont(api.FPDFText_GetTextObject(self.handle, index))
            api.FPDFFont_GetGlyphWidth(handle, ord(self.text[index]), size, width)
            end = min(end, origin.real + width.value * abs(along)) if width.value > 0 else end
        return Place(x0, y0, x1, y1, origin.real, end, origin.imag, em, turn, rise < 0, stretch)

    def _is_in_ligature(self, index: int, x: float) -> bool:
        """The letters of a ligature share one place."""
        previous = c_double(math.nan)
        if index and not self.text[index - 1].isspace():
            api.FPDFText_GetCharOrigin(self.handle, index - 1, previous, c_double())
        return previous.value == x

    def _true_em(self, index: int, stated: float) -> float:
        """A bitmap font may state the size of a pixel. Its tall letters tell that of its type."""
        font = self.font(index)
        if not (font and font in self.members and stated > 0):
            return 1
        if font.scale is None:
            tops = bulk.table("FPDFText_GetCharBox", self.members[font], self.handle)[:, 3]
            baselines = bulk.table("FPDFText_GetCharOrigin", self.members[font], self.handle)[:, 1]
            font.scale = float(np.quantile(tops - baselines, 0.9)) / _ASCENDER / stated
        return stated * font.scale if math.isfinite(font.scale) and font.scale > 0 else 1
