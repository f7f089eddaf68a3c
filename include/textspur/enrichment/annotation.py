"""Store each chunk's sentiment and entities. A job on one document is one transaction."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, Select, Table, delete, select

from textspur.enrichment import entities, tone
from textspur.keys import digest, key_of
from textspur.warehouse import changes
from textspur.warehouse.enrichment_schema import (
    dim_entity,
    etl_enrichment,
    fact_entity,
    fact_sentiment,
)
from textspur.warehouse.schema import dim_document, fact_chunk, fact_document, fact_submission
from textspur.warehouse.writes import in_groups, upsert
from textspur.workspace import Workspace

_Chunks = Sequence[Row]
_Rows = dict[Table, list[dict[str, Any]]]
_chunk, _done = fact_chunk.c, etl_enrichment.c


class _Job(NamedTuple):
    table: Table
    recipe: str
    rows: Callable[[_Chunks], _Rows]


def waiting(workspace: Workspace) -> list[int]:
    """The documents that `enrich` has work on."""
    with workspace.warehouse.reading() as connection:
        due = (connection.scalars(_due(job)) for job in _jobs(workspace))
        return sorted(set().union(*due))


def enrich(workspace: Workspace, document_keys: Iterable[int]) -> int:
    """Do what is not done yet for these documents, and return how many had work left.

    A model that cannot be had raises TextspurError, after the sentiment has been stored.
    """
    keys, enriched = sorted(document_keys), set[int]()
    for job in _jobs(workspace):
        for group in in_groups(keys):
            with workspace.warehouse.reading() as connection:
                query = _due(job).where(fact_document.c.document_key.in_(group))
                due = connection.scalars(query).all()
            enriched.update(key for key in due if _do(workspace, job, key))
    return len(enriched)


def _jobs(workspace: Workspace) -> list[_Job]:
    models = workspace.settings.deep.entity_models
    return [
        _Job(fact_sentiment, digest(tone.VERSION), _sentiment_rows),
        _Job(fact_entity, digest(entities.VERSION, models), partial(_entity_rows, models)),
    ]


def _due(job: _Job) -> Select:
    key = fact_document.c.document_key
    done = select(_done.document_key).filter_by(
        document_key=key, job=job.table.name, recipe=job.recipe
    )
    return select(key).where(~done.exists())


def _sentiment_rows(chunks: _Chunks) -> _Rows:
    return {
        fact_sentiment: [
            {"chunk_index": chunk.chunk_index, **found._asdict()}
            for chunk in chunks
            if (found := tone.tone_of(chunk.text, chunk.language_key))
        ]
    }


def _entity_rows(models: dict[str, str], chunks: _Chunks) -> _Rows:
    rows: _Rows = {dim_entity: [], fact_entity: []}
    for language, model in models.items():
        its = [chunk for chunk in chunks if chunk.language_key == language]
        # A name in the overlap has been counted with the chunk before.
        texts = [chunk.text[chunk.overlap :] for chunk in its]
        for chunk, found in zip(its, entities.entities_in(texts, model), strict=True):
            for entity, mentions in found.items():
                key = key_of(*entity)
                rows[dim_entity].append({"entity_key": key, **entity._asdict()})
                rows[fact_entity].append(
                    {"chunk_index": chunk.chunk_index, "entity_key": key, "mentions": mentions}
                )
    return rows


def _chunks(connection: Connection, key: int) -> _Chunks:
    query = select(*_chunk["chunk_index", "overlap", "language_key", "text"])
    return connection.execute(query.filter_by(document_key=key).order_by(_chunk.chunk_index)).all()


def _do(workspace: Workspace, job: _Job, key: int) -> bool:
    with workspace.warehouse.reading() as connection:
        chunks = _chunks(connection, key)
    rows = job.rows(chunks)

    def write(connection: Connection) -> bool:
        # The locks in a loader's order. The second also keeps an erasure out.
        held = select(dim_document.c.document_key).filter_by(document_key=key).with_for_update()
        if not connection.scalar(held):
            return False
        changes.lock(connection)
        if _chunks(connection, key) != chunks:
            return False
        connection.execute(delete(job.table).filter_by(document_key=key))
        upsert(connection, dim_entity, rows.get(dim_entity, ()), keep=True)
        upsert(connection, job.table, ({"document_key": key, **row} for row in rows[job.table]))
        done = {"document_key": key, "job": job.table.name, "recipe": job.recipe}
        upsert(connection, etl_enrichment, [done])
        if job.table is fact_entity:
            # For the search index. Without the document's key, screening takes no notice.
            holders = select(fact_submission.c.submission_key).filter_by(document_key=key)
            changes.append(connection, [(one, None) for one in connection.scalars(holders).all()])
        return True

    return workspace.warehouse.write(write)
