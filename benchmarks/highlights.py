"""Highlight random words of real PDFs, and let PDFium read back what lies in the rectangles.

Only words in ASCII letters are drawn, since PDFium does not repair the others.
"""

import argparse
import random
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

import pypdfium2 as pdfium

from textspur.readers import read
from textspur.readers.pdf.file import PdfFile
from textspur.readers.pdf.highlight import Highlighter, Rectangle
from textspur.settings import Limits

_WORDS_A_FILE = 60
# PDFium converts from whole pixels, so there are many to a point.
_PIXELS = 100
# PDFium also gives the letters that only touch a rectangle.
_MARGIN = 0.5


def read_back(pdf: pdfium.PdfDocument, mark: Rectangle) -> str:
    page = pdf[mark.page - 1]
    width, height = (round(_PIXELS * side) for side in page.get_size())
    to_page = pdfium.PdfPosConv(page, (0, 0, width, height, 0)).to_page
    corners = (
        (mark.left + _MARGIN, mark.top + _MARGIN),
        (mark.right - _MARGIN, mark.bottom - _MARGIN),
    )
    xs, ys = zip(
        *(to_page(round(_PIXELS * x), round(_PIXELS * y)) for x, y in corners), strict=True
    )
    return page.get_textpage().get_text_bounded(min(xs), min(ys), max(xs), max(ys))


def misses(path: Path) -> Iterator[tuple[str, str]]:
    """Each word that is not what its rectangles hold, with what they do hold."""
    data = path.read_bytes()
    words = list(re.finditer(r"\b[A-Za-z]{4,}\b", read(data, Limits()).text))
    with PdfFile(data) as file, pdfium.PdfDocument(data) as pdf:
        highlighter = Highlighter(file, Limits())
        for word in random.Random(0).choices(words, k=_WORDS_A_FILE):
            found = "".join(read_back(pdf, mark) for mark in highlighter.rectangles(*word.span()))
            if "".join(filter(str.isalpha, unicodedata.normalize("NFKC", found))) != word[0]:
                yield word[0], found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("theses", type=Path, help="folder of PDFs")
    paths, wrong = sorted(parser.parse_args().theses.glob("*.pdf")), 0
    for path in paths:
        for word, found in misses(path):
            wrong += 1
            print(f"{path.name}: {found!r} for {word!r}")
    total = _WORDS_A_FILE * len(paths)
    print(f"{total - wrong:,} of {total:,} right")


if __name__ == "__main__":
    main()
