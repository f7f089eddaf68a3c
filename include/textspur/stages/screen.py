"""Screen: publish the new fingerprints, then screen what is due, in lots that can run at once."""

import time

import msgspec
from sqlalchemy import select

from textspur.screening.archive import Archive
from textspur.screening.indexing import update_index
from textspur.screening.screener import screen_due
from textspur.stages.artifacts import run_prefix
from textspur.stages.batching import Batching, cut
from textspur.stages.counts import Counts
from textspur.warehouse.runs import run_key
from textspur.warehouse.schema import etl_screening, fact_document
from textspur.workspace import Workspace

# What a document costs beyond its text, in characters.
_DOCUMENT_WEIGHT = 20_000
_key = etl_screening.c.document_key


class Lot(msgspec.Struct, frozen=True, tag=True):
    """The due documents in a range of keys. Keys are strings, as in `Batch`."""

    run: str
    first: str
    last: str
    files: int

    @property
    def counts_key(self) -> str:
        return f"{run_prefix(self.run)}/screen/{self.first}.json"


class Lots(msgspec.Struct):
    lots: list[Lot]
    seconds: float


def lots_key(run: str) -> str:
    return f"{run_prefix(run)}/screen/lots.json"


def index(workspace: Workspace, name: str, batching: Batching) -> list[Lot]:
    """`batching` counts characters."""
    started, run = time.perf_counter(), str(run_key(name))
    update_index(workspace)
    query = (
        select(_key, fact_document.c.written_char_count)
        .join(fact_document, fact_document.c.document_key == _key)
        .where(etl_screening.c.is_due)
    )
    with workspace.warehouse.reading() as connection:
        due = connection.execute(query.order_by(_key)).all()
    groups = cut(due, lambda row: _DOCUMENT_WEIGHT + row[1], batching)
    lots = [Lot(run, str(group[0][0]), str(group[-1][0]), len(group)) for group in groups]
    record = Lots(lots, time.perf_counter() - started)
    workspace.store.write(lots_key(run), msgspec.json.encode(record))
    return lots


def screen(workspace: Workspace, lot: Lot) -> Lot:
    started = time.perf_counter()
    screened = screen_due(Archive(workspace), _key.between(int(lot.first), int(lot.last)))
    counts = Counts(screened=screened, seconds={"screen": time.perf_counter() - started})
    workspace.store.write(lot.counts_key, msgspec.json.encode(counts))
    return lot
