"""What is kept under a content's hash: the original file and its extraction."""

import msgspec
import pyarrow as pa

from textspur.document import Document
from textspur.storage.store import Store


def original_key(sha256: str) -> str:
    return f"originals/{sha256[:2]}/{sha256}"


def extraction_key(sha256: str, recipe: str) -> str:
    return f"extractions/{sha256[:2]}/{sha256}/{recipe}.json.zst"


def write_extraction(store: Store, sha256: str, recipe: str, document: Document) -> None:
    sink = pa.BufferOutputStream()
    with pa.CompressedOutputStream(sink, "zstd") as stream:
        stream.write(msgspec.json.encode(document))
    store.write(extraction_key(sha256, recipe), sink.getvalue().to_pybytes())


def read_extraction(store: Store, sha256: str, recipe: str) -> Document | None:
    """None if this recipe has not read the content, or if what it stored is damaged."""
    try:
        data = store.read(extraction_key(sha256, recipe))
    except FileNotFoundError:
        return None
    try:
        stream = pa.CompressedInputStream(pa.BufferReader(data), "zstd")
        return msgspec.json.decode(stream.read(), type=Document)
    except (OSError, msgspec.DecodeError):
        return None
