"""Cut a column into blocks: paragraphs, or the part of one that stands in this column."""

import re

from msgspec import Struct

from textspur.document import Role
from textspur.readers.pdf.layout.hyphens import HYPHENS
from textspur.readers.pdf.layout.style import Style
from textspur.readers.pdf.page import Line

_SENTENCE_END = re.compile(r"[.!?:…][\"'”“’»«)\]]{0,2} ?\d{0,3}\Z")
LIST_ITEM = re.compile(
    r"[•◦▪▫■□●○‣∙·∗*➢►✓\ue000-\uf8ff]|[-–—] |\[[^\] ]{1,20}\] |\(?(?:\d{1,3}|[a-z]|[ivx]{2,4})[.)] "
)
PAGE_NUMBER_ENDS = "0123456789ivxIVX"
LEADER = re.compile(r"(?:\. ?){5}|…{3}")


class Block(Struct, gc=False):
    lines: list[Line]
    # The page's index, and the edges of the column.
    page: int
    left: float
    right: float
    role: Role = Role.BODY


def joined(lines: list[Line]) -> str:
    return " ".join([line.text for line in lines])


def ends_sentence(text: str) -> bool:
    return text[-1] == "." or bool(_SENTENCE_END.search(text, len(text) - 7))


def leaves_room(line: Line, following: Line, edge: float) -> bool:
    """Whether the following line's first word would have fitted before the edge."""
    text = following.text
    letter = (following.right - following.left) / len(text)
    return (
        line.right + (len(text.partition(" ")[0]) + 2) * min(letter, following.size) * 1.15 < edge
    )


def cut(lines: list[Line], page: int, style: Style) -> list[Block]:
    left, right = _edges(lines, style)
    blocks = []
    start, last, pitch = 0, lines[0], style.pitch
    # Where the last row starts: a row can hold several lines, as in a table or a formula.
    row_left, rows, full = last.left, 1, right - style.size
    for index in range(1, len(lines)):
        line = lines[index]
        size = last.size
        step = line.bottom - last.bottom
        # Most lines stand right under a full line of their paragraph.
        if (
            last.right > full
            and line.size == size
            and 0.6 * size < step < (pitch + 0.3) * size
            and -2 < line.left - row_left < 2
            and (last.text[-1] > "9" or line.text[0].islower())
        ):
            rows += 1
        elif (
            line.top < last.bottom - 0.3 * size and line.bottom > last.top and line.left > row_left
        ):
            if line.size >= 0.85 * size or line.right - line.left > 4 * size:
                last = line
            else:  # an index or exponent, which says nothing of the row's size and height
                last = Line(
                    line.text, last.left, last.top, line.right, last.bottom, size, last.bold
                )
            continue
        elif _starts_block(last, line, row_left, rows, left, right, pitch, style):
            blocks.append(Block(lines[start:index], page, left, right))
            start, rows = index, 1
            # Footnotes and references are often set closer than the body.
            pitch = style.pitch
        else:
            rows += 1
            if rows == 2 and size < step < (pitch - 0.3) * size:
                pitch = step / size + 0.1
        last, row_left = line, line.left
    blocks.append(Block(lines[start:], page, left, right))
    return blocks


def _edges(lines: list[Line], style: Style) -> tuple[float, float]:
    """The column's edges, passing over the few lines that stick out."""
    outliers = len(lines) // 12
    left = sorted([line.left for line in lines])[outliers]
    right = sorted([line.right for line in lines])[-1 - outliers]
    return left, max(right, left + style.measure) if len(lines) < 12 else right


def _starts_block(
    last: Line,
    line: Line,
    row_left: float,
    rows: int,
    left: float,
    right: float,
    pitch: float,
    style: Style,
) -> bool:
    size = max(last.size, line.size, 1)
    step = (line.bottom - last.bottom) / size
    text, lower = last.text, line.text[0].islower()
    if not 0 < step < pitch + 1:
        # A broken word goes on under a figure, or in a column too short to be noticed.
        return not (text[-1] in HYPHENS and lower and line.size == last.size and len(text) > 20)
    if text[-1] in HYPHENS and lower:
        return False
    if not lower and (step > pitch + 0.3 or abs(line.size - last.size) > 0.08 * size):
        return True
    ended = ends_sentence(text)
    if LIST_ITEM.match(line.text) and (
        ended
        or (not line.text[0].isalnum() and line.text[0] not in "-–—[(")
        or line.left < row_left - 2
        or leaves_room(last, line, right)
    ):
        return True
    if last.right > right - 2 * size and ends_entry(last, right):
        return True
    if lower and not ended:
        # Formulas push a line down, and code in it changes its size.
        return last.right < right - (right - left) / 4 and (
            step > pitch + 0.3 or leaves_room(last, line, line.right - 2 * size)
        )
    if step > pitch + 0.3 or abs(line.size - last.size) > 0.08 * size:
        return True
    if not ended and ((last.bold and line.bold) or size > 1.1 * style.size):
        # A heading is wrapped at will, so only a section number starts the next one.
        return line.text[0].isdigit() and last.right < right - 4 * size
    indent = line.left - row_left
    hanging = rows == 1 and (row_left < left + size or LIST_ITEM.match(text))
    if indent > 0.5 * size and ended and not (hanging and not leaves_room(last, line, right)):
        return True
    if indent < -0.5 * size and rows > 1:
        return True
    if ended or last.bold != line.bold:
        # An indented block may be as much narrower on the right.
        return leaves_room(last, line, max(line.right, right - max(0, line.left - left)))
    return leaves_room(last, line, max(line.right - size, right - (right - left) / 4))


def ends_entry(line: Line, right: float) -> bool:
    """Whether the line ends in the page number of a table of contents."""
    text = line.text
    if text[-1] not in PAGE_NUMBER_ENDS or line.right < right - 2 * line.size:
        return False
    return (
        len(text) < 5
        or line.right - line.left > 0.75 * line.size * len(text)
        or bool(LEADER.search(text, len(text) - 24))
    )
