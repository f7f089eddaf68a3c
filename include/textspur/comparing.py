"""Compare files with each other, without the archive."""

import hashlib
from functools import lru_cache
from typing import Self

from textspur.document import Document
from textspur.outcome import Reason, Refusal, TextspurError
from textspur.readers.parser import Parser
from textspur.reuse.compare import Prepared
from textspur.settings import Limits, absolute, load_settings
from textspur.sources.fetch import fetch
from textspur.sources.file import shown
from textspur.sources.walk import walk

_KEPT_DOCUMENTS = 256


class Unread(TextspurError):
    """The file is there, but yields no text."""


def read_one(parser: Parser, path: str, limits: Limits) -> tuple[Document, str]:
    """A file's document and its SHA-256. Raises TextspurError if it yields none."""
    place = absolute(path)
    file = next(walk(place, {}), None)
    if file is None or file.location != shown(place):
        raise TextspurError(f"{shown(path)} is a folder. Give a file.")
    try:
        ((file, data),) = [(file, b"")] if file.reason else fetch([file], {}, limits)
        if file.reason:
            raise Refusal(file.reason, file.detail)
        return parser.read(data, shown(path).rpartition("/")[2]), hashlib.sha256(data).hexdigest()
    except Refusal as refusal:
        cause = f"{refusal.reason}. {refusal.reason.advise(refusal.detail)}"
        raise Unread(f"{shown(path)}: {cause}") from None


class Comparer:
    """Reads each file once, as long as it is among the latest."""

    def __init__(self) -> None:
        self._settings = load_settings()
        self._parser = Parser(self._settings.limits)
        self.prepared = lru_cache(_KEPT_DOCUMENTS)(self._prepare)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._parser.close()

    def _prepare(self, path: str) -> Prepared:
        document, _ = read_one(self._parser, path, self._settings.limits)
        if not document.text.strip():
            raise Unread(f"{shown(path)}: {Reason.NO_TEXT}. {Reason.NO_TEXT.advice}")
        return Prepared(document, self._settings.screening)
