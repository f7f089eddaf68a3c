"""An open page and its characters, as PDFium's raw handles.

pypdfium2's own classes register finalizers for every page, which a `with` does not need.
"""

from contextlib import suppress
from typing import Any, Self

import pypdfium2 as pdfium
import pypdfium2.raw as api

# Left, bottom, right and top in the page's own space.
Box = tuple[float, float, float, float]


class OpenPage:
    """Use it as a context manager, within that of its document."""

    def __init__(self, pdf: pdfium.PdfDocument, index: int) -> None:
        self.pdf, self.raw = pdf, api.FPDF_LoadPage(pdf.raw, index)
        if not self.raw:
            raise pdfium.PdfiumError("The page does not load.")
        self._forms: Any = None
        self.characters = api.FPDFText_LoadPage(self.raw)
        box = api.FS_RECTF()
        api.FPDF_GetPageBoundingBox(self.raw, box)
        self.box: Box = box.left, box.bottom, box.right, box.top
        # Clockwise, as it is displayed.
        self.quarter_turns: int = api.FPDFPage_GetRotation(self.raw)

    def forms(self) -> Any:
        """The handle of the document's form, or None. Only a page that asks pays for it."""
        if not self._forms:
            with suppress(pdfium.PdfiumError):
                self.pdf.init_forms()
            if self.pdf.formenv:
                self._forms = self.pdf.formenv.raw
                api.FORM_OnAfterLoadPage(self.raw, self._forms)
        return self._forms

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        api.FPDFText_ClosePage(self.characters)
        if self._forms:
            api.FORM_OnBeforeClosePage(self.raw, self._forms)
        api.FPDF_ClosePage(self.raw)
