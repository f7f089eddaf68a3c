"""The fonts of a document that repair has had to look at."""

import ctypes
import re
from typing import Any

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as api

# Left, bottom, right and top in ems, from the pen on the baseline.
Box = tuple[float, float, float, float]
SAME_BOX = 0.0007
_MOST_GLYPHS, _BLOCK, _MOST_ALIKE = 4096, 512, 12
_SYMBOLS = re.compile(
    rb"math|symbol|dings|dingbat|awesome|icons|marvosym|wasy|stmary|bbold|dsrom|esint|mt-?extra"
    rb"|^(?:\w{6}\+)?(?:cm(?:ex|b?sy|mi)|ms[ab]m|eu[fsrex]{1,2}[mb]?\d|rsfs|lasy|l(?:ine|circle)w?\d"
    rb"|xy[a-z]+-?\w*\d|r?(?:n|new)?[tp]xb?(?:sy|ex|mi)|mt2?(?:sy|ex|mi))",
    re.IGNORECASE,
)


class Font:
    def __init__(self, pdf: pdfium.PdfDocument, handle: Any) -> None:
        self.pdf, self.handle = pdf, handle
        # A text object on no page, to draw single glyphs with. It also keeps the font alive
        # between pages, so that its address goes on naming it. The document closes it.
        raw = api.FPDFPageObj_CreateTextObj(pdf.raw, handle, 1)
        self.pen = pdfium.PdfObject(raw, pdf=pdf, tracked=True)
        pdf._add_kid(self.pen)
        name = ctypes.create_string_buffer(256)
        api.FPDFFont_GetBaseFontName(handle, name, len(name))
        self.is_symbols = bool(_SYMBOLS.search(name.value))
        # Ems to a unit of the stated size, which for a bitmap font may be that of a pixel.
        self.scale: float | None = None
        self._advances: dict[int, float] = {}
        self._boxes = np.zeros((0, 4))

    def write(self, glyphs: list[int] | str, size: float = 1, mirrored: bool = False) -> Box:
        """Put glyphs, by number or by what they claim to be, on the pen. Return their box."""
        pen, scale = self.pen.raw, size / (self.scale or 1)
        if isinstance(glyphs, str):
            api.FPDFText_SetText(pen, (ctypes.c_ushort * 2)(ord(glyphs)))
        else:
            api.FPDFText_SetCharcodes(pen, (ctypes.c_uint32 * len(glyphs))(*glyphs), len(glyphs))
        api.FPDFPageObj_SetMatrix(pen, api.FS_MATRIX(scale, 0, 0, -scale if mirrored else scale))
        sides = [ctypes.c_float() for _ in range(4)]
        api.FPDFPageObj_GetBounds(pen, *sides)
        left, bottom, right, top = (side.value / size for side in sides)
        return left, bottom, right, top

    def advance(self, number: int) -> float:
        """How far a glyph moves the pen, in ems. PDFium tells that only by Unicode."""
        if number not in self._advances:
            self._advances[number] = self.write([number, number])[2] - self.write([number])[2]
        return self._advances[number]

    def numbers_with_box(self, box: Box) -> list[int]:
        """Looks no further than it must, as a font does not tell how many glyphs it has."""
        while True:
            same = (abs(self._boxes - box).max(axis=1) < SAME_BOX).nonzero()[0].tolist()
            known = len(self._boxes)
            if same or known >= _MOST_GLYPHS:
                return same[:_MOST_ALIKE]
            more = [self.write([number]) for number in range(known, known + _BLOCK)]
            self._boxes = np.vstack([self._boxes, more])


class Fonts:
    def __init__(self, pdf: pdfium.PdfDocument) -> None:
        self._pdf = pdf
        self._by_address: dict[bytes, Font] = {}

    def get(self, handle: Any) -> Font:
        address = bytes(handle)
        if address not in self._by_address:
            self._by_address[address] = Font(self._pdf, handle)
        return self._by_address[address]
