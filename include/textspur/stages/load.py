"""Load: each part in one transaction, so that a document is loaded whole or not at all."""

import time

import msgspec
import pyarrow as pa
import pyarrow.compute as pc
from sqlalchemy import Connection

from textspur.keys import key_of_hash
from textspur.outcome import TextspurError
from textspur.sources.file import File, Work, is_upload
from textspur.sources.presence import Presence
from textspur.stages.artifacts import Batch, Part, documents_of, files_of, parts_of
from textspur.stages.counts import Counts
from textspur.stages.erased import clear_batch, discard, erased_among
from textspur.stages.recipes import Recipes
from textspur.storage.contents import extraction_key, original_key
from textspur.storage.scans import scans_key
from textspur.warehouse import changes, schema
from textspur.warehouse.dimensions import Dimensions
from textspur.warehouse.documents import DocumentRows
from textspur.warehouse.submissions import Ledger
from textspur.warehouse.tombstones import erasures
from textspur.workspace import Workspace


def load(workspace: Workspace, batch: Batch) -> Batch:
    started, counts = time.perf_counter(), Counts()
    erased = 0
    for part in parts_of(workspace, batch):
        found = files_of(part.read("extract", "files"))
        files, moved = _load_unless_erased(workspace, part, found, int(batch.run))
        erased += len(found) - len(files)
        counts.moved += len(moved)
        for file in files:
            counts.count(file, is_news=file.work is not Work.RELABEL and file.location not in moved)
    if erased:
        clear_batch(workspace, batch)
        counts.add(Counts(found=erased, skipped=erased))
    counts.seconds = batch.seconds | {"load": time.perf_counter() - started}
    workspace.store.write(batch.counts_key, msgspec.json.encode(counts))
    return batch


def _load_unless_erased(
    workspace: Workspace, part: Part, files: list[File], run_key: int
) -> tuple[list[File], set[str]]:
    """Returns the files that were loaded, and the locations of those that have only moved."""
    while True:
        seen = _erasures(workspace)
        if seen and (erased := erased_among(workspace, files)):
            dropped = set(map(id, erased))
            files = [file for file in files if id(file) not in dropped]
            discard(workspace, erased, kept={file.sha256 for file in files})
            continue
        try:
            return files, _load_part(workspace, part, files, run_key, seen)
        except TextspurError:
            if _erasures(workspace) == seen:
                raise


def _erasures(workspace: Workspace) -> int:
    with workspace.warehouse.reading() as connection:
        return erasures(connection)


def _load_part(
    workspace: Workspace, part: Part, files: list[File], run_key: int, seen: int
) -> set[str]:
    """Fails if the count of erasures is no longer the one `seen`."""
    store, settings, recipes = workspace.store, workspace.settings, Recipes(workspace.settings)
    dimensions = Dimensions(settings.semesters)
    rows = DocumentRows(dimensions)
    documents = documents_of(part.read("extract", "documents"))
    wanted = documents.keys() & {file.sha256 or "" for file in files}
    texts = [extraction_key(sha256, documents[sha256].extraction) for sha256 in wanted]
    fresh = {
        str(f.sha256)
        for f in files
        if f.work in (Work.READ, Work.AGAIN) or (f.given and is_upload(f.location))
    }
    if seen and not all(map(store.exists, [*texts, *map(original_key, wanted & fresh)])):
        raise TextspurError("An erasure took a text that was being loaded. Load it again.")
    originals = [original_key(f.sha256) for f in files if f.sha256 and f.work is not Work.RELABEL]
    scans = [scans_key(sha256) for sha256 in wanted if documents[sha256].scanned_pages]
    # No row may outlast a power cut without the objects that it refers to.
    with store.flushing([*texts, *originals, *scans]):
        for sha256 in sorted(wanted):
            rows.add(sha256, documents[sha256])
        keys = pa.array(map(key_of_hash, wanted), pa.int64())
        for table in (schema.fact_document, schema.fact_chunk, schema.fact_ngram):
            measures = part.read("features", table.name)
            if len(wanted) < len(documents):
                measures = measures.filter(pc.is_in(measures["document_key"], keys))
            rows.add_measures(table, measures.to_pydict())

    def write(connection: Connection) -> set[str]:
        rows.write(connection)
        changes.lock(connection)
        if erasures(connection) != seen:
            raise TextspurError("Something has been erased meanwhile.")
        has_gone = Presence(workspace.s3, settings.limits).has_gone
        ledger = Ledger(connection, files, Dimensions(settings.semesters), has_gone)
        moved = {
            file.location
            for file in files
            if ledger.record(file, file.recipe or recipes.of_submission(file.has_document), run_key)
        }
        ledger.commit()
        return moved

    # On their own, or every loader would wait for the lock on the row for German.
    workspace.warehouse.write(dimensions.write)
    return workspace.warehouse.write(write)
