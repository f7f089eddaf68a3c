"""Lines of a page, from PDFium."""

import pypdfium2 as pdfium

from textspur.readers.pdf.page import Line, Page


def read_page(page: pdfium.PdfPage) -> Page:
    width, height = page.get_size()
    text_page = page.get_textpage()
    lines, index = [], 0
    for text in text_page.get_text_range().replace("\ufffe", "-\n").split("\n"):
        count = text_page.count_rects(index, len(text))
        if text.strip() and count:
            lefts, bottoms, rights, tops = zip(*map(text_page.get_rect, range(count)), strict=True)
            top, bottom = height - max(tops), height - min(bottoms)
            lines.append(Line(text.strip(), min(lefts), top, max(rights), bottom, bottom - top))
        index += len(text) + text.endswith("\r")
    return Page(width, height, lines)
