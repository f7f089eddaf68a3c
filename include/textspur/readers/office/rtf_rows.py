"""The grounds of an RTF table's cells. A row may be defined before its text, after it or both."""

import re
from collections.abc import Callable

from textspur.readers.office.colours import UNKNOWN

# From a fill, the colour of the dots on it, and their share.
Ground = Callable[[int | None, int | None, int | None], int | None]

_ROW_END = re.compile(rb"\\row(?![a-z])")
_CELL_WORD = re.compile(rb"\\(cellx|clcbpat|clcfpat|clshdng|clbg|trcbpat|trshdng)(\d{0,9})")
_SHADING = (b"clcbpat", b"clcfpat", b"clshdng")


class Rows:
    def __init__(self, data: bytes, ground: Ground) -> None:
        self._data, self._ground = data, ground
        self._grounds: list[int | None] = []
        # Where the current row ends, and the number of the current cell: None between rows.
        self._end = 0
        self._cell: int | None = None
        self._has_inner_table = False

    def ground_at(self, position: int) -> int | None:
        cell = self._cell_at(position)
        is_known = cell < len(self._grounds) and not self._has_inner_table
        return self._grounds[cell] if is_known else UNKNOWN

    def end_cell(self, position: int) -> None:
        self._cell = self._cell_at(position) + 1

    def end_row(self) -> None:
        self._cell = None

    def _cell_at(self, position: int) -> int:
        if self._cell is None:
            self._cell = 0
            self._look_ahead(position)
        return self._cell

    def _look_ahead(self, position: int) -> None:
        data, start = self._data, self._end
        found = _ROW_END.search(data, max(start, position))
        self._end = found.end() if found else len(data)
        self._has_inner_table = data.find(b"\\nestrow", start, self._end) >= 0
        # Without a definition, that of the row before holds.
        if (defined := data.rfind(b"\\trowd", start, self._end)) >= 0:
            self._grounds = self._defined(_CELL_WORD.findall(data, defined, self._end))

    def _defined(self, words: list[tuple[bytes, bytes]]) -> list[int | None]:
        grounds: list[int | None] = []
        numbers: dict[bytes, int] = {}
        # Programs disagree on whether the shading of a whole row shows.
        below = UNKNOWN if any(name.startswith(b"tr") for name, _ in words) else None
        for name, number in words:
            numbers[name] = int(number or 0)
            if name == b"cellx":
                own = UNKNOWN if b"clbg" in numbers else self._ground(*map(numbers.get, _SHADING))
                grounds.append(below if own is None else own)
                numbers = {}
        return grounds
