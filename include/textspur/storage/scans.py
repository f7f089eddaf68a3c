"""What OCR has read of a content, so that no later step needs the engine."""

from msgspec import Struct

from textspur.scan import Scan
from textspur.storage.contents import OriginalLost, original_key, read_packed, write_packed
from textspur.storage.store import Store


class _Stored(Struct):
    # Names the version of the OCR step and the language that it was told.
    recipe: str
    pages: dict[int, Scan]


def scans_key(sha256: str) -> str:
    return f"scans/{sha256[:2]}/{sha256}.json.zst"


def write_scans(store: Store, sha256: str, recipe: str, pages: dict[int, Scan]) -> None:
    """OCR takes hours, and what it has read must not outlast an erasure in that time."""
    write_packed(store, scans_key(sha256), _Stored(recipe, pages))
    if not store.exists(original_key(sha256)):
        store.remove(scans_key(sha256))
        raise OriginalLost(f"The stored file {sha256} has gone while OCR was reading it.")


def stored_scans(store: Store, sha256: str, recipe: str | None = None) -> dict[int, Scan]:
    """By page, from 0. With a `recipe`, nothing that another one has read."""
    stored = read_packed(store, scans_key(sha256), _Stored)
    return stored.pages if stored and recipe in (None, stored.recipe) else {}
