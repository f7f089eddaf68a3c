"""Read a TIFF, PNG or JPEG: its metadata, and as its text what OCR has read of it."""

from collections.abc import Mapping

from textspur.document import Document
from textspur.readers.content import Content
from textspur.readers.formats import image_format
from textspur.readers.pdf.layout import lay_out
from textspur.readers.pdf.page import Page
from textspur.readers.pdf.pages import Content as Pages
from textspur.readers.pdf.pages import finish_pages
from textspur.readers.pdf.reader import document_of
from textspur.readers.scan.images import count_pages, decoding, open_image, page_image
from textspur.readers.scan.looking import count_letters
from textspur.readers.scan.metadata import read_metadata
from textspur.scan import Scan
from textspur.settings import Limits


def read_image(content: Content) -> Document:
    data = content.data
    pages = read_pages(data, content.limits, content.scans)
    layout = lay_out(pages.pages)
    with decoding():
        metadata = read_metadata(open_image(data))
    return document_of(image_format(data) or "", pages, layout, metadata, [])


def read_pages(data: bytes, limits: Limits, scans: Mapping[int, Scan]) -> Pages:
    count = count_pages(data, limits)
    pages = Pages(pages=[Page(0, 0, []) for _ in range(count)], scanned=list(range(count)))
    # A longer file is a scan, and decoding it would take a part of the time of its OCR.
    if count == 1 and not scans and not count_letters(page_image(data, 0, limits)).in_rows:
        pages.scanned = []
    finish_pages(pages, limits, scans)
    return pages
