"""The text of a binary Word file, with all changes accepted."""

import re
from bisect import bisect_left, bisect_right
from itertools import islice, pairwise

from textspur.document import Role
from textspur.readers.office.colours import UNKNOWN
from textspur.readers.office.doc_file import WordFile
from textspur.readers.office.doc_formatting import WordFormatting
from textspur.readers.office.doc_forms import choice_at
from textspur.readers.office.fields import Fields
from textspur.readers.office.flow import Flow
from textspur.readers.office.styles import Formatting, Look, look_of

_PARAGRAPH_END = re.compile("[\r\x07\x0c]")
_MARK = re.compile("[\r\x07\x0c\x0e\x13\x14\x15\x1e]")
_CELL_END, _FIELD_START, _FIELD_RESULT, _FIELD_END = "\x07", "\x13", "\x14", "\x15"
_CELL_ENDS, _MOST_CELLS = re.compile(_CELL_END), 63
_SIGN_MARK, _DATA_MARK = "(", "\x01"
_IN_LINE = {"\x0e": "\n", "\x1e": "-"}


class BinaryText:
    def __init__(self, file: WordFile, formatting: WordFormatting, data: bytes) -> None:
        self._file, self._formatting, self._data = file, formatting, data
        # By the position of its mark or anchor: where a note or text box lies, and its role.
        self.insets: dict[int, tuple[int, int, Role | None]] = {}
        # The anchors of pictures and shapes that lie behind the text.
        self.backdrops: set[int] = set()
        self._cuts: list[int] = []

    def prepare(self) -> None:
        """Call this when the formatting and the insets are known."""
        marks = (mark.start() for mark in _MARK.finditer(self._file.characters))
        singles = {*marks, *self.insets, *self.backdrops}
        self._cuts = sorted(
            {*self._formatting.characters.starts, *singles, *(at + 1 for at in singles)}
        )

    def read(self, start: int, end: int, flow: Flow, shaded: bool = False) -> None:
        """Read one story into `flow`, and close that."""
        file, end = self._file, min(end, len(self._file.characters))
        cuts = self._cuts[bisect_right(self._cuts, start) : bisect_left(self._cuts, end)]
        fields = Fields()
        paragraph: Formatting | None = None
        # The grounds of this and the further cells of the table's row that is being read.
        cells: list[int | None] = []
        for at, stop in pairwise([start, *cuts, end] if start < end else []):
            if paragraph is None:
                paragraph = self._paragraph_at(at, end, shaded)
                if "in_table" in paragraph:
                    cells = cells or self._row_at(at, end)
                    paragraph = paragraph | {"cell_ground": cells[0]}
            formatting = paragraph | self._formatting.characters.at(at)
            first = file.characters[at]
            if at in self.backdrops:
                flow.start_backdrop()
            if first == _FIELD_START:
                fields.begin()
            elif first == _FIELD_RESULT:
                fields.separate()
            elif first == _FIELD_END:
                if shown := fields.end():
                    flow.write(shown, look_of(formatting))
            elif at in self.insets:
                inner_start, inner_end, role = self.insets.pop(at)
                self.read(
                    inner_start,
                    inner_end,
                    flow.inset(role, look_of(formatting)),
                    shaded=role is None,
                )
            elif _PARAGRAPH_END.match(first):
                mark = Look.SHOWN if first == _CELL_END else look_of(formatting)
                flow.end_paragraph(paragraph.get("role", Role.BODY), mark)
                paragraph, cells = None, cells[first == _CELL_END :]
            else:
                text = _IN_LINE.get(first) or file.decode(file.characters[at:stop])
                self._write(text, formatting, fields, flow)
        flow.close()

    def _write(self, text: str, formatting: Formatting, fields: Fields, flow: Flow) -> None:
        fields.take(text)
        if fields.codes:
            if text == _DATA_MARK and "data_offset" in formatting:
                fields.open[-1].choice = choice_at(self._data, formatting["data_offset"])
        elif "sign" in formatting and not text.strip(_SIGN_MARK):
            flow.write(formatting["sign"] * len(text), look_of(formatting))
        else:
            flow.write_run(text, formatting)

    def _paragraph_at(self, position: int, end: int, shaded: bool) -> Formatting:
        """A paragraph's formatting is stored with its closing mark."""
        mark = _PARAGRAPH_END.search(self._file.characters, position, end)
        formatting = self._formatting.paragraphs.at(mark.start() if mark else position)
        return formatting | {"shaded": True} if shaded else formatting

    def _row_at(self, position: int, end: int) -> list[int | None]:
        """A ground for each mark up to the row's own, with which they are stored."""
        marks = islice(_CELL_ENDS.finditer(self._file.characters, position, end), _MOST_CELLS + 1)
        for count, mark in enumerate(marks, 1):
            formatting = self._formatting.paragraphs.at(mark.start())
            if "row" in formatting:
                row = formatting["row"]
                return [UNKNOWN] * count if row is None else (row + [None] * count)[:count]
        return [UNKNOWN] * _MOST_CELLS
