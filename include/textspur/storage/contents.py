"""What is kept under a content's hash: the original file and its extraction."""

import hashlib
from contextlib import suppress

import msgspec
import pyarrow as pa

from textspur.document import Document
from textspur.outcome import TextspurError
from textspur.storage.store import Store


class OriginalLost(TextspurError):
    """Its bytes must not pass for a damaged file of the student's."""


def original_key(sha256: str) -> str:
    return f"originals/{sha256[:2]}/{sha256}"


def read_original(store: Store, sha256: str) -> bytes:
    with suppress(FileNotFoundError):
        if hashlib.sha256(data := store.read(original_key(sha256))).hexdigest() == sha256:
            return data
    raise OriginalLost(f"The stored file {sha256} is missing or damaged. Run `textspur verify`.")


def extraction_key(sha256: str, recipe: str) -> str:
    return f"extractions/{sha256[:2]}/{sha256}/{recipe}.json.zst"


def write_extraction(store: Store, sha256: str, recipe: str, document: Document) -> None:
    document.extraction = recipe
    write_packed(store, extraction_key(sha256, recipe), document)


def read_extraction(store: Store, sha256: str, recipe: str) -> Document | None:
    """None if this recipe has not read the content, or if what it stored is damaged."""
    return read_packed(store, extraction_key(sha256, recipe), Document)


def write_packed(store: Store, key: str, record: object) -> None:
    sink = pa.BufferOutputStream()
    with pa.CompressedOutputStream(sink, "zstd") as stream:
        stream.write(msgspec.json.encode(record))
    store.write(key, sink.getvalue().to_pybytes())


def read_packed[T](store: Store, key: str, kind: type[T]) -> T | None:
    """None if it is missing or damaged."""
    try:
        data = store.read(key)
    except FileNotFoundError:
        return None
    try:
        stream = pa.CompressedInputStream(pa.BufferReader(data), "zstd")
        return msgspec.json.decode(stream.read(), type=kind)
    except OSError, msgspec.DecodeError:
        return None
