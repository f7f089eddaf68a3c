"""How a document sets its body text. Everything else is recognised by differing from it."""

from collections import Counter
from itertools import pairwise
from statistics import median_low

from msgspec import Struct

from textspur.readers.pdf.page import Page

_SAMPLE_PAGES = 12
_PROSE_LENGTH = 25


class Style(Struct, frozen=True):
    size: float
    # From one line to the next, as a multiple of the type size.
    pitch: float
    bold: bool
    # The width of a full line.
    measure: float


def body_style(pages: list[Page]) -> Style:
    pages = [page for page in pages if page.lines]
    # Bibliography and appendices, at the end, are often set smaller.
    pages = pages[: max(_SAMPLE_PAGES, len(pages) * 3 // 4)]
    lines = [
        line
        for page in pages[:: len(pages) // _SAMPLE_PAGES or 1]
        # Column by column and downwards, roughly, whatever order the file has.
        for line in sorted(page.lines, key=lambda line: (line.left // 150, line.bottom))
    ]
    prose = [line for line in lines if len(line.text) > _PROSE_LENGTH] or lines
    if not prose:
        return Style(10, 1.2, False, 0)
    size = Counter([line.size for line in prose]).most_common(1)[0][0]
    body = [line for line in prose if abs(line.size - size) <= 0.04 * size]
    size = max(size, 1)
    # A line that starts in lower case goes on with a paragraph, so no extra space is above it.
    pairs = [(a, b) for a, b in pairwise(body) if b.text[0].islower()] or pairwise(body)
    steps = [step for a, b in pairs if 0.9 < (step := (b.bottom - a.bottom) / size) < 2.8]
    widths = sorted([line.right - line.left for line in body])
    return Style(
        size=size,
        pitch=median_low(steps) if steps else 1.2,
        bold=sum([line.bold for line in body]) > len(body) / 2,
        measure=widths[len(widths) * 3 // 4],
    )
