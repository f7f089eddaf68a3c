"""Record what a dossier has been split into, within load's transaction.

An article is known by its pages and not by a path, so it has neither versions nor moves.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from msgspec import Struct, json
from sqlalchemy import Column, Connection, Table, delete, select, update

from textspur.outcome import TextspurError
from textspur.sources.file import File, Work
from textspur.warehouse import changes
from textspur.warehouse.clippings_schema import (
    dim_dossier,
    etl_article_page,
    etl_correction,
    etl_dossier,
    etl_replaced,
    fact_article,
    fact_page,
    fact_picture,
)
from textspur.warehouse.schema import dim_document, fact_decision, fact_passage, fact_submission
from textspur.warehouse.writes import Row, in_groups, upsert

_submission = fact_submission.c


class Closing(Struct, kw_only=True):
    """Comes after all else that a split has yielded."""

    kept: list[int]
    # None for all that the dossier had. A correction replaces only some articles.
    replaced: list[int] | None = None
    # For etl_dossier.
    state: Row = {}
    # Of its files, which may have been loaded as single documents before.
    location_keys: list[int] = []


class Entry(Struct, kw_only=True):
    """What `File.clipping` holds: an article, a note on a page that is in none, or the closing."""

    dossier: Row
    # The dossier's, when its corrections were read.
    revision: int
    # The key of the folder's location.
    place: int
    has_vanished: bool
    submission_key: int = 0
    extras: Row | None = None
    article: Row | None = None
    pages: list[Row] = []
    pictures: list[Row] = []
    closing: Closing | None = None


class Shelf:
    """The caller holds the writers' lock."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._waiting: dict[tuple[int, int], list[tuple[File, Entry, Row]]] = defaultdict(list)

    def record(self, file: File, row: Row) -> None:
        """`row` has the columns that any file has in fact_submission."""
        entry = json.decode(file.clipping, type=Entry)
        key, dossier_key = entry.submission_key, entry.dossier["dossier_key"]
        # The notes of a dossier are found again by their file key.
        row |= {"submission_key": key, "file_key": key if entry.article else dossier_key}
        row |= {"version": 1, "external_id": None, "extras": entry.extras}
        self._waiting[dossier_key, entry.place].append((file, entry, row))

    def commit(self) -> None:
        for (key, _), recorded in self._waiting.items():
            last = recorded[-1][1]
            self._require_not_erased([page for _, entry, _ in recorded for page in entry.pages])
            if self._is_overtaken(key, last):
                self._decline(key, [row for file, _, row in recorded if file.work is Work.READ])
                continue
            upsert(self._connection, dim_dossier, [last.dossier])
            state = {"dossier_key": key, "location_key": last.place, "revision": last.revision}
            blank = {"stamp": "", "recipe": "", "contents": "{}"}
            upsert(self._connection, etl_dossier, [state | blank], keep=True)
            self._write([one for one in recorded if not one[1].closing])
            if last.closing:
                self._close(key, last.closing)

    def _require_not_erased(self, pages: list[Row]) -> None:
        """Their text must not be committed, even to be deleted: SQLite would keep its bytes."""
        said, page_key = etl_correction.c, fact_page.c.page_key
        erased = {
            (row.sha256, row.frame)
            for hashes in in_groups({page["sha256"] for page in pages})
            for row in self._connection.execute(
                select(etl_correction).where(said.sha256.in_(hashes))
            )
            if row.correction.get("is_erased")
        }
        keys = {page["page_key"] for page in pages if (page["sha256"], page["frame"]) in erased}
        # A page that was erased in another dossier stays in this one.
        if keys.difference(self._find(page_key, page_key, keys)):
            raise TextspurError("A page was erased while its dossier was being read.")

    def _is_overtaken(self, key: int, entry: Entry) -> bool:
        """By a correction, an erasure, or the folder's turning up in another place."""
        query = select(*etl_dossier.c["revision", "location_key"]).filter_by(dossier_key=key)
        revision, place = self._connection.execute(query).first() or (0, entry.place)
        return revision != entry.revision or (entry.has_vanished and place != entry.place)

    def _write(self, recorded: list[tuple[File, Entry, Row]]) -> None:
        before = {
            row["submission_key"]: dict(row)
            for keys in in_groups(entry.submission_key for _, entry, _ in recorded)
            for row in self._connection.execute(
                select(fact_submission).where(_submission.submission_key.in_(keys))
            ).mappings()
        }
        entries, news = [], []
        for file, entry, row in recorded:
            old = before.get(entry.submission_key)
            if file.work is Work.RELABEL and not old:
                continue  # another run has replaced it meanwhile
            if file.work is Work.RELABEL and old:
                row["run_key"] = old["run_key"]
            entries.append(entry)
            news += [row] * (row != old or file.work is not Work.RELABEL)
        upsert(self._connection, fact_submission, news)
        self._delete(fact_page.c.submission_key, (entry.submission_key for entry in entries))
        pages = [page for entry in entries for page in entry.pages]
        self._delete(fact_page.c.page_key, (page["page_key"] for page in pages))
        upsert(self._connection, fact_article, (one.article for one in entries if one.article))
        upsert(self._connection, fact_page, pages)
        names = etl_article_page.c.keys()
        upsert(self._connection, etl_article_page, ({n: one[n] for n in names} for one in pages))
        upsert(self._connection, fact_picture, (row for one in entries for row in one.pictures))
        changes.append(self._connection, [(r["submission_key"], r["document_key"]) for r in news])

    def _close(self, key: int, closing: Closing) -> None:
        had = closing.replaced
        if had is None:
            had = self._find(fact_article.c.submission_key, fact_article.c.dossier_key, [key])
            had += self._find(_submission.submission_key, _submission.file_key, [key])
        self._remove(set(had) - set(closing.kept))
        at_its_files = self._find(
            _submission.submission_key, _submission.location_key, closing.location_keys
        )
        self._retire(set(at_its_files) - set(closing.kept))
        if closing.state:
            self._update(etl_dossier, etl_dossier.c.dossier_key, [key], closing.state)

    def _remove(self, keys: set[int]) -> None:
        """An article that an examiner has decided on as a source stays, as an old version does."""
        source = fact_decision.c.source_file_key
        decided = set(self._find(source, source, keys))
        self._retire(decided)
        rows = self._rows(keys - decided)
        self._delete(_submission.submission_key, keys - decided)
        self._drop_documents(rows)

    def _retire(self, keys: set[int]) -> None:
        rows = [row for row in self._rows(keys) if row["is_current"]]
        self._delete(fact_article.c.submission_key, keys)
        self._update(fact_submission, _submission.submission_key, keys, {"is_current": False})
        changes.append(self._connection, [(r["submission_key"], r["document_key"]) for r in rows])

    def _decline(self, key: int, rows: list[Row]) -> None:
        """They may have overwritten newer documents, so the next run makes those again."""
        held = self._find(
            _submission.submission_key, _submission.document_key, _document_keys(rows)
        )
        self._update(fact_article, fact_article.c.submission_key, held, {"recipe": ""})
        self._update(etl_dossier, etl_dossier.c.dossier_key, [key], {"stamp": ""})
        self._drop_documents(rows)

    def _drop_documents(self, rows: Sequence[Row]) -> None:
        """Those of these rows' documents that no submission has."""
        documents, column = _document_keys(rows), _submission.document_key
        sides = fact_passage.c.document_key, fact_passage.c.other_document_key
        partners = {*self._find(*sides, documents), *self._find(*sides[::-1], documents)}
        concerned = self._rows(self._find(_submission.submission_key, column, partners))
        logged = [(row["submission_key"], row["document_key"]) for row in (*rows, *concerned)]
        changes.append(self._connection, logged)
        unheld = documents - set(self._find(column, column, documents))
        self._delete(dim_document.c.document_key, unheld)
        names = etl_replaced.c.keys()
        replaced = ({name: row[name] for name in names} for row in rows if row["sha256"])
        upsert(self._connection, etl_replaced, replaced)

    def _rows(self, keys: Iterable[int]) -> list[Row]:
        query = select(*_submission["submission_key", "document_key", "sha256", "is_current"])
        return [
            dict(row)
            for group in in_groups(keys)
            for row in self._connection.execute(
                query.where(_submission.submission_key.in_(group))
            ).mappings()
        ]

    def _find(self, wanted: Column[Any], asked: Column[Any], keys: Iterable[int]) -> list[int]:
        return [
            found
            for group in in_groups(keys)
            for found in self._connection.scalars(select(wanted).where(asked.in_(group)))
        ]

    def _update(self, table: Table, asked: Column[Any], keys: Iterable[int], values: Row) -> None:
        for group in in_groups(keys):
            self._connection.execute(update(table).where(asked.in_(group)).values(values))

    def _delete(self, asked: Column[Any], keys: Iterable[int]) -> None:
        for group in in_groups(sorted(keys)):
            self._connection.execute(delete(asked.table).where(asked.in_(group)))


def _document_keys(rows: Iterable[Row]) -> set[int]:
    return {row["document_key"] for row in rows if row["document_key"]}
