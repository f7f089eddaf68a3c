"""Which segments of the vector index stand. This needs nothing of the extra, so erasure can use it.

A segment is named by a hash of its documents. Once one of them is erased or read anew, the others
no longer give that name, and the segment goes.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import partial

from sqlalchemy import Connection, select, update

from textspur.keys import digest
from textspur.warehouse.deep_schema import etl_deep
from textspur.warehouse.writes import in_groups
from textspur.workspace import Workspace

PREFIX = LOCK = "neighbours"
_state = etl_deep.c


def segment_name(members: Iterable[tuple[int, str, str]]) -> str:
    """`members` are the key, extraction and recipe of each document."""
    return digest(sorted(members))


def drop_from_vector_index(workspace: Workspace) -> None:
    """Remove the segments that hold erased documents. The next deep pass indexes the others."""
    with workspace.warehouse.exclusively(LOCK):
        sweep(workspace)


def sweep(workspace: Workspace) -> None:
    """Use it only within the lock."""
    store, members = workspace.store, defaultdict(list)
    query = select(*_state["segment", "document_key", "extraction", "recipe"])
    with workspace.warehouse.reading() as connection:
        for name, key, *made in connection.execute(query.where(_state.segment.is_not(None))):
            members[name].append((key, *made))
    stored = set(store.children(PREFIX))
    standing = {name for name in members.keys() & stored if segment_name(members[name]) == name}
    for name in {*stored, *store.local_names(PREFIX)} - standing:
        store.remove(f"{PREFIX}/{name}")
        store.drop_local_copy(f"{PREFIX}/{name}")
    if fallen := members.keys() - standing:
        workspace.warehouse.write(partial(_dissolve, names=fallen))


def _dissolve(connection: Connection, names: Collection[str]) -> None:
    for group in in_groups(names):
        connection.execute(update(etl_deep).where(_state.segment.in_(group)).values(segment=None))
