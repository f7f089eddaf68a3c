"""What OCR has read on one page. Every later step works from this, without the engine.

Boxes are pixels of the straight page: the image at its full size, turned back by `rotation` and
then, about its centre, by `skew`.
"""

from collections.abc import Iterable, Iterator
from math import cos, radians, sin

from msgspec import Struct

from textspur.outcome import Reason

# Left, top, right, bottom.
Box = tuple[int, int, int, int]


def around(boxes: Iterable[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


class Word(Struct, array_like=True, gc=False):
    text: str
    box: Box
    # The size of its type, from descender to ascender, in pixels.
    size: int
    # From 0 to 100.
    confidence: int


class Line(Struct, array_like=True):
    words: list[Word]
    box: Box
    # The y that its letters stand on; 0 where it is not known, as in a turned block.
    baseline: int = 0

    @property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)


class Block(Struct, array_like=True):
    paragraphs: list[list[Line]]
    box: Box
    # Degrees by which it is turned clockwise on the straight page, as a headline may be.
    turn: int = 0

    def lines(self) -> Iterator[Line]:
        return (line for paragraph in self.paragraphs for line in paragraph)


class Scan(Struct, kw_only=True):
    # Of the straight page.
    width: int
    height: int
    # As the file states it where that is credible, and otherwise judged from the type.
    dpi: int = 300
    # Degrees by which the body text is turned clockwise in the file: 0, 90, 180 or 270.
    rotation: int = 0
    # Degrees by which it then still slopes anticlockwise.
    skew: float = 0.0
    # Tesseract's name of the language that it was read in.
    language: str = ""
    # In reading order.
    blocks: list[Block] = []
    # Whether it has next to no ink.
    is_blank: bool = False
    # The language that its text turned out to be in, if that is not installed.
    lacking: str = ""
    # Set where the page could not be read. It then has no size and no blocks.
    failure: Reason | None = None

    def words(self) -> Iterator[Word]:
        return (word for block in self.blocks for line in block.lines() for word in line.words)

    def to_file(self, box: Box) -> Box:
        """The smallest box in the pixels of the file that holds a box of the straight page."""
        angle = radians(self.rotation - self.skew)
        is_sideways = self.rotation % 180
        width, height = (self.height, self.width) if is_sideways else (self.width, self.height)
        corners = [(x - self.width / 2, y - self.height / 2) for x in box[::2] for y in box[1::2]]
        xs = [round(width / 2 + x * cos(angle) - y * sin(angle)) for x, y in corners]
        ys = [round(height / 2 + x * sin(angle) + y * cos(angle)) for x, y in corners]
        return max(min(xs), 0), max(min(ys), 0), min(max(xs), width), min(max(ys), height)
