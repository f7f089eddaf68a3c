"""What the process that decodes pages is asked, and what it answers."""

from msgspec import Struct

from textspur.clippings.model import Clipping, Title
from textspur.scan import Box, Scan


class Question(Struct, tag=True):
    sha256: str


class Count(Question):
    """How many pages the file has."""


class Read(Question):
    frame: int
    language: str | None
    # With one, there is no OCR.
    scan: Scan | None
    likely: str


class Reading(Struct):
    scan: Scan
    clipping: Clipping


class Draw(Question):
    frame: int
    # Its words become the text layer.
    scan: Scan
    title: Title | None
    pictures: dict[int, Box]


class Drawing(Struct):
    pdf: bytes
    # By their names in storage.
    images: dict[str, bytes]
