"""From what was typed to a tree. Any text is a query: what makes no sense is read as words."""

import re
from collections.abc import Callable
from enum import StrEnum

from msgspec import Struct

from textspur.search.words import LONGEST_WORD, lowered, plain, words_of
from textspur.semester import parse_semester

MOST_WORDS, MOST_PATTERNS = 100, 8
_MOST_CHARACTERS, _MOST_STARS, _DEEPEST = 2_000, 3, 12
# Tantivy's time for a sloppy phrase explodes with its length.
_MOST_SLOP, _MOST_SLOPPY_WORDS = 50, 4
_QUOTES = '"„“”«»'
_TOKEN = re.compile(
    rf"""
      (?P<bracket>[()])
    | (?P<sign>[-+])(?=[\w({_QUOTES}])
    | (?P<field>[^\W\d][\w.-]{{0,200}}):(?=[^\s/:)])
    | [{_QUOTES}](?P<phrase>[^{_QUOTES}]*)(?P<closed>[{_QUOTES}](?:~(?P<slop>[0-9]{{1,4}}))?)?
    | (?P<word>[^\s(){_QUOTES}]+)
    """,
    re.VERBOSE,
)
_OPERATORS = {"AND": "AND", "UND": "AND", "OR": "OR", "ODER": "OR", "NOT": "NOT", "NICHT": "NOT"}
_FUZZY = re.compile(r"(.+)~([0-9]?)")
_PATTERN_PART = re.compile(r"(?:[^\W_]|[*?])+")


class Hint(StrEnum):
    """Why a query was not searched quite as typed. Each has a text in messages/search.toml."""

    NO_WORDS = "no_words"
    TOO_LONG = "too_long"
    UNBALANCED = "unbalanced"
    UNKNOWN_FIELD = "unknown_field"
    NO_SUCH_FIELD = "no_such_field"
    WILDCARDS = "wildcards"
    SLOP = "slop"
    CATCHING_UP = "catching_up"


class Phrase(Struct, frozen=True):
    """One word or several in a row. A word may hold the wildcards * and ?."""

    words: tuple[str, ...]
    field: str = ""
    inflect: bool = True
    slop: int = 0
    edits: int = 0


class Anything(Struct, frozen=True):
    """`*`, or `field:*` for the documents that have the field."""

    field: str = ""


class Not(Struct, frozen=True):
    part: Node


class Group(Struct, frozen=True):
    parts: tuple[Node, ...]
    needs_all: bool


Node = Phrase | Anything | Not | Group


def has_wildcard(word: str) -> bool:
    return "*" in word or "?" in word


class Parser:
    """The limits and the hints hold for all that one parser reads."""

    def __init__(self, resolve: Callable[[str], str | None]) -> None:
        """`resolve` gives the full name of a typed field, if there is one."""
        self.hints: set[Hint] = set()
        self._resolve = resolve
        self._words_left, self._patterns_left = MOST_WORDS, MOST_PATTERNS
        self._tokens: list[re.Match[str]] = []

    def parse(self, text: str, field: str = "") -> Node | None:
        if len(text) > _MOST_CHARACTERS:
            self.hints.add(Hint.TOO_LONG)
            text = text[:_MOST_CHARACTERS].rsplit(" ", 1)[0]
        self._tokens = list(_TOKEN.finditer(plain(text)))[::-1]
        return self._group(field, 0)

    def _group(self, field: str, depth: int) -> Node | None:
        """NOT binds tightest, then AND, then OR."""
        choices: list[list[Node | None]] = [[]]
        negated, own_field = False, field
        while self._tokens:
            token = self._tokens.pop()
            operator = _OPERATORS.get(token["word"])
            if token[0] == ")" and depth:
                break
            if token[0] == ")" or (token[0] == "(" and depth == _DEEPEST):
                self.hints.add(Hint.UNBALANCED)
            elif operator == "OR":
                choices.append([])
            elif operator or token["sign"]:
                negated ^= operator == "NOT" or token["sign"] == "-"
            elif token["field"] and own_field == "" and (known := self._resolve(token["field"])):
                own_field = known
            elif token["field"]:
                if not own_field:
                    self.hints.add(Hint.UNKNOWN_FIELD)
                word = self._word(token["field"], own_field)
                choices[-1].append(word and (Not(word) if negated else word))
            else:
                part = self._part(token, own_field, depth)
                choices[-1].append(part and (Not(part) if negated else part))
                negated, own_field = False, field
        else:
            if depth:
                self.hints.add(Hint.UNBALANCED)
        return _joined([_joined(parts, True) for parts in choices], False)

    def _part(self, token: re.Match[str], field: str, depth: int) -> Node | None:
        if token["bracket"]:
            return self._group(field, depth + 1)
        if token["word"]:
            return self._word(token["word"], field)
        if not token["closed"]:
            self.hints.add(Hint.UNBALANCED)
        # In a quotation, ? is a question mark.
        words = self._words(token["phrase"].replace("?", " "))
        slop = min(int(token["slop"] or 0), _MOST_SLOP)
        is_simple = len(words) <= _MOST_SLOPPY_WORDS and not any(map(has_wildcard, words))
        if slop and not (is_simple and self._may_be_pattern()):
            self.hints.add(Hint.SLOP)
            slop = 0
        return Phrase(words, field, len(words) > 1, slop) if words else None

    def _word(self, typed: str, field: str) -> Node | None:
        if not typed.strip("*"):
            return Anything(field) if self._within_limit(["*"]) else None
        if field == "semester" and (semester := parse_semester(typed)):
            typed = semester.name
        fuzzy = _FUZZY.fullmatch(typed)
        words = self._words(fuzzy[1] if fuzzy else typed)
        # A fuzzy word's automaton grows with the square of its length.
        is_one_word = len(words) == 1 and len(words[0]) <= LONGEST_WORD
        if fuzzy and is_one_word and not has_wildcard(words[0]) and self._may_be_pattern():
            edits = int(fuzzy[2]) if fuzzy[2] else 1 + (len(words[0]) > 5)
            return Phrase(words, field, edits=min(edits, 2, len(words[0]) - 1))
        return Phrase(words, field) if words else None

    def _words(self, typed: str) -> tuple[str, ...]:
        if not has_wildcard(typed):
            return self._within_limit(words_of(typed))
        words, parts = [], _PATTERN_PART.findall(lowered(typed))
        for part in parts:
            part = re.sub(r"\*[*?]+|\?+$", lambda run: run[0][0], part)
            letters = sum(map(str.isalnum, part))
            if not has_wildcard(part) or not letters:
                words += words_of(part)
            elif (
                (part[0].isalnum() or (letters > 1 and len(parts) == 1))
                and len(part) <= LONGEST_WORD // 2
                and part.count("*") <= _MOST_STARS
                and self._may_be_pattern()
            ):
                words.append(part)
            else:
                self.hints.add(Hint.WILDCARDS)
                words += words_of(part)
        return self._within_limit(words)

    def _may_be_pattern(self) -> bool:
        self._patterns_left -= 1
        if self._patterns_left < 0:
            self.hints.add(Hint.WILDCARDS)
        return self._patterns_left >= 0

    def _within_limit(self, words: list[str]) -> tuple[str, ...]:
        if len(words) > self._words_left:
            self.hints.add(Hint.TOO_LONG)
        kept = tuple(words[: self._words_left])
        self._words_left -= len(kept)
        return kept


def _joined(parts: list[Node | None], needs_all: bool) -> Node | None:
    distinct = tuple(dict.fromkeys(filter(None, parts)))
    return Group(distinct, needs_all) if len(distinct) > 1 else next(iter(distinct), None)
