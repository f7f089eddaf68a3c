"""What PDFium says of a few characters of each line: its ends, and three for its type."""

import re
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from textspur.readers.pdf import bulk
from textspur.readers.pdf.characters import BLANK, Span

_ASCENDER_EMS = 0.69
_LEAST_POINTS = 2
# Stem widths in font descriptors are mostly made up, so only the name tells.
_BOLD = re.compile(
    rb"bold|black|heavy|demi|-medi(?!um)|[-,]bd|^(?:\w{6}\+)?"
    rb"(?:(?:cm|cs|pl|ec|sf)(?:ss)?(?:bx|b\d|sx|rb|bi|xc)|lin(?:libertine|biolinum)[ot]?[bz])",
    re.IGNORECASE,
)


class Samples:
    """Two of the three outvote a footnote mark or a bold word."""

    def __init__(self, handle: Any, text: str, spans: list[Span]) -> None:
        self._handle = handle
        indices: list[int] = []
        self._indices, outer = indices, []
        for start, end in spans:
            last, fifth = end - 1, (end - start) // 5
            outer += [start, last]
            for index in (start + fifth, (start + end) // 2, last - fifth):
                while text[index] in BLANK:
                    index += 1
                indices.append(index)
        # Left, top, right and bottom of the first and the last character, in the page's own space.
        self.edges = bulk.table("FPDFText_GetLooseCharBox", outer, handle)
        matrices = bulk.table("FPDFText_GetMatrix", indices, handle)
        # Three points on each baseline.
        self.origins = matrices[:, 4:]
        a, b, c, d = matrices[:, 0], matrices[:, 1], matrices[:, 2], matrices[:, 3]
        nominal = np.fromiter(bulk.each("FPDFText_GetFontSize", indices, handle), float, len(a))
        sizes = np.abs(nominal * (a * d - b * c)) / (np.hypot(a, b) + 1e-9)
        if np.count_nonzero(sizes < _LEAST_POINTS):
            self._measure_bitmap_fonts(len(text), sizes)
        self.sizes = np.rint(middle(sizes) * 100) / 100
        # Clockwise quarter turns of most of the text, and the lines that run that way.
        across, up = a[1::3], b[1::3]
        self.turn = 0
        self.upright: NDArray[np.bool_] = across > abs(up)
        if np.count_nonzero(self.upright) < len(spans):
            angles = np.arctan2(up, across)
            turns = (angles * (-2 / np.pi)).round().astype(int) & 3
            self.turn = int(np.bincount(turns, [end - start for start, end in spans]).argmax())
            self.upright = turns == self.turn

    def bold(self) -> list[bool]:
        bold = list(map(_is_bold, bulk.font_names(self._handle, self._indices[1::3])))
        for line in [line for line, heavy in enumerate(bold) if heavy]:
            outer = self._indices[3 * line : 3 * line + 3 : 2]
            bold[line] = any(map(_is_bold, bulk.font_names(self._handle, outer)))
        return bold

    def _measure_bitmap_fonts(self, count: int, sizes: NDArray[np.float64]) -> None:
        """A Type 3 font may state the size of a pixel. Its tall letters tell that of its type."""
        objects = bulk.each("FPDFText_GetTextObject", range(count), self._handle)
        fonts = np.frombuffer(b"".join(bulk.each("FPDFTextObj_GetFont", objects)), np.uintp)
        boxes = bulk.table("FPDFText_GetCharBox", range(count), self._handle)
        _, _, bottoms, tops = boxes.T
        heights, sampled, small = tops - bottoms, fonts[self._indices], sizes < _LEAST_POINTS
        for font in np.unique(sampled[small & (sampled > 0)]):
            tall = np.quantile(heights[fonts == font], 0.85)
            sizes[small & (sampled == font)] = max(tall / _ASCENDER_EMS, _LEAST_POINTS)
        sizes.clip(_LEAST_POINTS, out=sizes)


def middle(triples: NDArray[np.float64]) -> NDArray[np.float64]:
    a, b, c = triples[::3], triples[1::3], triples[2::3]
    low, high = np.minimum(a, b), np.maximum(a, b)
    capped = np.minimum(high, c)
    return np.maximum(low, capped)


@lru_cache(maxsize=1024)
def _is_bold(font_name: bytes) -> bool:
    return bool(_BOLD.search(font_name))
