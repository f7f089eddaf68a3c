"""Read a PDF."""

import pypdfium2 as pdfium

from textspur.document import Document
from textspur.outcome import Reason, Refusal
from textspur.readers.pdf.layout import lay_out
from textspur.readers.pdf.lines import read_page
from textspur.settings import Limits


def read_pdf(data: bytes, limits: Limits) -> Document:
    try:
        pdf = pdfium.PdfDocument(data)
    except pdfium.PdfiumError as error:
        locked = error.err_code == pdfium.raw.FPDF_ERR_PASSWORD
        raise Refusal(Reason.ENCRYPTED if locked else Reason.DAMAGED) from None
    with pdf:
        if len(pdf) > limits.pages:
            raise Refusal(Reason.TOO_LARGE, f"{len(pdf)} pages; limits.pages is {limits.pages}.")
        layout = lay_out([read_page(page) for page in pdf])
    return Document(
        format="pdf", text=layout.text, paragraphs=layout.paragraphs, page_starts=layout.page_starts
    )
