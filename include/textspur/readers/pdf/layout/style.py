"""How a document sets its body text. Everything else is recognised by differing from it."""

from collections import Counter
from itertools import pairwise
from statistics import median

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
    lines = [line for page in pages[:: len(pages) // _SAMPLE_PAGES or 1] for line in page.lines]
    prose = [line for line in lines if len(line.text) > _PROSE_LENGTH] or lines
    if not prose:
        return Style(10, 1.2, False, 0)
    size = Counter([line.size for line in prose]).most_common(1)[0][0]
    body = [line for line in prose if abs(line.size - size) <= 0.04 * size]
    size = max(size, 1)
    steps = sorted(
        step for a, b in pairwise(body) if 0.9 < (step := (b.bottom - a.bottom) / size) < 2.8
    )
    widths = sorted([line.right - line.left for line in body])
    return Style(
        size=size,
        # The upper steps include the gaps between paragraphs.
        pitch=median(steps[: len(steps) * 3 // 4 + 1]) if steps else 1.2,
        bold=sum([line.bold for line in body]) > len(body) / 2,
        measure=widths[len(widths) * 3 // 4],
    )
