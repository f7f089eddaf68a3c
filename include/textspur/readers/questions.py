"""What the parser child is asked. Apart from `parser`, whose imports would slow its start."""

from msgspec import Struct

from textspur.scan import Scan


class Reading(Struct, tag=True):
    name: bytes
    scans: dict[int, Scan]


class Recognising(Struct, tag=True):
    """The child keeps the file, and answers None if it has another one."""

    file: str
    page: int
    language: str | None
    likely: str


class Binding(Struct, tag=True):
    pages: int
    scans: dict[int, Scan]
