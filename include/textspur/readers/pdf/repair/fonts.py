"""The fonts of a document that repair has had to look at."""

import ctypes
import re
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as api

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


class Fonts:
    def __init__(self, pdf: pdfium.PdfDocument) -> None:
        self._pdf = pdf
        self._by_address: dict[bytes, Font] = {}

    def get(self, handle: Any) -> Font:
        address = bytes(handle)
        if address not in self._by_address:
            self._by_address[address] = Font(self._pdf, handle)
        return self._by_address[address]
