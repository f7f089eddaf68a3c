"""The records of a binary Excel file: [MS-XLS], and Excel 5 and 95 before it."""

import struct
from collections.abc import Iterator

from textspur.readers.office.binary import u16, u32

BEGIN, END = 0x0809, 0x000A
_CONTINUE = 0x003C
_WIDE, _HAS_READING_AID, _HAS_RUNS = 1, 4, 8
_HEADER = struct.Struct("<HH").unpack_from


def records(stream: bytes, at: int) -> Iterator[tuple[int, bytes, int]]:
    """Each record's kind, body and end, for the sheet or workbook part that begins `at`."""
    if u16(stream, at) != BEGIN:
        raise ValueError("no start of a sheet")
    # Charts are nested in their sheet.
    depth = 0
    while True:
        kind, size = _HEADER(stream, at)
        at += 4 + size
        if kind == BEGIN:
            depth += 1
        yield kind, stream[at - size : at], at
        if kind == END and not (depth := depth - 1):
            return


def continuations(stream: bytes, at: int) -> Iterator[bytes]:
    """The bodies that carry on the record which ends `at`."""
    while at + 4 <= len(stream) and u16(stream, at) == _CONTINUE:
        size = u16(stream, at + 2)
        at += 4 + size
        yield stream[at - size : at]


class Strings:
    """Reads strings from a record. One that runs into the next body names its width again."""

    def __init__(self, body: bytes, at: int, following: Iterator[bytes] | None = None) -> None:
        self._body, self._at, self._following = body, at, following or iter(())

    def has_more(self) -> bool:
        if self._at >= len(self._body):
            self._body, self._at = next(self._following, b""), 0
        return bool(self._body)

    def read(self, length_size: int = 2) -> str:
        body, at = self._body, self._at
        length = body[at] if length_size == 1 else u16(body, at)
        flags, at, trailer = body[at + length_size], at + length_size + 1, 0
        if flags & _HAS_RUNS:
            at, trailer = at + 2, 4 * u16(body, at)
        if flags & _HAS_READING_AID:
            at, trailer = at + 4, trailer + u32(body, at)
        self._at = at
        text = self.characters(length, flags)
        self._at += trailer
        while self._at > len(self._body):
            self._at -= len(self._body)
            self._advance()
        return text

    def characters(self, length: int, flags: int = 0) -> str:
        text = ""
        while True:
            width = 2 if flags & _WIDE else 1
            count = min(length, (len(self._body) - self._at) // width)
            data = self._body[self._at : self._at + count * width]
            text += data.decode("utf-16-le" if width == 2 else "latin-1", "surrogatepass")
            self._at, length = self._at + len(data), length - count
            if length <= 0:
                return text
            self._advance()
            flags, self._at = self._body[0], 1

    def _advance(self) -> None:
        self._body = next(self._following, b"")
        if not self._body:
            raise EOFError
