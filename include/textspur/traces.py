"""What a file keeps when it is copied, and so may link it to another."""

import re
from collections.abc import Iterator
from datetime import UTC
from pathlib import PureWindowsPath
from typing import NamedTuple

from textspur.document import Document, Metadata
from textspur.keys import key_of
from textspur.names import is_generic, name_words

_DEFAULT_TEMPLATES = frozenset({"normal", "normalemail", "blank", "default", "standard"})
# A title of fewer words is a genre, such as "Bachelorarbeit".
_TITLE_WORDS, _TITLE_WORDS_TO_SPARE_ONE, _MOST_TITLE_WORDS = 3, 5, 24
_STEM_LETTERS = 6
_FILE_NAME = re.compile(r"^Microsoft \w+ - |\.(?:docx?|odt|rtf|pdf|tex|dvi|pages)$", re.IGNORECASE)
# Many an account bears just that.
_FIRST_NAME = re.compile(r"[^\W\d_]{1,9}")


class KeyedTrace(NamedTuple):
    """Traces with one key are the same trace, even if they are spelt differently."""

    key: int
    kind: str
    value: str


def all_traces(document: Document) -> Iterator[KeyedTrace]:
    metadata = document.metadata
    for trace in metadata.traces:
        is_template = trace.kind == "template"
        if not (is_template and PureWindowsPath(trace.value).stem.lower() in _DEFAULT_TEMPLATES):
            yield _keyed(trace.kind, trace.value, trace.value)
    for name in _people(metadata):
        yield _keyed("person", name, sorted(name_words(name)))
    if created := metadata.created:
        instant = created.astimezone(UTC) if created.tzinfo else created
        instant = instant.replace(tzinfo=None, microsecond=0)
        # A full hour is a date with no time, or a program's stand-in for none.
        if instant.minute or instant.second:
            yield _keyed("created", instant.isoformat(), instant)
    if metadata.title and not _FILE_NAME.search(metadata.title):
        yield from (_keyed("title", metadata.title, one) for one in _near_titles(metadata.title))


def _keyed(kind: str, value: str, identity: object) -> KeyedTrace:
    return KeyedTrace(key_of("trace", kind, identity), kind, value)


def _people(metadata: Metadata) -> list[str]:
    """Whoever comments on or corrects a text is a supervisor or a proofreader, and links nobody."""
    editors = [metadata.last_modified_by or "", *metadata.saved_by]
    helpers = metadata.comment_authors + metadata.revision_authors
    named = metadata.authors + [name for name in editors if name not in helpers]
    return [
        name
        for name in named
        if not is_generic(name) and not (name.istitle() and _FIRST_NAME.fullmatch(name))
    ]


def _near_titles(title: str) -> Iterator[list[str]]:
    """Two titles share one of these if they differ in order, endings or at most one word each."""
    stems = sorted({word[:_STEM_LETTERS] for word in name_words(title) if len(word) > 3})
    if len(stems) >= _TITLE_WORDS:
        yield stems
    if _TITLE_WORDS_TO_SPARE_ONE <= len(stems) <= _MOST_TITLE_WORDS:
        yield from (stems[:left_out] + stems[left_out + 1 :] for left_out in range(len(stems)))
