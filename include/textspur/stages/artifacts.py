"""A run's artifacts. A batch is a list of parts, so that a stage holds one part at a time."""

import time
from collections.abc import Callable, Iterable
from functools import wraps
from typing import Literal

import msgspec
import pyarrow as pa
from msgspec import Struct

from textspur.document import Document
from textspur.labels import Labels
from textspur.sources.file import File, Work
from textspur.stages.recipes import Recipes
from textspur.storage.contents import original_key
from textspur.storage.store import Store
from textspur.workspace import Workspace

Stage = Literal["extract", "chunk", "preprocess", "features"]


class Batch(Struct, frozen=True, tag=True):
    """What one stage hands to the next. It holds keys and counts only, so it may go into XCom."""

    # The run's key, as a string: JavaScript would round the number.
    run: str
    number: int
    files: int
    parts: int = 0
    seconds: dict[str, float] = {}

    @property
    def prefix(self) -> str:
        return f"{run_prefix(self.run)}/{self.number:05}"

    @property
    def work_key(self) -> str:
        return f"{self.prefix}/discover.parquet"

    @property
    def notes_prefix(self) -> str:
        return f"{self.prefix}/stored"

    @property
    def counts_key(self) -> str:
        return f"{self.prefix}/load.json"


def run_prefix(run: str) -> str:
    return f"runs/{run}"


def store_original(store: Store, batch: Batch, file: File, data: bytes) -> None:
    key = original_key(str(file.sha256))
    # The size shows what a power cut has left of an earlier try.
    if file.work is Work.AGAIN or store.size(key) != len(data):
        # Until the file is loaded, nothing else leads to what is stored of it.
        store.write(f"{batch.notes_prefix}/{file.sha256}", msgspec.json.encode(file))
        store.write(key, data)


Step = Callable[[Workspace, Batch], Batch]


def timed(stage: Step) -> Step:
    @wraps(stage)
    def run(workspace: Workspace, batch: Batch) -> Batch:
        started = time.perf_counter()
        batch = stage(workspace, batch)
        seconds = {stage.__name__: time.perf_counter() - started}
        return msgspec.structs.replace(batch, seconds=batch.seconds | seconds)

    return run


class Part:
    def __init__(self, workspace: Workspace, batch: Batch, number: int) -> None:
        self._store, self._recipes = workspace.store, Recipes(workspace.settings)
        self._prefix, self._number = batch.prefix, number

    def read(self, stage: Stage, table: str, columns: list[str] | None = None) -> pa.Table:
        return self._store.read_table(self._key(stage, table), columns)

    def write(self, stage: Stage, table: str, rows: pa.Table) -> None:
        self._store.write_table(self._key(stage, table), rows)

    def _key(self, stage: Stage, table: str) -> str:
        recipe = getattr(self._recipes, stage)
        return f"{self._prefix}/{stage}-{recipe}/{table}-{self._number:05}.parquet"


def parts_of(workspace: Workspace, batch: Batch) -> list[Part]:
    return [Part(workspace, batch, number) for number in range(batch.parts)]


def files_table(files: Iterable[File]) -> pa.Table:
    rows = [
        msgspec.structs.asdict(file) | {"labels": msgspec.json.encode(file.labels).decode()}
        for file in files
    ]
    return pa.Table.from_pylist(rows)


def files_of(table: pa.Table) -> list[File]:
    return [
        msgspec.convert(row | {"labels": msgspec.json.decode(row["labels"], type=Labels)}, File)
        for row in table.to_pylist()
    ]


def documents_table(documents: dict[str, Document]) -> pa.Table:
    rest = (msgspec.structs.replace(document, text="") for document in documents.values())
    return pa.table(
        {
            "sha256": pa.array(documents, pa.string()),
            "text": pa.array([document.text for document in documents.values()], pa.string()),
            "document": pa.array(map(msgspec.json.encode, rest), pa.string()),
        }
    )


def documents_of(table: pa.Table) -> dict[str, Document]:
    return {
        row["sha256"]: msgspec.structs.replace(
            msgspec.json.decode(row["document"], type=Document), text=row["text"]
        )
        for row in table.to_pylist()
    }
