"""What discover needs from the warehouse: the sources and files that it knows."""

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec import Struct, json, structs
from sqlalchemy import ColumnElement, Connection, Select, delete, func, select, update

from textspur.keys import key_of
from textspur.labels import Labels
from textspur.outcome import TextspurError
from textspur.settings import Kind
from textspur.sources.file import UPLOADS, File, Work, is_within, shown
from textspur.sources.labelling import Source
from textspur.warehouse import changes
from textspur.warehouse.dimensions import collection_key
from textspur.warehouse.intake_schema import etl_given
from textspur.warehouse.orders_terms import close_collection
from textspur.warehouse.schema import dim_collection, dim_document, etl_source, fact_submission
from textspur.warehouse.submissions import location_key
from textspur.warehouse.writes import in_groups, upsert


class Known(Struct, gc=False):
    submission_key: int
    version: int
    path: str
    stamp: str
    labels: str
    recipe: str
    sha256: str | None
    document_key: int | None
    reason: str | None
    detail: str | None
    bytes: int
    given: str | None = None

    def file(self, collection: str, location: str, work: Work) -> File:
        return File(
            location=location,
            size=self.bytes,
            stamp=self.stamp,
            collection=collection,
            path=self.path,
            labels=json.decode(self.labels, type=Labels),
            work=work,
            sha256=None if work is Work.READ else self.sha256,
        )


_COLUMNS = fact_submission.c["location", *Known.__struct_fields__[:-1]]


def known_files(connection: Connection, collection: str, place: str) -> Iterator[tuple[str, Known]]:
    """The latest version of each file at or below `place`, with its location."""
    is_below = fact_submission.c.location.startswith(place, autoescape=True)
    found = known_where(connection, collection, is_below)
    return ((location, known) for location, known in found if is_within(location, place))


def known_keys(
    connection: Connection, collection: str, place: str
) -> Iterator[tuple[str, int, str, str | None]]:
    """The same files' location, submission key, stamp and hash."""
    columns = fact_submission.c["location", "submission_key", "stamp", "sha256"]
    is_below = fact_submission.c.location.startswith(place, autoescape=True)
    rows = _streamed(connection, _latest(collection).with_only_columns(*columns).where(is_below))
    return (row for row in rows if is_within(row[0], place))


def known_where(
    connection: Connection, collection: str, condition: ColumnElement[bool]
) -> Iterator[tuple[str, Known]]:
    rows = _streamed(connection, _latest(collection).where(condition))
    return ((location, Known(*rest)) for location, *rest in rows)


def _latest(collection: str) -> Select:
    home = func.coalesce(etl_given.c.source_collection_key, fact_submission.c.collection_key)
    return (
        select(*_COLUMNS, etl_given.c.labels)
        .outerjoin_from(
            fact_submission, etl_given, etl_given.c.file_key == fact_submission.c.file_key
        )
        .where(fact_submission.c.is_current, home == collection_key(collection))
    )


def _streamed(connection: Connection, query: Select) -> Iterator[Any]:
    """Read it to its end before the connection's next statement."""
    with connection.execute(query, execution_options={"yield_per": 1_000}) as result:
        for rows in result.partitions():
            yield from rows


def files_with_recipe(
    connection: Connection, recipe: str, work: Work, run_key: int | None = None
) -> Iterator[File]:
    """Of the whole archive, or those that one run has loaded."""
    columns = fact_submission.c
    query = (
        select(dim_collection.c.name, dim_document.c.pages, *_COLUMNS)
        .select_from(fact_submission.join(dim_collection).join(dim_document))
        .where(columns.recipe == recipe, columns.is_current)
        .order_by(columns.submission_key)
    )
    if run_key is not None:
        query = query.where(columns.run_key == run_key)
    for collection, pages, location, *rest in _streamed(connection, query):
        yield structs.replace(Known(*rest).file(collection, location, work), pages=pages or 0)


def has_uploads(connection: Connection, collection: str | None = None) -> bool:
    query = select(fact_submission.c.version).where(fact_submission.c.location.startswith(UPLOADS))
    if collection:
        query = query.filter_by(collection_key=collection_key(collection))
    return connection.scalar(query.limit(1)) is not None


def known_sources(connection: Connection) -> list[Source]:
    """The sources that were given by hand, with the pattern and manifest given last."""
    query = (
        select(
            dim_collection.c.name,
            dim_collection.c.kind,
            *etl_source.c["url", "pattern", "manifest"],
        )
        .join_from(etl_source, dim_collection)
        .where(~etl_source.c.is_configured)
        .order_by(dim_collection.c.name)
    )
    return [Source(name, Kind(kind), *rest) for name, kind, *rest in connection.execute(query)]


def collection_kinds(connection: Connection) -> dict[str, Kind]:
    rows = connection.execute(select(*dim_collection.c["name", "kind"]))
    return {name: Kind(kind) for name, kind in rows}


def register_collection(connection: Connection, source: Source) -> None:
    if not 0 < len(source.collection) <= 255:
        raise TextspurError("A collection's name must have 1 to 255 characters.")
    key = collection_key(source.collection)
    before = connection.scalar(select(dim_collection.c.kind).filter_by(collection_key=key))
    if before == source.kind:
        return
    row = {"collection_key": key, "name": source.collection, "kind": source.kind.value}
    upsert(connection, dim_collection, [row])
    close_collection(connection, key)
    affected = select(*fact_submission.c["submission_key", "document_key"])
    changes.append(connection, connection.execute(affected.filter_by(collection_key=key)).all())


def remembered_ocr_language(connection: Connection, collection: str) -> str | None:
    key = collection_key(collection)
    return connection.scalar(select(dim_collection.c.ocr_language).filter_by(collection_key=key))


def remember_ocr_language(connection: Connection, collection: str, language: str | None) -> None:
    row = update(dim_collection).filter_by(collection_key=collection_key(collection))
    connection.execute(row.values(ocr_language=language))


def register_source(connection: Connection, source: Source, *, is_configured: bool) -> None:
    key = key_of("source", source.collection, None if is_configured else source.url)
    if is_configured:
        changes.lock(connection)
        before = connection.scalar(select(etl_source.c.url).where(etl_source.c.source_key == key))
        if before and before != shown(source.url):
            _rebase(connection, source, before)
    row = {
        "source_key": key,
        "collection_key": collection_key(source.collection),
        "url": shown(source.url),
        "pattern": source.pattern,
        "manifest": source.manifest,
        "is_configured": is_configured,
    }
    upsert(connection, etl_source, [row])


def unregister_source(connection: Connection, source: Source) -> None:
    key = key_of("source", source.collection, source.url)
    connection.execute(delete(etl_source).where(etl_source.c.source_key == key))


def drop_notes(connection: Connection, submission_keys: Iterable[int]) -> None:
    """Remove rows that only noted a lock file or a manifest row, once that has gone."""
    for keys in in_groups(submission_keys):
        changes.append(connection, [(key, None) for key in keys])
        columns = fact_submission.c
        where = columns.submission_key.in_(keys), columns.sha256.is_(None)
        connection.execute(delete(fact_submission).where(*where))


def _rebase(connection: Connection, source: Source, before: str) -> None:
    """The share is mounted elsewhere now: its files are the same submissions as before."""
    root = shown(source.url)
    if is_within(root, before) or is_within(before, root):
        return  # the files are where they were, and only their paths change
    for location, known in list(known_files(connection, source.collection, before)):
        moved = root + location.removeprefix(before)
        connection.execute(
            update(fact_submission)
            .where(fact_submission.c.submission_key == known.submission_key)
            .values(location=moved, location_key=location_key(source.collection, moved))
        )
