"""Bring the fingerprint index, and the list of what is due, up to the change log."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import partial

import numpy as np
from sqlalchemy import Connection, Select, delete, func, select, update

from textspur.keys import digest
from textspur.outcome import TextspurError
from textspur.reuse import fingerprints
from textspur.reuse.arrays import Hashes
from textspur.reuse.segment import Segment
from textspur.screening import queue
from textspur.screening.archive import Archive
from textspur.screening.index import IndexWriter, cut_off_segments, open_segment
from textspur.screening.passages import BY_WORDS, drop_passages, partners
from textspur.screening.settings import screening_settings
from textspur.screening.texts import Gone, Lost, fingerprints_of
from textspur.settings import Kind, Screening
from textspur.storage.contents import original_key
from textspur.warehouse import changes, schema
from textspur.warehouse.writes import in_groups, upsert
from textspur.workspace import Workspace

# Raise this when two texts give other raw passages. The whole archive is then screened again.
_ALIGNMENT_VERSION = 1
# So much is in memory at a time.
_CHANGES, _SEGMENT_FINGERPRINTS = 20_000, 2_000_000
_SAMPLE = 20
INDEX, _FINDINGS = "index", "findings"
# Templates stay out of the index: they are nobody's source.
_UNINDEXED = (
    select(schema.dim_document.c.document_key)
    .join_from(schema.dim_document, schema.fact_submission)
    .join(schema.dim_collection)
    .outerjoin(
        schema.etl_screening,
        schema.etl_screening.c.document_key == schema.dim_document.c.document_key,
    )
    .where(schema.dim_collection.c.kind != Kind.TEMPLATES.value)
    .where(schema.etl_screening.c.extraction.is_distinct_from(schema.dim_document.c.extraction))
    .distinct()
)


def update_index(workspace: Workspace) -> None:
    warehouse = workspace.warehouse
    with warehouse.exclusively(INDEX):
        archive = Archive(workspace)
        recipe = _recipe(archive.settings)
        reader, writer = f"{INDEX}:{recipe}", IndexWriter(workspace, recipe)
        if damaged := cut_off_segments(workspace):
            _require_own_storage(workspace)
            give_up_segments(workspace, damaged)
        with warehouse.reading() as connection:
            since, last = changes.follower(connection, reader), changes.latest(connection)
            are_findings_current = is_current(connection, archive)
        if since is None:
            warehouse.write(partial(_start_afresh, reader=reader))
        if since != last:
            writer.sweep()
        for done in range(since or 0, last, _CHANGES):
            until = min(done + _CHANGES, last)
            changed = _changed_documents(workspace, done, until)
            for documents, extractions in _in_segments(archive, _unindexed(workspace, changed)):
                writer.add(documents, partial(_record, extractions))
            warehouse.write(partial(_follow, changed=changed, reader=reader, last=until))
        if not are_findings_current:
            warehouse.write(partial(_outdate_findings, reader=f"{_FINDINGS}:{archive.recipe}"))


def drop_from_index(workspace: Workspace, document_keys: Sequence[int]) -> None:
    """For documents that are erased."""
    with workspace.warehouse.exclusively(INDEX):
        writer = IndexWriter(workspace, _recipe(screening_settings(workspace)))
        writer.drop(document_keys)
        writer.sweep()


def _require_own_storage(workspace: Workspace) -> None:
    """A storage that is not mounted, or is another one, must not cost the whole index."""
    query = select(schema.dim_document.c.sha256).join(schema.etl_screening).limit(_SAMPLE)
    with workspace.warehouse.reading() as connection:
        hashes = connection.scalars(query).all()
    if hashes and not any(workspace.store.exists(original_key(sha256)) for sha256 in hashes):
        raise TextspurError(
            f"{workspace.store.url} lacks the files of this warehouse. Is it mounted, and the "
            "right one? If they are lost, run `textspur verify --repair`."
        )


def give_up_segments(workspace: Workspace, damaged: Collection[str]) -> None:
    """Have all that is in no other segment indexed again. Only for who holds the index's lock."""
    state, listed = schema.etl_screening.c, schema.etl_segment.c.name
    with workspace.warehouse.reading() as connection:
        sound = connection.scalars(select(listed).where(listed.not_in(damaged))).all()
        lost = set(connection.scalars(select(state.document_key)))
    for name in sound:
        lost.difference_update(open_segment(workspace.store, name).keys.tolist())

    def write(connection: Connection) -> None:
        index_again(connection, lost)
        connection.execute(delete(schema.etl_segment).where(listed.in_(damaged)))

    workspace.warehouse.write(write)


