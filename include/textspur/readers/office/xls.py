"""Read an XLS, from Excel 5 on."""

import struct
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from textspur.document import Document
from textspur.outcome import Reason, Refusal
from textspur.readers.cleaning import distinct_values
from textspur.readers.content import Content
from textspur.readers.office import code_pages
from textspur.readers.office.biff import BEGIN, Strings, continuations, records
from textspur.readers.office.binary import trace_pictures, u16, u32
from textspur.readers.office.cells import Numbers, add_sheet
from textspur.readers.office.damage import DAMAGE
from textspur.readers.office.draft import TEXT, Draft
from textspur.readers.office.property_sets import start_draft

_PASSWORD, _CODE_PAGE, _FROM_1904, _SAVED_BY, _SHEET = 0x2F, 0x42, 0x22, 0x5C, 0x85
_NUMBER_FORMAT, _CELL_STYLE, _SHARED_STRINGS, _DRAWINGS = 0x41E, 0xE0, 0xFC, 0xEB
_SHARED_STRING, _NUMBER, _SHORT_NUMBER, _SHORT_NUMBERS = 0xFD, 0x203, 0x27E, 0xBD
_LABEL, _RICH_LABEL, _BOOLEAN, _FORMULA, _FORMULA_STRING = 0x204, 0xD6, 0x205, 0x06, 0x207
_OBJECT, _OBJECT_TEXT, _NOTE, _CHART_LABEL = 0x5D, 0x1B6, 0x1C, 0x100D
_CELLS = frozenset(
    {
        _SHARED_STRING,
        _NUMBER,
        _SHORT_NUMBER,
        _SHORT_NUMBERS,
        _LABEL,
        _RICH_LABEL,
        _BOOLEAN,
        _FORMULA,
    }
)
_EXCEL_97, _NOTE_OBJECT, _MACRO_MODULE = 0x600, 0x19, 6
_DOUBLE = struct.Struct("<d")
_STYLED_SHORT_NUMBER = struct.Struct("<Hi")


class _Sheet(NamedTuple):
    name: str
    start: int


def read_xls(content: Content) -> Document:
    draft, compound = start_draft("xls", content), content.compound
    workbook = _Workbook(draft)
    with draft.part(TEXT):
        workbook.load(compound.read("Workbook" if compound.has("Workbook") else "Book"))
    # Each start counts once, or a small file could list one long sheet a million times.
    for sheet in {sheet.start: sheet for sheet in workbook.sheets}.values():
        with draft.part(TEXT):
            add_sheet(draft, sheet.name, workbook.rows(sheet))
    return draft.finish(prose=False)


