"""Compare files with each other, without the archive."""

import hashlib
from collections.abc import Callable
from functools import lru_cache, partial
from typing import Self

from textspur.deep import require
from textspur.document import Document
from textspur.outcome import Reason, Refusal, TextspurError
from textspur.readers.parser import Parser
from textspur.reuse.compare import Prepared
from textspur.settings import Limits, Screening, absolute, cores, load_settings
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
        document = parser.read_whole(data, shown(path).rpartition("/")[2])
    except Refusal as refusal:
        cause = f"{refusal.reason}. {refusal.reason.advise(refusal.detail)}"
        raise Unread(f"{shown(path)}: {cause}") from None
    return document, hashlib.sha256(data).hexdigest()


class Comparer:
    """Reads each file once, as long as it is among the latest."""

    def __init__(self, *, deep: bool = False) -> None:
        self._settings = load_settings()
        self._ready: Callable[[Document, Screening], Prepared] = Prepared
        if deep:
            require()
            from textspur.deep.compare import Embedded
            from textspur.deep.encoder import load_encoder

            encoder = load_encoder(self._settings.deep.model, cores())
            self._ready = partial(Embedded, encoder=encoder)
        self._parser = Parser(self._settings.limits)
        self.prepared = lru_cache(_KEPT_DOCUMENTS)(self._prepare)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._parser.close()

    def _prepare(self, path: str) -> Prepared:
        document, _ = read_one(self._parser, path, self._settings.limits)
        if not document.text.strip():
            reason = document.reason or Reason.NO_TEXT
            raise Unread(f"{shown(path)}: {reason}. {reason.advise(document.detail)}")
        return self._ready(document, self._settings.screening)
