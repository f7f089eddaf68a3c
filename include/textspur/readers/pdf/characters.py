"""A page's text, with exactly one code point for each of PDFium's characters."""

import ctypes
from functools import cache
from typing import Any

import pypdfium2.raw as api

from textspur.readers.pdf.opened import OpenPage

# PDFium's mark for a hyphen at the end of a line. It stands for the line break too.
LINE_END_HYPHEN = "\ufffe"
# Takes the place of a character that is not to be read, so that indices stay as they are.
GONE = "\0"
BLANK = " \t\r\n\xa0" + GONE

# A range of character indices.
Span = tuple[int, int]


def read_characters(page: OpenPage) -> str:
    """A character beyond U+FFFF may come as two surrogates, because PDFium counts it twice."""
    count = api.FPDFText_CountChars(page.characters)
    return _read(page, 0, count, _buffer(count.bit_length())) if count > 0 else ""


def object_text(characters: Any, handle: Any) -> str:
    """The UTF-16 units of one text object, without white space."""
    buffer = _buffer(api.FPDFText_CountChars(characters).bit_length())
    size = api.FPDFTextObj_GetText(handle, characters, buffer, ctypes.sizeof(buffer))
    return "".join([unit for unit in map(chr, buffer[: size // 2]) if unit not in BLANK])


@cache
def _buffer(bits: int) -> Any:
    """Twice as many units as `bits` can count. Each new length costs ctypes a new class."""
    return (ctypes.c_ushort * (2 << bits))()


def _read(page: OpenPage, start: int, count: int, buffer: Any) -> str:
    written = api.FPDFText_GetText(page.characters, start, count, buffer) - 1
    # A range that starts on a character left out is silently moved on.
    if written == count and api.FPDFText_GetTextIndexFromCharIndex(page.characters, start) >= 0:
        text = str(memoryview(buffer)[:count], "utf-16-le", "surrogatepass")
        return text if len(text) == count else "".join(map(chr, buffer[:count]))
    if count == 1:
        code = api.FPDFText_GetUnicode(page.characters, start)
        return chr(code) if code <= 0x10FFFF else "\ufffd"
    # PDFium has left something out. Halving finds it in a few calls.
    half = count // 2
    return _read(page, start, half, buffer) + _read(page, start + half, count - half, buffer)
