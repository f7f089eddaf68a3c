"""Contents that no submission has, and that no run is about to load."""

import re
from collections.abc import Iterator

from sqlalchemy import select

from textspur.sources.file import File
from textspur.stages.erased import drop_contents, noted_contents, unheld
from textspur.verification.faults import Fault, Kind
from textspur.warehouse import tombstones
from textspur.warehouse.clippings_schema import etl_replaced
from textspur.warehouse.intake_schema import etl_erasure
from textspur.workspace import Workspace

_NAME = re.compile(r"([0-9a-f]{64})(\.json\.zst)?")


def find(workspace: Workspace) -> Iterator[Fault]:
    store, suspects = workspace.store, dict[str, str]()
    for prefix in ("vectors", "scans", "extractions", "originals"):
        for folder in store.children(prefix):
            found = map(_NAME.fullmatch, store.children(f"{prefix}/{folder}"))
            keys = {name[1]: f"{prefix}/{folder}/{name[0]}" for name in found if name}
            with workspace.warehouse.reading() as connection:
                suspects |= {sha256: keys[sha256] for sha256 in unheld(connection, keys)}
    # A note goes only once its content is loaded or gone, so the order of these looks matters.
    unnoted = suspects.keys() - noted_contents(store) if suspects else set()
    with workspace.warehouse.reading() as connection:
        files = [File(location="", sha256=sha256) for sha256 in unheld(connection, unnoted)]
        erased = {
            f.sha256 for f in tombstones.buried(connection, files, workspace.settings.semesters)
        }
        leaving = {
            sha256
            for table in (etl_erasure, etl_replaced)
            for sha256 in connection.scalars(select(table.c.sha256))
        }
    for sha256 in sorted({str(file.sha256) for file in files} - leaving):
        if store.size(suspects[sha256]) or store.children(suspects[sha256]):
            kind = Kind.ERASED_CONTENT if sha256 in erased else Kind.STRAY_CONTENT
            yield Fault(kind, suspects[sha256], subject=sha256)


def mend(workspace: Workspace, faults: list[Fault]) -> None:
    drop_contents(workspace, [one.subject for one in faults if one.kind is Kind.ERASED_CONTENT])
