"""Semesters, and the ways in which people spell them."""

import re
from datetime import date
from typing import NamedTuple

from textspur.outcome import TextspurError
from textspur.settings import Semesters

_WINTER = r"winter|wise|ws|herbst|hs|fall|autumn|zs|zimní|zima"
_SUMMER = r"sommer|summer|sose|ss|frühjahrs?|fruehjahrs?|frühlings?|fs|spring|ls|letní|lato"
_GAP = r"[\s_.'’-]{0,3}"
_YEARS = r"(?P<first>\d{4}|\d\d)(?:(?:\s?[/_–-]\s?)?(?P<second>\d{4}|\d\d))?(?!\d)"
_NO_LETTER = r"[^\W\d_]"


def _spellings(*, lone_letters: bool) -> list[re.Pattern[str]]:
    winter, summer = (f"{_WINTER}|w", f"{_SUMMER}|s") if lone_letters else (_WINTER, _SUMMER)
    season = rf"(?:(?P<winter>{winter})|{summer})(?:{_GAP}(?:semest(?:er|r)|sem|term))?"
    return [
        re.compile(rf"(?<!{_NO_LETTER}){season}{_GAP}{_YEARS}", re.I),
        re.compile(rf"(?<![^\W_]){_YEARS}{_GAP}{season}(?!{_NO_LETTER})", re.I),
    ]


_WITHIN_TEXT = [
    *_spellings(lone_letters=False),
    # A lone letter is a season only right after a whole year: "2024_S_Meier" is a person.
    re.compile(
        r"(?<![^\W_])(?P<first>\d{4})(?P<second>)(?:[ _-](?=.(?:/|$)))?"
        r"(?:(?P<winter>w)|s)(?![^\W_])",
        re.I,
    ),
]
# "LS11" is a chair and "Fall 12" a legal case, unless a semester is expected there.
_VAGUE = re.compile(r"(?:[lz]s|fall|spring|lato|zima)[\s_.-]*\d\d|hs \d\d", re.I)
_ALONE = _spellings(lone_letters=True)


class Semester(NamedTuple):
    """`year` is the year in which it starts, so semesters sort by time."""

    year: int
    is_winter: bool

    @property
    def key(self) -> int:
        return self.year * 10 + 1 + self.is_winter

    @property
    def name(self) -> str:
        return f"WS {self.year}/{(self.year + 1) % 100:02}" if self.is_winter else f"SS {self.year}"

    def start(self, months: Semesters) -> date:
        return date(self.year, months.winter if self.is_winter else months.summer, 1)

    def following(self) -> Semester:
        return Semester(self.year + self.is_winter, not self.is_winter)

    @classmethod
    def containing(cls, day: date, months: Semesters) -> Semester:
        if day.month < months.summer:
            return cls(day.year - 1, True)
        return cls(day.year, day.month >= months.winter)


def parse_semester(text: str) -> Semester | None:
    """The semester in a text that is meant to name one, or None if it names none or several."""
    for spelling in _ALONE:
        if (match := spelling.fullmatch(text.strip())) and (semester := _semester(match)):
            return semester
    found = find_semesters(text)
    return found.pop() if len(found) == 1 else None


def require_semester(text: str | None) -> Semester | None:
    """For what a user has typed: nothing is None, and anything else must be a semester."""
    if not text or not text.strip():
        return None
    if semester := parse_semester(text):
        return semester
    raise TextspurError(f'"{text}" is no semester. Write it as WS2023 or SoSe24.')


def find_semesters(text: str) -> set[Semester]:
    """Every semester that a path or a name mentions."""
    found = set()
    for spelling in _WITHIN_TEXT:
        if not spelling.search(text):
            continue
        matches = (match for match in spelling.finditer(text) if not _VAGUE.fullmatch(match[0]))
        found |= {semester for match in matches if (semester := _semester(match))}
        # What one spelling has used is gone: "WS23_SS24" does not hold "23_SS".
        text = spelling.sub(lambda match: "|" if _semester(match) else match[0], text)
    return found


def _semester(match: re.Match[str]) -> Semester | None:
    first, second, is_winter = match["first"], match["second"], bool(match["winter"])
    if len(first) == 4 and not 1950 <= int(first) < 2100:  # "WS2324"
        first, second = first[:2], first[2:]
        if not _follows(first, second):
            return None
    year = int(first)
    if len(first) == 2:
        year += 1900 if year >= 70 else 2000
    if second and _follows(first, second):
        # The summer of the academic year 2023/24 lies in 2024.
        return Semester(year + (not is_winter), is_winter)
    # "HS123456" is a student's number, while "SS24/01" is a semester and a folder.
    runs_on = second and match.end("first") == match.start("second")
    return None if runs_on else Semester(year, is_winter)


def _follows(first: str, second: str) -> bool:
    return (int(first) + 1) % 100 == int(second) % 100
