"""The fingerprint index: immutable segments in object storage, listed in the warehouse."""

from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

import numpy as np
from sqlalchemy import Connection, delete, select

from textspur.outcome import TextspurError
from textspur.reuse.arrays import Hashes
from textspur.reuse.segment import Segment, merge_segments, write_segment
from textspur.storage.store import Store
from textspur.warehouse.schema import etl_segment
from textspur.warehouse.writes import upsert
from textspur.workspace import Workspace

_PREFIX = "fingerprints"
# Larger segments are not merged further: each worker would have to fetch them again.
_LARGEST_MERGED_BYTES = 2 << 30
_ATTEMPTS = 5


def live_segments(workspace: Workspace) -> dict[str, Segment]:
    """By name, the largest first."""
    store, names = workspace.store, []
    # Listed first: what the writer adds meanwhile is then not taken for a leftover.
    copies = set(store.local_names(_PREFIX))
    for _ in range(_ATTEMPTS):
        with workspace.warehouse.reading() as connection:
            order = etl_segment.c.bytes.desc(), etl_segment.c.name
            names = list(connection.scalars(select(etl_segment.c.name).order_by(*order)))
        try:
            segments = {name: open_segment(store, name) for name in names}
        except FileNotFoundError:
            continue  # it has just been merged into another
        for name in copies - set(names):
            if not store.exists(f"{_PREFIX}/{name}"):
                store.drop_local_copy(f"{_PREFIX}/{name}")
        return segments
    raise TextspurError(
        f"A segment of the fingerprint index is missing from {store.url}. The next run rebuilds it."
    )


def open_segment(store: Store, name: str) -> Segment:
    key = f"{_PREFIX}/{name}"
    with suppress(TextspurError):
        return Segment(store.local(key))
    store.drop_local_copy(key)  # perhaps only this machine's copy is damaged
    return Segment(store.local(key))


def cut_off_segments(workspace: Workspace) -> list[str]:
    """Those that are listed, but are missing or have another size."""
    with workspace.warehouse.reading() as connection:
        listed = connection.execute(select(*etl_segment.c["name", "bytes"])).all()
    return [name for name, size in listed if workspace.store.size(f"{_PREFIX}/{name}") != size]


class IndexWriter:
    """Use it only within `warehouse.exclusively("index")`."""

    def __init__(self, workspace: Workspace, recipe: str) -> None:
        self._workspace, self._recipe = workspace, recipe

    def add(
        self, documents: Mapping[int, Hashes], together: Callable[[Connection, Segment], None]
    ) -> None:
        """`together` runs in the transaction that publishes the new segment."""
        self.drop(documents)
        self._publish(lambda path: write_segment(path, documents), [], together)
        segments = live_segments(self._workspace)
        # Each segment stays larger than all smaller ones together, so there are few.
        sizes = [segment.size for segment in segments.values()]
        for first in range(len(sizes) - 1):
            if 2 * sizes[first] <= sum(sizes[first:]) <= _LARGEST_MERGED_BYTES:
                self._merge(dict(list(segments.items())[first:]), ())
                break

    def drop(self, document_keys: Collection[int]) -> None:
        for name, segment in live_segments(self._workspace).items():
            if np.isin(segment.keys, list(document_keys)).any():
                self._merge({name: segment}, document_keys)

    def sweep(self) -> None:
        """Remove what is not listed, as a merge or a killed writer leaves it."""
        store = self._workspace.store
        stored = set(store.children(_PREFIX))
        with self._workspace.warehouse.reading() as connection:
            live = set(connection.scalars(select(etl_segment.c.name)))
        for name in stored - live:
            store.remove(f"{_PREFIX}/{name}")
            store.drop_local_copy(f"{_PREFIX}/{name}")

    def _merge(self, segments: dict[str, Segment], drop: Collection[int]) -> None:
        self._publish(lambda path: merge_segments(path, [*segments.values()], drop), [*segments])
        self.sweep()

    def _publish(
        self,
        write: Callable[[Path], None],
        replaced: Sequence[str],
        together: Callable[[Connection, Segment], None] = lambda connection, segment: None,
    ) -> None:
        name = uuid4().hex
        with self._workspace.store.writing(f"{_PREFIX}/{name}") as path:
            write(path)
            segment = Segment(path)
        row = {"name": name, "recipe": self._recipe, "bytes": segment.size}

        def record(connection: Connection) -> None:
            connection.execute(delete(etl_segment).where(etl_segment.c.name.in_(replaced)))
            upsert(connection, etl_segment, [row])
            together(connection, segment)

        self._workspace.warehouse.write(record)
