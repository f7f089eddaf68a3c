"""This machine's search index against the warehouse, as far as it has caught up."""

import json
import zlib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import tantivy
from sqlalchemy import select

from textspur.search.index import Index, State
from textspur.search.position import INDEXED, changed
from textspur.verification.faults import Fault, Kind
from textspur.warehouse.schema import fact_submission
from textspur.workspace import Workspace

_BLOCK = 1 << 20


def find(workspace: Workspace) -> Iterator[Fault]:
    """An index that is not there, or is of another warehouse, is built by the next search."""
    index = Index(workspace)
    if not index.folder.exists():
        return
    with index.at_rest() as state:
        is_sound = not state or index.lag(state) is None or _is_sound(index, state)
    if not is_sound:
        yield Fault(Kind.SEARCH_DAMAGED, str(index.folder))


def mend(workspace: Workspace, faults: list[Fault]) -> None:
    Index(workspace).rebuild()


def _is_sound(index: Index, state: State) -> bool:
    folder = index.folder / state.generation
    try:
        segments = json.loads((folder / "meta.json").read_bytes())["segments"]
        names = (segment["segment_id"].replace("-", "") for segment in segments)
        if not all(_has_its_checksum(path) for name in names for path in folder.glob(f"{name}.*")):
            return False
        searcher = index.open(state).searcher()
    except FileNotFoundError, ValueError, LookupError, TypeError:
        return False
    hits = searcher.search(tantivy.Query.all_query(), searcher.num_docs + 1).hits
    copies = Counter(searcher.fast_field_values("key", [address for _, address in hits]))
    with index.workspace.warehouse.reading() as connection:
        copies.subtract(connection.scalars(select(fact_submission.c.submission_key).where(INDEXED)))
        pending, _ = changed(connection, state.position)
    return all(key in pending for key, surplus in copies.items() if surplus)


def _has_its_checksum(path: Path) -> bool:
    """Tantivy ends a file with JSON that has a CRC, that JSON's length, and a magic number."""
    size = path.stat().st_size
    with path.open("rb") as file:
        file.seek(max(size - 8, 0))
        length = int.from_bytes(file.read(4), "little")
        rest, checksum = size - 8 - length, 0
        if rest < 0 or length > _BLOCK:
            return False
        file.seek(0)
        for start in range(0, rest, _BLOCK):
            checksum = zlib.crc32(file.read(min(_BLOCK, rest - start)), checksum)
        return bool(json.loads(file.read(length))["crc"] == checksum)
