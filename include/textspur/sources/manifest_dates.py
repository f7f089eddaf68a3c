"""The dates of a manifest. Whether 03/04/2024 is in March is decided by its whole column."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from typing import Any

from dateutil import parser

_EITHER_WAY = re.compile(r"(\d\d?)[/-](\d\d?)[/-](?:\d{4}|\d\d)\b")
_SPREADSHEET_DAY = re.compile(r"[2-6]\d{4}(?:[.,]\d+)?")
_SPREADSHEET_EPOCH = datetime(1899, 12, 30)
_GERMAN_MONTHS = (
    "Januar Jänner", "Februar", "März Mär Mrz", "", "Mai", "Juni", "Juli", "", "", "Oktober Okt",
    "", "Dezember Dez",
)  # fmt: skip


class _Words(parser.parserinfo):
    MONTHS: list[Any] = [  # noqa: RUF012
        (*english, *german.split())
        for english, german in zip(parser.parserinfo.MONTHS, _GERMAN_MONTHS, strict=True)
    ]
    JUMP = [*parser.parserinfo.JUMP, "Uhr", "um"]  # noqa: RUF012


_PARSER = parser.parser(_Words())


class DateColumn:
    def __init__(self, cells: Iterable[str]) -> None:
        pairs = [match.groups() for cell in cells if (match := _EITHER_WAY.match(cell))]
        self._day_first = any(int(first) > 12 for first, _ in pairs)
        self._month_first = any(int(second) > 12 for _, second in pairs)

    def parse(self, cell: str) -> datetime | None:
        """A time with a zone becomes UTC. Raises ValueError, with a sentence, if it is unclear."""
        if not cell:
            return None
        if _SPREADSHEET_DAY.fullmatch(cell):
            seconds = round(float(cell.replace(",", ".")) * 86_400)
            return _SPREADSHEET_EPOCH + timedelta(seconds=seconds)
        day_first = not re.match(r"\d{4}", cell)
        if match := _EITHER_WAY.match(cell):
            first, second = map(int, match.groups())
            if (
                self._day_first == self._month_first
                and first != second
                and max(first, second) <= 12
            ):
                raise ValueError(f'"{cell}" could have the day or the month first.')
            day_first = self._day_first
        try:
            # Two defaults that differ in every part show whether the cell left one out.
            found, again = (
                _PARSER.parse(re.sub(r"(?<=\d)\. ", " ", cell), default, dayfirst=day_first)
                for default in (datetime(2000, 1, 1), datetime(2004, 3, 3))
            )
        except ValueError, ArithmeticError:
            raise ValueError(f'"{cell}" is no date.') from None
        if found != again or not 1900 <= found.year < 2200:
            raise ValueError(f'"{cell}" is not a whole date.')
        found = found.astimezone(UTC) if found.tzinfo else found
        return found.replace(tzinfo=None, microsecond=0)
