"""Read a PDF."""

import pypdfium2 as pdfium

from textspur.document import Document
from textspur.outcome import Reason, Refusal
from textspur.readers.cleaning import clean
from textspur.readers.pdf.characters import LINE_END_HYPHEN, read_characters
from textspur.readers.pdf.layout import lay_out
from textspur.readers.pdf.lines import read_lines
from textspur.readers.pdf.objects import list_objects
from textspur.readers.pdf.page import Page
from textspur.readers.pdf.repair import Repair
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
        layout = lay_out(read_pages(pdf, limits))
    return Document(
        format="pdf", text=layout.text, paragraphs=layout.paragraphs, page_starts=layout.page_starts
    )


def read_pages(pdf: pdfium.PdfDocument, limits: Limits) -> list[Page]:
    repair, pages = Repair(pdf), []
    for page in pdf:
        text_page = page.get_textpage()
        text = repair.mend(page, text_page, read_characters(text_page), list_objects(page))
        pages.append(read_lines(page, text_page, text))
        page.close()
    repair.finish(pages)
    for done in pages:
        for line in done.lines:
            line.text = " ".join(clean(line.text.replace(LINE_END_HYPHEN, "-")).split())
        done.lines = [line for line in done.lines if line.text]
    return pages
