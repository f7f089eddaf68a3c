"""Cells as text. A sheet's name is a heading, and each row a paragraph with tabs between cells."""

import re
from collections.abc import Iterable, Mapping
from datetime import datetime, timedelta

from textspur.document import Role
from textspur.readers.office.draft import Draft

_BUILT_IN_DATES = frozenset([*range(14, 23), *range(27, 37), 45, 47, *range(50, 59)])
_BUILT_IN_PERCENTAGES = (9, 10)
_LITERALS = re.compile(r'"[^"]*+"?|[\\_*].|\[(?![hms]+\])[^\]]*+\]?|general', re.IGNORECASE)
_LAST_DAY = 2_957_000
_FEW_CELLS, _BATCH_CHARACTERS = 32, 20_000


class Numbers:
    """Dates are spelt the ISO way, and other numbers in full, whatever the cell's format."""

    def __init__(
        self, format_ids: Iterable[int] = (), codes: Mapping[int, str] = {}, from_1904: bool = False
    ) -> None:
        """`format_ids` has one entry for each cell style; `codes` are the file's own formats."""
        kinds = dict.fromkeys(_BUILT_IN_DATES, "date") | dict.fromkeys(_BUILT_IN_PERCENTAGES, "%")
        kinds |= {number: _kind(code) for number, code in codes.items()}
        self._kinds = {style: kinds.get(number) for style, number in enumerate(format_ids)}
        self._epoch = datetime(1904, 1, 1) if from_1904 else datetime(1899, 12, 30)

    def spell(self, value: float, style: int) -> str:
        kind = self._kinds.get(style)
        if kind == "date" and 0 <= value < _LAST_DAY:
            moment = self._epoch + timedelta(seconds=round(value * 86_400))
            return str(moment.time()) if value < 1 else str(moment).removesuffix(" 00:00:00")
        # Excel shows 15 digits, which hides the noise of binary fractions.
        return f"{value * 100:.15g}%" if kind == "%" else f"{value:.15g}"


def _kind(code: str) -> str:
    marks = _LITERALS.sub("", code).lower()
    if "%" in marks:
        return "%"
    # A bracket is left only in a duration, which is no time of day.
    return "date" if "[" not in marks and not set(marks).isdisjoint("ymdhs") else ""


def add_sheet(draft: Draft, name: str, rows: Iterable[list[str]]) -> None:
    """Rows are short, so many are cleaned at once. Those before any damage are kept."""
    batch: list[str] = []
    size, most = 0, draft.limits.characters
    try:
        for cells in rows:
            # One long shared string in every cell would make a row of gigabytes.
            while len(cells) > _FEW_CELLS and sum(map(len, cells[: len(cells) // 2])) > most:
                cells = cells[: len(cells) // 2]
            if row := "\t".join(filter(None, cells)):
                if name:
                    draft.add(name, Role.HEADING)
                    name = ""
                batch.append(row)
                size += len(row)
                if size > _BATCH_CHARACTERS:
                    full, batch, size = batch, [], 0
                    draft.add("\n\n".join(full))
    finally:
        draft.add("\n\n".join(batch))
