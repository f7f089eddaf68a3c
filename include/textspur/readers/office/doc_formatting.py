"""The formatting of a binary Word file's characters and paragraphs."""

import weakref
from bisect import bisect_right
from collections.abc import Callable, Iterator
from functools import cache
from itertools import pairwise

from textspur.document import Role
from textspur.readers.office import code_pages
from textspur.readers.office.binary import u16, u32s
from textspur.readers.office.doc_colours import paint, paint_table
from textspur.readers.office.doc_file import Table, WordFile
from textspur.readers.office.styles import (
    TWIP,
    Formatting,
    Styles,
    is_squeezed,
    is_tiny,
    named_style,
    outline_role,
)
from textspur.readers.office.symbols import inserted_sign, is_symbol_font

_PAGE = 512
_NO_STYLE = 0xFFF
# By the number of a built-in style, since its name is stored in the language of that Word.
_ROLES = (
    dict.fromkeys(range(1, 10), Role.HEADING)
    | dict.fromkeys((*range(19, 28), 35), Role.CONTENTS)
    | {34: Role.CAPTION, 62: Role.TITLE_PAGE, 74: Role.TITLE_PAGE, 84: Role.QUOTATION}
    | {180: Role.QUOTATION, 181: Role.QUOTATION}
)
# The codes of property modifiers (sprms).
_DELETED, _HIDDEN, _SIZE, _CHARACTER_STYLE = 0x0800, 0x083C, 0x4A43, 0x4A30
_BOLD, _OUTLINE_LEVEL, _IN_TABLE, _TABLE_DEFINITION = 0x0835, 0x2640, 0x2416, 0xD608
_WIDTH, _SPACING, _FONT, _SIGN, _DROP_CAP = 0x4852, 0x8840, 0x4A4F, 0x6A09, 0x442C
_LEFT_INDENTS, _RIGHT_INDENTS = (0x840F, 0x845E), (0x840E, 0x845D)
_FIRST_INDENTS, _LIST = (0x8411, 0x8460), 0x460B
_OPERAND_SIZES = (1, 1, 2, 4, 2, 2, 0, 3)
_DATA_OFFSET = 0x6A03
_BODY_LEVEL, _FONT_NAME_OFFSET = 9, 40
_TOGGLED_ON, _AS_STYLE = (1, 0x81), 0x80
# Word 6 has codes of one byte: their successors, and the sizes of character operands.
_OLD_CODES = {65: _DELETED, 85: _BOLD, 92: _HIDDEN, 99: _SIZE, 80: _CHARACTER_STYLE}
_OLD_SIZES = (
    dict.fromkeys((65, 66, 67, 71, 75, *range(85, 93), 94, 98, 100, 102, 104, 117, 118), 1)
    | dict.fromkeys((69, 72, 80, 93, 96, 97, 99, 101, 107, 109, 110), 2)
    | {70: 4, 73: 3, 83: 0, 95: 3}
)
_OLD_WITH_LENGTH = (68, 74, 81, 82, 103, 105, 106, 108)

Stretch = tuple[int, int, Formatting]


class Runs:
    """Formatting by position. `starts` has the places where it changes."""

    def __init__(self) -> None:
        self.starts = [0]
        self._formats: list[Formatting] = [{}]

    def at(self, position: int) -> Formatting:
        return self._formats[bisect_right(self.starts, position) - 1]

    def fill(self, file: WordFile, stretches: Iterator[Stretch]) -> None:
        """The file formats stretches of its bytes, which the pieces put in another order."""
        ordered = sorted(stretches, key=lambda stretch: stretch[0])
        offsets = [stretch[0] for stretch in ordered]
        for start, end, offset, width in file.pieces:
            first = max(bisect_right(offsets, offset) - 1, 0)
            last = bisect_right(offsets, offset + (end - start) * width - 1)
            for begin, _, formatting in ordered[first:last]:
                position = start + max(begin - offset, 0) // width
                if formatting != self._formats[-1] and position >= self.starts[-1]:
                    self.starts.append(position)
                    self._formats.append(formatting)


