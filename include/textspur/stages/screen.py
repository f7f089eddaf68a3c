"""Screen: publish the new fingerprints, align what is due, and then derive the findings.

All lots are aligned before any is assessed, so that a document is assessed once, however many
others turn out to match it.
"""

import time
from typing import Literal

import msgspec
import numpy as np
from sqlalchemy import select

from textspur.screening.archive import Archive
from textspur.screening.indexing import update_index
from textspur.screening.screener import align_due, assess_due
from textspur.stages.artifacts import run_prefix
from textspur.stages.batching import Batching, cut
from textspur.stages.counts import Counts
from textspur.warehouse.runs import run_key
from textspur.warehouse.schema import etl_screening, fact_document
from textspur.workspace import Workspace

# What a document costs beyond its text, in characters.
_DOCUMENT_WEIGHT = 20_000
_KEYS = 1 << 63
_key = etl_screening.c.document_key


class Lot(msgspec.Struct, frozen=True, tag=True):
    """The due documents in a range of keys. Keys are strings, as in `Batch`."""

    run: str
    first: str
    last: str
    files: int
    step: Literal["align", "screen"] = "align"

    def aligned(self) -> Lot:
        return msgspec.structs.replace(self, step="screen")

    @property
    def counts_key(self) -> str:
        return f"{run_prefix(self.run)}/screen/{self.first}.{self.step}.json"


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
        rows = connection.execute(query.order_by(_key).execution_options(yield_per=10_000))
        keys, characters = np.fromiter(map(tuple, rows), (np.int64, 2)).T
    groups = cut(range(len(keys)), lambda row: _DOCUMENT_WEIGHT + int(characters[row]), batching)
    lots, first = [], 0
    for group in groups:
        # The lots cover all keys, since a match makes an older document due as well.
        after = int(keys[group[-1] + 1]) if group[-1] + 1 < len(keys) else _KEYS
        lots.append(Lot(run, str(first), str(after - 1), len(group)))
        first = after
    record = Lots(lots + [lot.aligned() for lot in lots], time.perf_counter() - started)
    workspace.store.write(lots_key(run), msgspec.json.encode(record))
    return lots


def screen(workspace: Workspace, lot: Lot) -> None:
    started, counts = time.perf_counter(), Counts()
    archive, in_lot = Archive(workspace), _key.between(int(lot.first), int(lot.last))
    if lot.step == "align":
        counts.screened, _ = align_due(archive, in_lot)
    else:
        assess_due(archive, in_lot)
    counts.seconds[lot.step] = time.perf_counter() - started
    workspace.store.write(lot.counts_key, msgspec.json.encode(counts))