def index_again(connection: Connection, document_keys: Iterable[int]) -> None:
    """Both indexes take these documents anew when they next catch up, and they are screened."""
    changes.lock(connection)
    state, submission = schema.etl_screening.c, schema.fact_submission.c
    for keys in in_groups(sorted(document_keys)):
        outdate = update(schema.etl_screening).where(state.document_key.in_(keys))
        connection.execute(outdate.values(extraction=""))
        query = select(*submission["submission_key", "document_key"])
        changed = connection.execute(query.where(submission.document_key.in_(keys)))
        changes.append(connection, changed.all())


def pending_documents(workspace: Workspace) -> Select:
    """Selects those whose changes the index has not taken in yet."""
    change, cursor = schema.etl_change.c, schema.etl_cursor.c
    reader = f"{INDEX}:{_recipe(screening_settings(workspace))}"
    since = func.coalesce(select(cursor.change_id).filter_by(name=reader).scalar_subquery(), 0)
    query = select(change.document_key).distinct()
    return query.where(change.change_id > since, change.document_key.is_not(None))


def overlooked(workspace: Workspace) -> Sequence[int]:
    """The documents that the index lacks, and would not come to by itself."""
    is_pending = schema.dim_document.c.document_key.in_(pending_documents(workspace))
    with workspace.warehouse.reading() as connection:
        return connection.scalars(_UNINDEXED.where(~is_pending)).all()


def is_current(connection: Connection, archive: Archive) -> bool:
    """Whether findings are to be derived with this archive's settings and templates."""
    return changes.follower(connection, f"{_FINDINGS}:{archive.recipe}") is not None


def _recipe(settings: Screening) -> str:
    parts = settings.title_page, settings.contents, settings.bibliography, settings.declaration
    return digest(fingerprints.VERSION, _ALIGNMENT_VERSION, parts, settings.candidates)


def _start_afresh(connection: Connection, reader: str) -> None:
    for table in (schema.etl_segment, schema.etl_screening):
        connection.execute(delete(table))
    connection.execute(delete(schema.fact_passage).where(BY_WORDS))
    changes.advance(connection, reader, 0)


def _changed_documents(workspace: Workspace, since: int, last: int) -> list[int]:
    change = schema.etl_change.c
    query = select(change.document_key).where(change.change_id.between(since + 1, last))
    with workspace.warehouse.reading() as connection:
        return sorted(key for key in connection.scalars(query.distinct()) if key)


def _unindexed(workspace: Workspace, changed: list[int]) -> list[int]:
    column = schema.dim_document.c.document_key
    with workspace.warehouse.reading() as connection:
        return [
            key
            for keys in in_groups(changed)
            for key in connection.scalars(_UNINDEXED.where(column.in_(keys)))
        ]


def _in_segments(
    archive: Archive, keys: list[int]
) -> Iterator[tuple[dict[int, Hashes], dict[int, str]]]:
    """By document: its fingerprints, and the extraction that they were taken from."""
    documents, extractions, size = {}, {}, 0
    for key in keys:
        try:
            prepared = archive.texts.load(key)
        except Gone, Lost:
            continue
        documents[key], extractions[key] = fingerprints_of(prepared), prepared.document.extraction
        size += len(documents[key])
        if size >= _SEGMENT_FINGERPRINTS:
            yield documents, extractions
            documents, extractions, size = {}, {}, 0
    if documents:
        yield documents, extractions


def _record(extractions: Mapping[int, str], connection: Connection, segment: Segment) -> None:
    keys = list(extractions)
    changes.lock(connection)
    # A document that was read anew has other offsets.
    queue.mark_due(connection, partners(connection, keys), align=True)
    drop_passages(connection, keys)
    # A trace's key is no fingerprint; taken for one, it costs at worst a needless assessment.
    queue.mark_watchers(connection, lambda watched: segment.holds(watched.astype(np.uint32)))
    column = schema.dim_document.c.document_key
    fresh = {"is_aligned": False, "is_complete": True, "is_due": True, "causes": 0}
    for group in in_groups(keys):
        rows = [
            {"document_key": key, "extraction": extractions[key], **fresh}
            for key in connection.scalars(select(column).where(column.in_(group)))
        ]
        upsert(connection, schema.etl_screening, rows)


def _follow(connection: Connection, changed: list[int], reader: str, last: int) -> None:
    changes.lock(connection)
    queue.mark_due(connection, changed, align=True)
    trace = schema.fact_trace.c
    for keys in in_groups(changed, 5_000):
        query = select(trace.trace_key).where(trace.document_key.in_(keys))
        if len(traces := np.fromiter(connection.scalars(query), np.uint64)):
            queue.mark_watchers(connection, partial(np.isin, test_elements=traces))
    changes.advance(connection, reader, last)


def _outdate_findings(connection: Connection, reader: str) -> None:
    changes.lock(connection)
    connection.execute(queue.MARK_ALL_DUE)
    changes.advance(connection, reader, 0)
