"""Bytes to document."""

from textspur.document import Document
from textspur.outcome import Reason, Refusal
from textspur.settings import Limits

# Raise this when a reader's output changes: stored documents are then read again.
VERSION = 1


def read(data: bytes, limits: Limits) -> Document:
    """Read a file of any known format, or raise `Refusal`."""
    if not data:
        raise Refusal(Reason.EMPTY)
    if b"%PDF-" not in data[:1024]:
        raise Refusal(Reason.UNSUPPORTED)
    from textspur.readers.pdf.reader import read_pdf

    return read_pdf(data, limits)
