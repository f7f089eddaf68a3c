"""The sentence vectors that the deep pass has listed."""

from collections.abc import Iterator
from functools import partial

from sqlalchemy import Connection, delete, select

from textspur.deep.segments import PREFIX, drop_from_vector_index
from textspur.deep.stored import vectors_key
from textspur.storage.store import ArtifactLost
from textspur.verification.faults import Fault, Kind
from textspur.warehouse.deep_schema import etl_deep
from textspur.warehouse.schema import dim_document
from textspur.warehouse.writes import in_groups
from textspur.workspace import Workspace


def find(workspace: Workspace) -> Iterator[Fault]:
    lost = {key: one for key, one in _listed(workspace).items() if not _is_whole(workspace, key)}
    # Some may have been erased or made anew meanwhile.
    for key in sorted(lost.keys() & _listed(workspace).keys()):
        yield Fault(Kind.VECTORS_MISSING, key, subject=lost[key])


def mend(workspace: Workspace, faults: list[Fault]) -> None:
    def unlist(connection: Connection, keys: list[int]) -> None:
        connection.execute(delete(etl_deep).where(etl_deep.c.document_key.in_(keys)))

    for keys in in_groups(fault.subject for fault in faults if fault.subject):
        workspace.warehouse.write(partial(unlist, keys=list(keys)))
    drop_from_vector_index(workspace)


def _listed(workspace: Workspace) -> dict[str, int | None]:
    """Each object's key, and its document's. A segment of the index has none."""
    query = select(etl_deep, dim_document.c.sha256).join(dim_document)
    listed: dict[str, int | None] = {}
    with workspace.warehouse.reading() as connection:
        for row in connection.execute(query):
            listed[vectors_key(row.sha256, row.extraction, row.recipe)] = row.document_key
            listed |= {f"{PREFIX}/{row.segment}": None} if row.segment else {}
    return listed


def _is_whole(workspace: Workspace, key: str) -> bool:
    if not workspace.store.size(key):
        return False
    try:
        if not key.startswith(PREFIX):
            workspace.store.read_table(key)
    except ArtifactLost:
        return False
    return True
