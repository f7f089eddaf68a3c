"""Bytes to document."""

from collections.abc import Mapping

from textspur.document import Document
from textspur.outcome import Reason, Refusal
from textspur.readers.content import Content
from textspur.readers.formats import all_formats
from textspur.scan import Scan
from textspur.settings import Limits

# Raise this when a reader's output changes: stored documents are then read again.
VERSION = 1


def read(
    data: bytes, limits: Limits, name: str = "", scans: Mapping[int, Scan] | None = None
) -> Document:
    """Read a file of any known format, or raise `Refusal`.

    The file's `name` only tells Markdown from plain text where the content does not.
    `scans` is what OCR has read of its `scanned_pages`; nothing is recognised here.
    """
    if not data:
        raise Refusal(Reason.EMPTY)
    content = Content(data, limits, name, scans)
    return next(row for row in all_formats() if row.recognises(content)).read(content)
