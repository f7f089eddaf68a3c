"""Dates as files spell them. What is not clear stays unknown."""

import re
import warnings
from datetime import UTC, date, datetime, timedelta, timezone

_PDF_DATE = re.compile(
    r"""(?:D:\s*)?(?P<year>\d{4})(?P<rest>(?:\d\d){0,5})(?P<fraction>\.\d+)?\s*
    (?:(?P<utc>Z)[\d':]*|(?P<sign>[+-])(?P<hours>\d\d?)[':]?(?P<minutes>\d\d)?'*)?""",
    re.VERBOSE | re.ASCII,
)
_NUMERIC_DAY = re.compile(r"(?<![\d./-])(\d\d?)([./-])\s?(\d\d?)\2\s?(\d{4})")
_YEAR = re.compile(r"(?<!\d)\d{4}(?!\d)")
# What programs write for "never": the zero of their clock, which a zone can move by a day.
_EPOCHS = (date(1970, 1, 1), date(1980, 1, 1))
_LONGEST = 100


def parse_date(raw: str) -> datetime | None:
    """Parse a PDF date, ISO 8601 or clear free text. The result has a zone only if `raw` has."""
    raw = raw.strip(" \t\r\n\0")
    if len(raw) > _LONGEST:
        return None
    try:
        moment = _parse(raw)
    except ValueError, ArithmeticError:
        return None
    return real_date(moment)


def real_date(moment: datetime | None) -> datetime | None:
    """None for a placeholder, such as the year 1601 or the start of 1970."""
    if moment is None or not _EPOCHS[0].year <= moment.year < 9999 or moment.date() in _EPOCHS:
        return None
    return moment


def _parse(raw: str) -> datetime | None:
    match = _PDF_DATE.fullmatch(raw)
    # "2021-03" is a month, not a year with a zone.
    if match and (match["rest"] or not match["sign"]):
        return _pdf_date(match)
    if re.fullmatch(r"\d{4}-\d\d", raw):
        raw += "-01"
    raw = raw.removeprefix("D:")
    try:
        return datetime.fromisoformat(raw)
    except ValueError:
        return _free_text(raw)


def _pdf_date(match: re.Match[str]) -> datetime:
    digits = match["rest"] + "0101000000"[len(match["rest"]) :]
    month, day, hour, minute, second = (int(digits[at : at + 2]) for at in range(0, 10, 2))
    zone = UTC if match["utc"] else None
    if match["sign"]:
        offset = timedelta(hours=int(match["hours"]), minutes=int(match["minutes"] or 0))
        zone = timezone(-offset if match["sign"] == "-" else offset)
    microsecond = int((match["fraction"] or ".")[1:7].ljust(6, "0"))
    return datetime(int(match["year"]), month, day, hour, minute, second, microsecond, zone)


def _free_text(raw: str) -> datetime | None:
    from dateutil import parser

    if not _YEAR.search(raw):
        return None
    day_first = False
    if numeric := _NUMERIC_DAY.search(raw):
        first, second = int(numeric[1]), int(numeric[3])
        day_first = numeric[2] == "."
        if not day_first and first != second and max(first, second) <= 12:
            return None
    # dateutil reads "GMT+1" the POSIX way, as one hour behind.
    raw = re.sub(r"(?:GMT|UTC)(?=[+-]\d)", "", raw)
    with warnings.catch_warnings(action="ignore"):
        # Two defaults show whether the text names a whole day.
        one, other = (
            parser.parse(raw, default=default, dayfirst=day_first, tzinfos=_zone)
            for default in (datetime(2000, 1, 1), datetime(2004, 3, 3))
        )
    return one if one == other else None


def _zone(name: str | None, offset: int | None) -> timezone | None:
    """A name such as "CST" means several zones, so only an offset counts."""
    return None if offset is None else timezone(timedelta(seconds=offset))