class _Workbook:
    def __init__(self, draft: Draft) -> None:
        self._draft, self._stream = draft, b""
        self.sheets: list[_Sheet] = []
        self._strings: list[str] = []
        self._numbers = Numbers()
        self._spell_short = _short_number_speller(self._numbers)
        self._is_old, self._codec = False, code_pages.DEFAULT

    def load(self, stream: bytes) -> None:
        self._stream, self._is_old = stream, u16(stream, 4) < _EXCEL_97
        codes, format_ids, from_1904, drawings = {}, [], False, []
        for kind, body, end in records(stream, 0):
            if kind == _CELL_STYLE:
                format_ids.append(u16(body, 2))
            elif kind == _PASSWORD:
                raise Refusal(Reason.ENCRYPTED)
            elif kind == _CODE_PAGE:
                self._codec = code_pages.codec(u16(body))
            elif kind == _FROM_1904:
                from_1904 = u16(body) == 1
            elif kind == _NUMBER_FORMAT:
                with self._draft.part("styles"):
                    codes[u16(body)] = self._string(body, 2, 1 if self._is_old else 2)
            elif kind == _SAVED_BY:
                self._read_saver(body)
            elif kind == _SHEET and body[5] != _MACRO_MODULE:
                self.sheets.append(_Sheet(self._string(body, 6, 1), u32(body)))
                if body[4] & 3:
                    self._draft.note("hidden_sheets", self.sheets[-1].name)
            elif kind == _SHARED_STRINGS:
                self._read_strings(body, end)
            elif kind == _DRAWINGS:
                drawings += [body, *continuations(stream, end)]
        self._numbers = Numbers(format_ids, codes, from_1904)
        self._spell_short = _short_number_speller(self._numbers)
        with self._draft.part("pictures"):
            trace_pictures(self._draft, b"".join(drawings))

    def rows(self, sheet: _Sheet) -> Iterator[list[str]]:
        """The rows, then the text boxes and the labels of charts."""
        row, is_note, in_chart = b"", False, False
        cells: list[str] = []
        drawn: list[str] = []
        for kind, body, end in records(self._stream, sheet.start):
            if kind in _CELLS:
                if in_chart:
                    continue
                if body[:2] != row:
                    yield cells
                    row, cells = body[:2], []
                cells += self._cells(kind, body)
            elif kind == _FORMULA_STRING:
                cells.append(self._string(body, 0, 2, continuations(self._stream, end)))
            elif kind == BEGIN:
                # A chart comes after the cells, and holds a copy of those that it shows.
                in_chart = end > sheet.start + 4 + len(body)
            elif kind in (_OBJECT, _OBJECT_TEXT, _NOTE, _CHART_LABEL):
                with self._draft.part("notes and drawings"):
                    if kind == _OBJECT:
                        is_note = u16(body, 4) == _NOTE_OBJECT
                    else:
                        drawn += self._drawn_text(kind, body, end, is_note)
        yield cells
        yield from ([text] for text in dict.fromkeys(drawn))

    def _cells(self, kind: int, body: bytes) -> list[str]:
        if kind == _SHORT_NUMBER:
            return [self._spell_short(body[4:10])]
        if kind == _SHARED_STRING:
            index = u32(body, 6)
            if index >= len(self._strings):
                self._draft.lose(TEXT)
            return self._strings[index : index + 1]
        if kind == _SHORT_NUMBERS:
            return [self._spell_short(body[at : at + 6]) for at in range(4, len(body) - 5, 6)]
        if kind == _NUMBER or (kind == _FORMULA and body[12:14] != b"\xff\xff"):
            return [self._numbers.spell(_DOUBLE.unpack_from(body, 6)[0], u16(body, 4))]
        if kind == _FORMULA:
            return [str(bool(body[8])).upper()] if body[6] == 1 else []
        if kind == _BOOLEAN:
            return [] if body[7] else [str(bool(body[6])).upper()]
        return [self._string(body, 6, 2)]

    def _drawn_text(self, kind: int, body: bytes, end: int, is_note: bool) -> list[str]:
        draft = self._draft
        if kind == _CHART_LABEL:
            return [self._string(body, 2, 1)]
        if kind == _NOTE and self._is_old:
            draft.set_aside(draft.asides.comments, body[6:].decode(self._codec, "replace"))
        elif kind == _NOTE:
            draft.comment_authors.append(self._string(body, 8, 2))
        else:
            text = Strings(b"", 0, continuations(self._stream, end)).characters(u16(body, 10))
            if not is_note:
                return [text]
            draft.set_aside(draft.asides.comments, text)
        return []

    def _read_strings(self, body: bytes, end: int) -> None:
        strings = Strings(body, 8, continuations(self._stream, end))
        with self._draft.part(TEXT):
            while len(self._strings) < u32(body, 4) and strings.has_more():
                self._strings.append(strings.read())

    def _read_saver(self, body: bytes) -> None:
        """Many libraries fill this record with bare text or spaces, which name nobody."""
        with suppress(*DAMAGE):
            name = self._string(body, 0, 1 if self._is_old else 2)
            self._draft.metadata.saved_by = distinct_values([name])

    def _string(
        self, body: bytes, at: int, length_size: int, following: Iterator[bytes] | None = None
    ) -> str:
        if not self._is_old:
            return Strings(body, at, following).read(length_size)
        start = at + length_size
        length = int.from_bytes(body[at:start], "little")
        return body[start : start + length].decode(self._codec, "replace")


def _short_number_speller(numbers: Numbers) -> Callable[[bytes], str]:
    # The numbers in a table recur.
    @lru_cache(maxsize=4096)
    def spell(cell: bytes) -> str:
        """An RK number: an integer or the top of a double, either perhaps in hundredths."""
        style, packed = _STYLED_SHORT_NUMBER.unpack(cell)
        value = packed >> 2 if packed & 2 else _DOUBLE.unpack(struct.pack("<4xi", packed & ~3))[0]
        return numbers.spell(value / 100 if packed & 1 else value, style)

    return spell
