"""The tables and characters of a binary Word file: [MS-DOC], and Word 6 and 95 before it."""

from codecs import charmap_decode
from enum import IntEnum
from itertools import accumulate, pairwise
from struct import unpack_from
from typing import NamedTuple

from textspur.outcome import Reason, Refusal
from textspur.readers.office import code_pages
from textspur.readers.office.binary import u16, u32, u32s
from textspur.readers.office.compound import Compound

_LAST_OLD_VERSION = 105
_FAST_SAVED, _ENCRYPTED, _SECOND_TABLE_STREAM = 0x0004, 0x0100, 0x0200
_ONE_BYTE_PIECE = 0x40000000
_MACINTOSH = 256
# Word 97 stores one-byte text as Latin-1, but for the printable characters of Windows-1252.
_ONE_BYTE = "".join(bytes([code]).decode("cp1252", "ignore") or chr(code) for code in range(256))


class Table(IntEnum):
    """Places in the file's list of tables, FibRgFcLcb."""

    STYLES = 1
    FOOTNOTE_MARKS = 2
    FOOTNOTES = 3
    COMMENTS = 5
    CHARACTER_PAGES = 12
    PARAGRAPH_PAGES = 13
    FONTS = 15
    SETTINGS = 31
    ASSOCIATED_STRINGS = 32
    PIECES = 33
    COMMENT_AUTHORS = 36
    SHAPE_ANCHORS = 40
    ENDNOTE_MARKS = 46
    ENDNOTES = 47
    DRAWINGS = 50
    REVISION_AUTHORS = 51
    TEXT_BOXES = 56
    SAVED_BY = 71
    SAVE_IDS = 113


class Story(IntEnum):
    """The stretches of the file's characters, in their order."""

    BODY = 0
    FOOTNOTES = 1
    HEADERS = 2
    COMMENTS = 4
    ENDNOTES = 5
    TEXT_BOXES = 6
    HEADER_TEXT_BOXES = 7


class Piece(NamedTuple):
    """The characters from `start` to `end` lie at `offset` in the main stream."""

    start: int
    end: int
    offset: int
    width: int


class WordFile:
    def __init__(self, compound: Compound) -> None:
        main = self.main = compound.read("WordDocument")
        flags = u16(main, 10)
        if main[1] != 0xA5:
            raise ValueError("no Word file")
        if flags & _ENCRYPTED:
            raise Refusal(Reason.ENCRYPTED)
        self.is_old = u16(main, 2) <= _LAST_OLD_VERSION
        if self.is_old:
            self._tables, lengths = main, u32s(main, 0x34, 8)
            # Five short numbers interrupt the list.
            self._places = u32s(main, 0x58, 2 * 38) + u32s(main, 0x192, 2 * 20)
        else:
            self._tables = compound.read("1Table" if flags & _SECOND_TABLE_STREAM else "0Table")
            lengths, self._places = u32s(main, 0x4C, 8), u32s(main, 0x9A, 2 * u16(main, 0x98))
        self._story_starts = [0, *accumulate(lengths)]
        self.codec = self._old_codec() if self.is_old else code_pages.DEFAULT
        if self.is_old and not flags & _FAST_SAVED:
            start, end = u32s(main, 0x18, 2)
            self.pieces = [Piece(0, max(end - start, 0), start, 1)]
        else:
            self.pieces = self._pieces()
        # One character for each position that the tables count; `decode` makes text of them.
        self.characters = self._characters()

    def table(self, table: Table) -> bytes:
        offset, size = self._places[2 * table : 2 * table + 2] or (0, 0)
        if size and offset + size > len(self._tables):
            raise EOFError
        return self._tables[offset : offset + size]

    def positions(self, table: Table, item_size: int = 0) -> tuple[tuple[int, ...], list[bytes]]:
        return _positions(self.table(table), item_size)

    def story(self, story: Story) -> tuple[int, int]:
        return self._story_starts[story], self._story_starts[story + 1]

    def stretches(self, story: Story, table: Table, item_size: int = 0) -> list[tuple[int, int]]:
        """Where each note, comment or text box of a story lies."""
        start, end = self.story(story)
        positions = accumulate(self.positions(table, item_size)[0], max)
        return list(pairwise(min(start + position, end) for position in positions))

    def decode(self, characters: str) -> str:
        if self.is_old:
            return characters.encode("latin-1").decode(self.codec, "replace")
        return characters

    def strings(self, table: Table, *, has_header: bool = True) -> list[str]:
        data = self.table(table)
        is_wide = not self.is_old and (not has_header or data.startswith(b"\xff\xff"))
        at = extra = 0
        if has_header and data:
            at, extra = (
                (2, 0) if self.is_old else (6, u16(data, 4)) if is_wide else (4, u16(data, 2))
            )
        strings, width = [], 2 if is_wide else 1
        while at + width <= len(data):
            end = at + width + width * (u16(data, at) if is_wide else data[at])
            codec = code_pages.UTF_16 if is_wide else self.codec
            strings.append(data[at + width : end].decode(codec, "replace"))
            at = end + extra
        return strings

    def _old_codec(self) -> str:
        """Word 6 names no code page, but its fonts have character sets."""
        if u16(self.main, 0x14) == _MACINTOSH:
            return "mac-roman"
        fonts, at = self.table(Table.FONTS), 2
        while at + 4 < len(fonts):
            if code_page := code_pages.CHARSETS.get(fonts[at + 4]):
                return code_pages.codec(code_page)
            at += fonts[at] + 1
        return code_pages.DEFAULT

    def _pieces(self) -> list[Piece]:
        data, at = self.table(Table.PIECES), 0
        while data[at] == 1:
            at += 3 + u16(data, at + 1)
        positions, descriptors = _positions(data[at + 5 : at + 5 + u32(data, at + 1)], 8)
        pieces = []
        for (start, end), descriptor in zip(pairwise(positions), descriptors, strict=True):
            offset, width = u32(descriptor, 2), 1 if self.is_old else 2
            if offset & _ONE_BYTE_PIECE:
                offset, width = (offset ^ _ONE_BYTE_PIECE) // 2, 1
            pieces.append(Piece(start, end, offset, width))
        if sum(abs(piece.end - piece.start) for piece in pieces) > 4 * len(self.main):
            raise ValueError("more characters than the file can hold")
        return pieces

    def _characters(self) -> str:
        texts = []
        for start, end, offset, width in self.pieces:
            data = self.main[offset : offset + max(end - start, 0) * width]
            if width == 1:
                text = (
                    data.decode("latin-1")
                    if self.is_old
                    else charmap_decode(data, "strict", _ONE_BYTE)[0]
                )
            else:
                text = data.decode(code_pages.UTF_16, "ignore")
                # Positions count both halves of a surrogate pair; cleaning joins them again.
                if len(text) != len(data) // 2:
                    text = "".join(map(chr, unpack_from(f"<{len(data) // 2}H", data)))
            texts.append(text)
            if len(text) != end - start:
                break
        return "".join(texts)


def _positions(data: bytes, item_size: int) -> tuple[tuple[int, ...], list[bytes]]:
    """A PLC: n + 1 positions, then n items."""
    if not data:
        return (), []
    count = (len(data) - 4) // (4 + item_size)
    starts = (4 * (count + 1) + index * item_size for index in range(count))
    return u32s(data, 0, count + 1), [data[at : at + item_size] for at in starts]
