"""Regular expressions for words, which both Tantivy and Python's `re` understand."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from textspur.search.words import SPELT_OUT_UMLAUT, folded

_UNIT = re.compile(rf"{SPELT_OUT_UMLAUT.pattern}|ss|\?$|.")


def literal(word: str) -> str:
    """Of all that a word can hold, only the + of C++ means something to either."""
    return word.replace("+", r"\+")


def any_of(words: Iterable[str]) -> str:
    return f"(?:{'|'.join(map(literal, words))})"


def wildcard(pattern: str, one: str = ".", many: str = ".*") -> list[str]:
    """Piece by piece. A letter stands for its accented forms, and a final ? may be none."""
    parts = []
    for unit in _UNIT.finditer(pattern):
        letter = unit[1] or folded(unit[0])
        if letter == "*":
            parts.append(many)
        elif letter == "?":
            parts.append(one + "?" * (unit.end() == len(pattern)))
        elif letter == "ss":
            parts.append("(?:[sśš]{2}|ß)")
        elif len(letter) == 1:
            parts.append(f"[{letter}{unit[0][0]}{_accented()[letter]}]")
            parts += ["e?"] * bool(unit[1] or unit[0] in "äöü")
        else:
            parts.append(any_of([unit[0], letter]))
    return parts


@cache
def _accented() -> dict[str, str]:
    found: dict[str, str] = defaultdict(str)
    for letter in filter(str.islower, map(chr, range(0xE0, 0x250))):
        found[folded(letter)] += letter
    return found
