"""The lines of a page in reading order, each with its role and its place in the column."""

import re
from collections.abc import Iterator
from statistics import median
from typing import NamedTuple

from textspur.clippings.boxes import height, lies_in, shared_width, widened, width
from textspur.clippings.model import Clipping, Headline
from textspur.document import Role
from textspur.scan import Block, Box, Line, Scan, around

_SENTENCE_END = re.compile(r"""[.!?…:][\s"'«»‹›“”„‘’)\]–—-]*$""")
# What a cut edge or a column rule is read as.
_RULES = "|¦_"
_SPECKS = _RULES + ".,'‚‘’`´"
_LONGEST_CAPTION = 6


class TextLine(NamedTuple):
    text: str
    box: Box
    role: Role = Role.BODY
    indented: bool = False
    # Whether it ends well before the right edge of its column.
    short: bool = False
    # Whether there is more space above it than between the lines of a paragraph.
    spaced: bool = False

    @property
    def ends_sentence(self) -> bool:
        return bool(_SENTENCE_END.search(self.text[-8:]))


class PageText(NamedTuple):
    """Without the title, and without the lettering in pictures."""

    lines: list[TextLine]
    # One for each picture; it may have no lines.
    captions: list[list[TextLine]]

    @property
    def body(self) -> list[TextLine]:
        return [line for line in self.lines if line.role == Role.BODY]


def page_text(scan: Scan, clipping: Clipping, title: Headline | None) -> PageText:
    read_apart = [one for one in clipping.headlines if one.text]
    left_out = [*clipping.pictures, *(widened(one.box, 4) for one in read_apart)]
    letter = clipping.letter * scan.dpi
    lines = [line for block in scan.blocks for line in _lines(block, left_out, letter)]
    captions = [_caption(picture, lines, letter) for picture in clipping.pictures]
    headings = [one.box for one in clipping.headlines if not one.text]
    lines = [
        _with_role(line, headings) for line in lines if not any(line in one for one in captions)
    ]
    for headline in sorted(read_apart, key=lambda one: -one.box[1]):
        if headline is not title:
            heading = TextLine(headline.text, headline.box, Role.HEADING, spaced=True)
            lines.insert(_place(headline, lines), heading)
    return PageText(lines, captions)


def _with_role(line: TextLine, headings: list[Box]) -> TextLine:
    for heading in headings:
        if lies_in(line.box, [heading]):
            is_first = line.box[1] - heading[1] < height(line.box) / 2
            return line._replace(role=Role.HEADING, spaced=is_first)
    return line


def _place(headline: Headline, lines: list[TextLine]) -> int:
    """Before the first line below it."""
    if headline.leads:
        return 0
    below = (
        at
        for at, line in enumerate(lines)
        if line.box[1] > headline.box[1] and shared_width(line.box, headline.box) > 0
    )
    return next(below, len(lines))


def _lines(block: Block, left_out: list[Box], letter: float) -> Iterator[TextLine]:
    lines = []
    for line in block.lines():
        words = [w for w in line.words if w.text.strip(_SPECKS) and not lies_in(w.box, left_out)]
        if any(sign.isalnum() for word in words for sign in word.text):
            lines.append(Line(words, around(word.box for word in words)))
    for at, line in enumerate(lines):
        near = [other.box for other in lines[max(at - 3, 0) : at + 4]]
        left = sorted(box[0] for box in near)[len(near) // 4]
        right = median(box[2] for box in near)
        spaced = at > 0 and line.box[1] - lines[at - 1].box[3] > 1.3 * letter
        indented, short = line.box[0] - left > 0.6 * letter, right - line.box[2] > 1.5 * letter
        yield TextLine(line.text.strip(_RULES), line.box, Role.BODY, indented, short, spaced)


def _caption(picture: Box, lines: list[TextLine], letter: float) -> list[TextLine]:
    """The few lines right below a picture, if a space sets them off from what follows."""
    below = sorted(
        (
            line
            for line in lines
            if line.box[3] > picture[3] and shared_width(line.box, picture) > 0.7 * width(line.box)
        ),
        key=lambda line: line.box[1],
    )
    end, reach = picture[3], 2.5 * letter
    caption: list[TextLine] = []
    for line in below[: _LONGEST_CAPTION + 1]:
        if line.box[1] - end > reach:
            break
        caption.append(line)
        end, reach = line.box[3], min(0.75 * height(line.box), 0.85 * letter)
    goes_on = bool(caption) and caption[0].text[0].islower()
    return [] if len(caption) > _LONGEST_CAPTION or goes_on else caption
