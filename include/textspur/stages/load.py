"""Load: each part in one transaction, so that a document is loaded whole or not at all."""

import time

import msgspec
from sqlalchemy import Connection

from textspur.sources.file import File, Work
from textspur.sources.presence import Presence
from textspur.stages.artifacts import Batch, Part, documents_of, files_of, parts_of
from textspur.stages.counts import Counts
from textspur.stages.recipes import Recipes
from textspur.warehouse import schema
from textspur.warehouse.dimensions import Dimensions
from textspur.warehouse.documents import DocumentRows
from textspur.warehouse.submissions import Ledger
from textspur.workspace import Workspace


def load(workspace: Workspace, batch: Batch) -> Batch:
    started, counts = time.perf_counter(), Counts()
    for part in parts_of(workspace, batch):
        files = files_of(part.read("extract", "files"))
        moved = _load_part(workspace, part, files, int(batch.run))
        counts.moved += len(moved)
        for file in files:
            counts.count(file, is_news=file.work is not Work.RELABEL and file.location not in moved)
    counts.seconds = batch.seconds | {"load": time.perf_counter() - started}
    workspace.store.write(batch.counts_key, msgspec.json.encode(counts))
    return batch


def _load_part(workspace: Workspace, part: Part, files: list[File], run_key: int) -> set[str]:
    """Returns the locations of the files that have only moved."""
    settings, recipes = workspace.settings, Recipes(workspace.settings)
    dimensions = Dimensions(settings.semesters)
    rows = DocumentRows(dimensions, recipes.extract)
    for sha256, document in documents_of(part.read("extract", "documents")).items():
        rows.add(sha256, document)
    for table in (schema.fact_document, schema.fact_chunk, schema.fact_ngram):
        rows.add_measures(table, part.read("features", table.name).to_pydict())

    def write(connection: Connection) -> set[str]:
        rows.write(connection)
        has_gone = Presence(workspace.s3, settings.limits).has_gone
        ledger = Ledger(connection, files, Dimensions(settings.semesters), has_gone)
        moved = {
            file.location
            for file in files
            if ledger.record(file, recipes.of_submission(file.has_document), run_key)
        }
        ledger.commit()
        return moved

    # On their own, or every loader would wait for the lock on the row for German.
    workspace.warehouse.write(dimensions.write)
    return workspace.warehouse.write(write)
