"""Scans as a PDF that can be searched and copied from."""

from collections.abc import Iterable

from textspur.readers.formats import image_format
from textspur.readers.scan.pdf.sheets import Sheets
from textspur.scan import Scan


def searchable_pdf(pages: Iterable[tuple[bytes, int, Scan | None]], title: str = "") -> bytes:
    """Each page is a file, the page's index in it, and what OCR read there. Raises `Refusal`.

    A page with a scan is set upright and gets its words as invisible text. Others stay as they are.
    """
    sheets = Sheets(title)
    borrowed = {}
    for at, (data, index, scan) in enumerate(pages):
        readable = scan if scan and scan.blocks else None
        if image_format(data):
            sheets.add_image(data, index, readable)
        else:
            borrowed[at] = data, index, readable
            sheets.add_empty()
    if not borrowed:
        return sheets.finish()
    from textspur.readers.scan.pdf.borrowing import with_pdf_pages

    return with_pdf_pages(sheets, borrowed)
