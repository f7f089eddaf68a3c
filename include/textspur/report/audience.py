"""Who reads a report, and so how much of each source they are told."""

import re
from collections.abc import Iterable
from enum import StrEnum
from pathlib import PurePosixPath

from msgspec import Struct, field
from sqlalchemy import ColumnElement, true

from textspur.names import is_generic, name_words
from textspur.screening.works import Work
from textspur.settings import Kind

# Stands for each character of a name, so that offsets still hold. No document's text has it.
BLANK = "\0"
_WORD = re.compile(r"[^\W_]+")
# A shorter one cannot be told from any other number in a text.
_SHORTEST_NUMBER = 4


class Sight(StrEnum):
    OPEN = "open"
    PSEUDONYM = "pseudonym"
    # Outside the reader's grants: the matched passages, and nothing else.
    RESTRICTED = "restricted"


class Audience(Struct, frozen=True):
    language: str = "en"
    pseudonymise: bool = False
    # The rows of fact_submission that the reader may see.
    sees: ColumnElement[bool] = field(default_factory=true)

    def sight(self, work: Work, source: Work, is_granted: bool) -> Sight:
        if not is_granted:
            return Sight.RESTRICTED
        is_own = work.has_submitter_of(source) and all(
            one.identity in work.identities for one in source.labels.submitters
        )
        is_of_others = source.kind is Kind.SUBMISSIONS and not is_own
        return Sight.PSEUDONYM if self.pseudonymise and is_of_others else Sight.OPEN


class Veil:
    """Blanks other people's names wherever they turn up: on a copied title page, in a reason."""

    def __init__(self, own: Work) -> None:
        self._own = {
            word
            # Of a file that is only checked, the reader may have claimed any name.
            for one in (own.labels.submitters if own.submission_key else ())
            for word in _WORD.findall(f"{one.name or ''} {one.identifier or ''}".casefold())
        }
        self._names: set[str] = set()
        self._identifiers: set[str] = set()
        self._phrases: set[str] = set()

    def cover(self, source: Work, title: str | None, people: Iterable[str]) -> None:
        for one in source.labels.submitters:
            self._names.update(word for word in name_words(one.name or "") if len(word) > 1)
            if len(identifier := _plain(one.identifier or "")) >= _SHORTEST_NUMBER:
                is_word = _WORD.fullmatch(identifier)
                (self._identifiers if is_word else self._phrases).add(identifier)
        self.cover_people(people)
        self._phrases.update(map(_plain, [source.path, PurePosixPath(source.path).name]))
        if title and len(title.split()) > 2:
            self._phrases.add(_plain(title))

    def cover_people(self, names: Iterable[str]) -> None:
        """A file's author may be an office, so its words are blanked only together."""
        for name in (name for name in names if not is_generic(name)):
            if not self._own.issuperset(_WORD.findall(name.casefold())):
                self._phrases.add(_plain(name))

    def __call__(self, text: str) -> str:
        # "İ" alone has a lower case of another length.
        lower = text.replace("İ", "I").replace("\n", " ").lower()
        for phrase in (phrase for phrase in self._phrases if phrase and phrase in lower):
            for found in re.finditer(rf"(?<![^\W\d_]){re.escape(phrase)}(?!\w)", lower):
                text = text[: found.start()] + BLANK * len(found[0]) + text[found.end() :]
        if not (self._names or self._identifiers):
            return text
        names = set(filter(self._is_name, set(_WORD.findall(text))))
        return _WORD.sub(lambda word: BLANK * len(word[0]) if word[0] in names else word[0], text)

    def _is_name(self, word: str) -> bool:
        if word.casefold() in self._own:
            return False
        if _plain(word) in self._identifiers:
            return True
        # With or without the s of a genitive.
        forms = name_words(f"{word} {word.removesuffix('s')}") if word[0].isupper() else []
        return not self._names.isdisjoint(forms)


def _plain(text: str) -> str:
    """Student numbers are written with and without their leading zeros."""
    return " ".join(text.replace("İ", "I").lower().split()).lstrip("0")
