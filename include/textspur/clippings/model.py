"""What is known of a page and of an article. Boxes are pixels of the straight page."""

from enum import StrEnum

from msgspec import Struct

from textspur.document import Paragraph
from textspur.outcome import Reason
from textspur.scan import Box


class Content(StrEnum):
    TEXT = "text"
    PICTURE = "picture"
    BLANK = "blank"


class Headline(Struct, kw_only=True):
    """Lines of one size of display type."""

    text: str
    box: Box
    # The height of its letters over that of the body's.
    scale: float
    # Degrees by which it is turned clockwise on the straight page.
    turn: int = 0
    # Whether it stands above or beside the start of the text, and not within a column.
    leads: bool = False
    # Whether it is wider than a column.
    spans: bool = False


class Stamp(Struct, kw_only=True):
    """Print that is no part of the columns."""

    text: str
    box: Box
    # By its frame or its slant. Any other counts as a stamp only if its words recur.
    certain: bool = False
    # Whether it lies on the article's text.
    overprints: bool = False


class Clipping(Struct, kw_only=True):
    """All that needs the pixels of one page."""

    content: Content = Content.TEXT
    pictures: list[Box] = []
    # The likeliest title first. Those that cannot be one have no text.
    headlines: list[Headline] = []
    stamps: list[Stamp] = []
    # Words that are not print, or are specks and edges which OCR took for words.
    scribbles: list[Box] = []
    # Of the body, in inches: the height of a capital, and the width of a column.
    letter: float = 0
    column: float = 0


class Title(Struct, kw_only=True):
    text: str
    # A position in the dossier, from 0.
    page: int
    box: Box
    turn: int = 0


class Picture(Struct, kw_only=True):
    page: int
    box: Box
    caption: str = ""


class Article(Struct, kw_only=True):
    # Consecutive positions in the dossier, from 0.
    pages: list[int]
    short_note: bool = False
    title: Title | None = None
    pictures: list[Picture] = []
    # As in a `Document`. The title, if there is one, is the first paragraph.
    text: str = ""
    paragraphs: list[Paragraph] = []
    page_starts: list[int] = []
    # Set for a blank page and for a picture with no text.
    reason: Reason | None = None
    detail: str = ""
