"""Pages of lines for tests, in a type whose letters are half an em wide."""

import random
import textwrap

from textspur.readers.pdf.layout import lay_out
from textspur.readers.pdf.page import Line, Page

WORDS = (
    "river bed gauge water stone bank flood level meadow bridge current gravel the of in".split()
)


def line(text, y, left=50, size=10, right=None, bold=False):
    right = right or left + len(text) * size / 2
    return Line(text, left, y - 0.8 * size, right, y + 0.2 * size, size, bold)


def justified(text, y, left=50, width=400, size=10, runs_on=False):
    rows = textwrap.wrap(text, int(width * 2 / size))
    full = len(rows) - (not runs_on)
    return [
        line(row, y + 1.2 * size * n, left, size, left + width if n < full else None)
        for n, row in enumerate(rows)
    ]


def words(seed, count=60):
    return " ".join(random.Random(seed).choices(WORDS, k=count))


def prose(seed, count=60):
    return words(seed, count).capitalize() + "."


def page(*lines):
    return Page(500, 800, list(lines))


def parts(*pages):
    layout = lay_out(list(pages))
    return [(str(p.role), layout.text[p.start : p.end]) for p in layout.paragraphs]


def texts(*pages):
    return [text for _, text in parts(*pages)]
