"""Words as printed: ligatures, loose accents, and glyphs with no Unicode or no character."""

import pypdfium2 as pdfium

from textspur.readers.pdf.page import Page


class Repair:
    """Repairs one document: `mend` each page's text, then `finish` the lines made from it."""

    def __init__(self, pdf: pdfium.PdfDocument) -> None:
        self._pdf = pdf

    def mend(self, page: pdfium.PdfPage, text_page: pdfium.PdfTextPage, text: str) -> str:
        """`text` has one code point for each of PDFium's characters, and so has the result."""
        return text

    def finish(self, pages: list[Page]) -> None:
        """Replace the stand-ins that `mend` left by letters, or by U+FFFD."""
