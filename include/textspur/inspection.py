"""Read files without storing anything."""

from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from textspur.document import Document
from textspur.language.detect import guess_from_samples
from textspur.outcome import Refusal
from textspur.readers.parser import Parser
from textspur.settings import Limits, absolute
from textspur.sources.fetch import fetch, refuse, unfold
from textspur.sources.file import File, relative, shown
from textspur.sources.walk import walk

_LANGUAGE_SAMPLES = 50


def read_files(paths: Iterable[str], limits: Limits) -> Iterator[tuple[File, Document | None]]:
    """Each file, also of a folder or a ZIP, with its document or with its reason set."""
    # A path that does not exist is reported before any work is done.
    places = [(path, list(walk(absolute(path), {}))) for path in paths]
    with Parser(limits) as parser:
        for path, found in places:
            files = [member for file in found for member in unfold(file, {}, limits)]
            for file in files:
                inside = relative(file.location, shown(absolute(path)))
                file.path = f"{shown(path).rstrip('/')}/{inside}" if inside else shown(path)
            yield from ((file, None) for file in files if file.reason)
            for file, data in fetch([file for file in files if not file.reason], {}, limits):
                yield file, None if file.reason else _parse(parser, file, data)


def _parse(parser: Parser, file: File, data: bytes) -> Document | None:
    try:
        document = parser.read(data, file.location.rpartition("/")[2])
    except Refusal as refusal:
        refuse(file, refusal)
        return None
    file.reason, file.detail = document.reason, document.detail
    return document


def describe(file: File, document: Document | None) -> dict[str, Any]:
    """The record that `textspur inspect --json` prints."""
    document = document or Document(format="", text="", paragraphs=[])
    text = document.text
    record = {
        "file": file.path,
        "format": document.format or None,
        "status": file.status,
        "reason": file.reason,
        "advice": file.reason and file.reason.advise(file.detail),
        "pages": len(document.page_starts) or None,
        "language": guess_from_samples(text, _LANGUAGE_SAMPLES) if text else None,
        "flags": [flag.name for flag in document.flags],
        "flag_details": document.flags,
        "asides": document.asides,
        "metadata": document.metadata,
        "text": text,
    }
    return msgspec.to_builtins(record)
