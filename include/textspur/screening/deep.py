"""The deep pass over the archive: store each document's vectors, then align it with its nearest."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import cached_property
from typing import Any

from sqlalchemy import ColumnElement, Connection, Select, or_, select, update

from textspur.deep.align import align_deep
from textspur.deep.encoder import load_encoder
from textspur.deep.index import nearest_documents, open_index
from textspur.deep.runs import sentence_runs
from textspur.deep.stored import read_vectors, write_vectors
from textspur.deep.vectors import Vectors
from textspur.document import Document
from textspur.reuse.compare import Prepared
from textspur.reuse.passage import Passage
from textspur.screening import queue
from textspur.screening.archive import Archive
from textspur.screening.passages import drop_deep_passages, partners, passage_rows
from textspur.screening.screener import standing
from textspur.screening.texts import Gone
from textspur.warehouse import changes
from textspur.warehouse.deep_schema import etl_deep
from textspur.warehouse.schema import dim_document, etl_screening, fact_passage
from textspur.warehouse.writes import upsert

_state, _screening = etl_deep.c, etl_screening.c
KEY = _screening.document_key


class DeepPass:
    def __init__(self, archive: Archive, threads: int) -> None:
        encoder = load_encoder(archive.workspace.settings.deep.model, threads)
        self._archive, self._encoder, self._workspace = archive, encoder, archive.workspace
        self._is_outdated = or_(
            _state.recipe.is_distinct_from(encoder.recipe),
            _state.extraction.is_distinct_from(_screening.extraction),
        )

    def to_embed(self, *conditions: ColumnElement[bool]) -> list[int]:
        return self._keys(self._is_outdated, *conditions)

    def to_align(self, *conditions: ColumnElement[bool]) -> list[int]:
        """Ask before the first `align`, so that the index has all of them."""
        return self._keys(~self._is_outdated, ~_state.is_aligned, *conditions)

    def embed(self, key: int) -> None:
        document = self._archive.texts.load(key).document
        vectors = Vectors.of(document, self._encoder)
        extraction, recipe = made = document.extraction, self._encoder.recipe
        row = {"document_key": key, "extraction": extraction, "recipe": recipe}
        row |= {"sentences": len(vectors.starts), "segment": None, "is_aligned": False}

        def store(connection: Connection) -> None:
            # Under the lock, so that nothing is written after its erasure.
            changes.lock(connection)
            due = self._query(self._is_outdated, _screening.document_key == key)
            if standing(connection, {key: extraction}) and connection.scalar(due):
                sha256 = select(dim_document.c.sha256).filter_by(document_key=key)
                write_vectors(
                    self._workspace.store, connection.scalars(sha256).one(), made, vectors
                )
                queue.mark_due(connection, {key} | partners(connection, [key]))
                drop_deep_passages(connection, [key])
                upsert(connection, etl_deep, [row])

        self._workspace.warehouse.write(store)

    def align(self, key: int) -> set[int]:
        """Returns the documents whose findings may have changed."""
        archive = self._archive
        prepared = archive.texts[key]
        stored = next(read_vectors(self._workspace, self._encoder.recipe, [key]), None)
        if not stored or stored.extraction != prepared.document.extraction:
            return set()
        drafts = archive.versions(archive.works([key])[key]) | {key}
        rows, extractions = {}, {key: stored.extraction}
        for other, source, raw in self._matches(prepared, stored.vectors, drafts):
            rows[other] = list(passage_rows((key, other), (prepared.document, source), raw))
            extractions[other] = source.extraction

        def store(connection: Connection) -> None:
            changes.lock(connection)
            kept = standing(connection, extractions)
            if key in kept:
                upsert(connection, fact_passage, [r for one in kept - {key} for r in rows[one]])
                queue.mark_due(connection, kept if rows else ())
                done = update(etl_deep).filter_by(document_key=key)
                connection.execute(done.values(is_aligned=True))

        self._workspace.warehouse.write(store)
        return {key, *rows}

    def check(self, prepared: Prepared, key: int) -> dict[int, list[Passage]]:
        """For a document that is not in the archive."""
        vectors = Vectors.of(prepared.document, self._encoder)
        return {other: raw for other, _, raw in self._matches(prepared, vectors, [key])}

    def _matches(
        self, prepared: Prepared, vectors: Vectors, without: Collection[int]
    ) -> Iterator[tuple[int, Document, list[Passage]]]:
        """All raw alignments, of words too, with each document that has a run in common."""
        texts, keys = self._archive.texts, nearest_documents(self._index, vectors, without)
        for key, extraction, theirs in read_vectors(self._workspace, self._encoder.recipe, keys):
            # Most candidates end here, and their text is never read.
            if not sentence_runs(vectors, theirs):
                continue
            with suppress(Gone):
                source = texts[key]
                if source.document.extraction == extraction:
                    raw = prepared.align(source)
                    both = prepared.document.text, source.document.text
                    if raw := raw + align_deep(both, (vectors, theirs), raw):
                        yield key, source.document, raw

    @cached_property
    def _index(self) -> list[Any]:
        return open_index(self._workspace, self._encoder.recipe)

    def _query(self, *conditions: ColumnElement[bool]) -> Select[int]:
        return select(KEY).outerjoin(etl_deep, _state.document_key == KEY).where(*conditions)

    def _keys(self, *conditions: ColumnElement[bool]) -> list[int]:
        with self._workspace.warehouse.reading() as connection:
            return list(connection.scalars(self._query(*conditions).order_by(KEY)))
