"""What is kept under a content's hash: the original file and its extraction."""

import hashlib
from compression import zstd
from contextlib import suppress

import msgspec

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
    store.write(key, zstd.compress(msgspec.json.encode(record), level=1))


def read_packed[T](store: Store, key: str, kind: type[T]) -> T | None:
    """None if it is missing or damaged."""
    try:
        data = store.read(key)
    except FileNotFoundError:
        return None
    try:
        return msgspec.json.decode(zstd.decompress(data), type=kind)
    except zstd.ZstdError, msgspec.DecodeError:
        return None
