"""Read files without storing anything."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import msgspec

from textspur.document import Document
from textspur.outcome import Refusal
from textspur.readers.parser import Parser
from textspur.settings import Limits, absolute
from textspur.sources.fetch import fetch, refuse, unfold
from textspur.sources.file import File, relative, shown
from textspur.sources.walk import walk

_LANGUAGE_SAMPLES = 50


class Result(NamedTuple):
    """A file with its document, or with its reason set."""

    file: File
    document: Document | None = None
    # With a text layer, where that was asked for and the file has scanned pages.
    pdf: bytes | None = None


def read_files(
    paths: Iterable[str], limits: Limits, language: str | None = None, with_pdf: bool = False
) -> Iterator[Result]:
    """Each file, also of a folder or a ZIP. `language` is that of scanned pages."""
    language = None if language == "auto" else language
    # A path that does not exist is reported before any work is done.
    places = [(path, list(walk(absolute(path), {}))) for path in paths]
    with Parser(limits) as parser:
        for path, found in places:
            files = [member for file in found for member in unfold(file, {}, limits)]
            for file in files:
                inside = relative(file.location, shown(absolute(path)))
                file.path = f"{shown(path).rstrip('/')}/{inside}" if inside else shown(path)
            yield from (Result(file) for file in files if file.reason)
            for file, data in fetch([file for file in files if not file.reason], {}, limits):
                yield _parse(parser, file, data, language, with_pdf)


def _parse(parser: Parser, file: File, data: bytes, language: str | None, with_pdf: bool) -> Result:
    result = Result(file)
    if file.reason:
        return result
    try:
        document, scans = parser.read_with_scans(data, file.location.rpartition("/")[2], language)
        result = Result(file, document)
        file.reason, file.detail = document.reason, document.detail
        if with_pdf and scans:
            return Result(
                file, document, parser.searchable_pdf(data, len(document.page_starts), scans)
            )
    except Refusal as refusal:
        refuse(file, refusal)
    return result


def describe(file: File, document: Document | None) -> dict[str, Any]:
    """The record that `textspur inspect --json` prints."""
    from textspur.language.detect import guess_from_samples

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