class WordFormatting:
    def __init__(self, file: WordFile) -> None:
        # The styles refer back to this object, a cycle that must not keep the file in memory.
        self._file: WordFile = weakref.proxy(file)
        self.characters, self.paragraphs = Runs(), Runs()
        self._definitions: list[bytes] = []
        self._name_offset = 0
        self._symbol_fonts: set[int] = set()
        self._styles = Styles(self._definition)

    def load(self) -> None:
        if not self._file.is_old:
            names = enumerate(_font_names(self._file.table(Table.FONTS)))
            self._symbol_fonts = {number for number, name in names if is_symbol_font(name)}
        data = self._file.table(Table.STYLES)
        if data:
            at, self._name_offset = 2 + u16(data), u16(data, 4)
            for _ in range(u16(data, 2)):
                size = u16(data, at)
                self._definitions.append(data[at + 2 : at + 2 + size])
                at += 2 + size
        self.characters.fill(self._file, self._stretches(Table.CHARACTER_PAGES, 1, self._character))
        entry_size = 7 if self._file.is_old else 13
        stretches = self._stretches(Table.PARAGRAPH_PAGES, entry_size, self._paragraph)
        self.paragraphs.fill(self._file, stretches)

    def _stretches(
        self, table: Table, entry_size: int, parse: Callable[[bytes], Formatting]
    ) -> Iterator[Stretch]:
        file, parse = self._file, cache(parse)
        numbers = file.positions(table, 2 if file.is_old else 4)[1]
        for number in {int.from_bytes(number, "little") & 0x3FFFFF for number in numbers}:
            page = file.main[number * _PAGE : (number + 1) * _PAGE]
            count = page[_PAGE - 1]
            for index, (start, end) in enumerate(pairwise(u32s(page, 0, count + 1))):
                at = 2 * page[4 * (count + 1) + index * entry_size]
                size = page[at]
                if table is Table.PARAGRAPH_PAGES:
                    # Counted in pairs of bytes, and in the next byte if this one is zero.
                    at, size = (
                        (at, 2 * size - (not file.is_old)) if size else (at + 1, 2 * page[at + 1])
                    )
                yield start, end, parse(page[at + 1 : at + 1 + size] if at > 1 else b"")

    def _paragraph(self, data: bytes) -> Formatting:
        style = self._styles[u16(data) if len(data) > 1 else 0]
        if self._file.is_old:
            return style
        return style | self._own(data[2:])[1] | paint_table(dict(_modifiers(data[2:])))

    def _character(self, data: bytes) -> Formatting:
        style, own = self._own(data)
        return own if style is None else self._styles[style] | own

    def _definition(self, index: int) -> tuple[int | None, Formatting]:
        data = self._definitions[index] if index < len(self._definitions) else b""
        if not data:
            return None, {}
        built_in, kind, parent = u16(data) & 0xFFF, data[2] & 0xF, u16(data, 2) >> 4
        formatting: Formatting = {}
        if not self._file.is_old:
            at = self._name_offset + 2
            end = at + 2 * u16(data, at - 2)
            name, at = data[at:end].decode(code_pages.UTF_16, "replace"), end + 2
            # A paragraph style has paragraph and character properties; a character style, the last.
            for skipped in {1: (2, 0), 2: (0,)}.get(kind, ()):
                size = int.from_bytes(data[at : at + 2], "little")
                formatting |= self._own(data[at + 2 + skipped : at + 2 + size])[1]
                at += 2 + size + size % 2
            formatting |= named_style(name)
        if built_in in _ROLES:
            formatting["role"] = _ROLES[built_in]
        return None if parent == _NO_STYLE else parent, formatting

    def _own(self, data: bytes) -> tuple[int | None, Formatting]:
        style = None
        formatting: Formatting = {}
        for code, operand in _old_modifiers(data) if self._file.is_old else _modifiers(data):
            value = int.from_bytes(operand[:4], "little")
            if code == _DELETED:
                formatting["deleted"] = value in _TOGGLED_ON
            elif code == _HIDDEN and value != _AS_STYLE:
                formatting["hidden"] = value in _TOGGLED_ON
            elif code == _BOLD and value != _AS_STYLE:
                formatting["bold"] = value in _TOGGLED_ON
            elif code == _IN_TABLE and value:
                formatting["in_table"] = True
            elif code == _SIZE:
                formatting |= {"tiny": is_tiny(value / 2), "size": value / 2}
            elif code in _LEFT_INDENTS:
                formatting["left"] = _signed(operand) * TWIP
            elif code in _RIGHT_INDENTS:
                formatting["right"] = _signed(operand) * TWIP
            elif code in _FIRST_INDENTS:
                formatting["hanging"] = _signed(operand) < 0
            elif code == _LIST:
                formatting["listed"] = value != 0
            elif code == _CHARACTER_STYLE:
                style = value
            elif code == _OUTLINE_LEVEL:
                formatting["role"] = outline_role(value < _BODY_LEVEL)
            elif code == _DATA_OFFSET:
                formatting["data_offset"] = value
            elif code == _DROP_CAP:
                formatting["drop_cap"] = value & 7 != 0
            else:
                self._draw(code, value, operand, formatting)
        return style, formatting

    def _draw(self, code: int, value: int, operand: bytes, formatting: Formatting) -> None:
        if code == _WIDTH:
            formatting["squeezed"] = is_squeezed(value)
        elif code == _SPACING:
            formatting["spacing"] = _signed(operand) * TWIP
        elif code == _FONT:
            formatting["symbol_font"] = value in self._symbol_fonts
        elif code == _SIGN:
            formatting["sign"] = inserted_sign(u16(operand, 2), u16(operand) in self._symbol_fonts)
        else:
            paint(code, operand, formatting)


def _font_names(table: bytes) -> Iterator[str]:
    at = 4
    while at < len(table):
        end = at + 1 + table[at]
        name = table[at + _FONT_NAME_OFFSET : end].decode(code_pages.UTF_16, "replace")
        yield name.partition("\0")[0]
        at = end


def _signed(operand: bytes) -> int:
    return int.from_bytes(operand, "little", signed=True)


def _modifiers(data: bytes) -> Iterator[tuple[int, bytes]]:
    at = 0
    while at + 2 < len(data):
        code = u16(data, at)
        at, size = at + 2, _OPERAND_SIZES[code >> 13]
        if code == _TABLE_DEFINITION:
            at, size = at + 2, max(int.from_bytes(data[at : at + 2], "little") - 1, 0)
        elif not size:
            at, size = at + 1, data[at]
        if at + size <= len(data):
            yield code, data[at : at + size]
        at += size


def _old_modifiers(data: bytes) -> Iterator[tuple[int, bytes]]:
    at = 0
    while at + 1 < len(data):
        code, at = data[at], at + 1
        if code in _OLD_WITH_LENGTH:
            at += 1 + data[at]
        elif code in _OLD_SIZES:
            yield _OLD_CODES.get(code, 0), data[at : at + _OLD_SIZES[code]]
            at += _OLD_SIZES[code]
        else:
            return
