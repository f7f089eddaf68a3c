"""The questions that commands and the Python API ask."""

from collections.abc import Iterator

import msgspec
from sqlalchemy import ColumnElement, Connection, FromClause, Select, Table, func, select

from textspur.document import Role
from textspur.labels import Labels
from textspur.outcome import Reason, Status, TextspurError
from textspur.settings import Kind
from textspur.warehouse import clippings_schema, deep_schema, schema  # noqa: F401  (more tables)
from textspur.warehouse.enrichment_schema import dim_entity, fact_entity

STAR_TABLES = {
    name: table
    for name, table in schema.metadata.tables.items()
    if name.startswith(("dim_", "fact_", "bridge_"))
}


class FileStatus(msgspec.Struct):
    collection: str
    path: str
    status: Status
    reason: Reason | None
    advice: str | None
    version: int
    semester: str | None
    course: str | None
    submitters: list[str]
    # Which of semester, course and submitter neither the path nor a manifest tells.
    unknown: list[str]
    flags: list[str]
    # None for what is not screened by its nature, such as a reference.
    screening: str | None
    share: float | None
    location: str


def star_table(name: str) -> Table:
    if name not in STAR_TABLES:
        raise TextspurError(f'There is no table "{name}". There are: {", ".join(STAR_TABLES)}.')
    return STAR_TABLES[name]


def require_collection(connection: Connection, name: str | None) -> None:
    """A misspelt name must not pass for a collection in which nothing was found."""
    known = sorted(connection.scalars(select(schema.dim_collection.c.name)))
    if name and name not in known:
        names = ", ".join(known) or "none"
        raise TextspurError(f'There is no collection "{name}". There are: {names}.')


def file_statuses(connection: Connection, collection: str | None = None) -> Iterator[FileStatus]:
    """The latest version of every file, by collection and path."""
    submission, collections = schema.fact_submission.c, schema.dim_collection.c
    require_collection(connection, collection)
    flags = _flags(connection)
    columns = "submission_key path status reason detail version labels location".split()
    query = (
        select(*collections["name", "kind"], *(submission[name] for name in columns))
        .add_columns(*schema.fact_screening.c["state", "share"])
        .join_from(schema.fact_submission, schema.dim_collection)
        .outerjoin(schema.fact_screening)
        .where(submission.is_current)
        .order_by(collections.name, submission.path)
    )
    if collection:
        query = query.where(collections.name == collection)
    for row in connection.execute(query):
        labels = msgspec.json.decode(row.labels, type=Labels)
        reason = Reason(row.reason) if row.reason else None
        told = {
            "semester": labels.semester,
            "course": labels.course,
            "submitter": labels.submitters,
        }
        needs_labels = row.kind == Kind.SUBMISSIONS and row.status != Status.SKIPPED
        yield FileStatus(
            collection=row.name,
            path=row.path,
            status=Status(row.status),
            reason=reason,
            advice=reason and reason.advise(row.detail),
            version=row.version,
            semester=labels.semester.name if labels.semester else None,
            course=labels.course,
            submitters=[str(one.identifier or one.name) for one in labels.submitters],
            unknown=[name for name, value in told.items() if needs_labels and not value],
            flags=sorted(flags.get(row.submission_key, ())),
            screening=row.state or ("not screened" if needs_labels else None),
            share=row.share,
            location=row.location,
        )


def _flags(connection: Connection) -> dict[int, set[str]]:
    submission, of_document = schema.fact_submission.c, schema.fact_flag.c
    query = (
        select(submission.submission_key, of_document.flag_key)
        .where(submission.document_key == of_document.document_key)
        .union(select(*schema.fact_submission_flag.c["submission_key", "flag_key"]))
    )
    flags: dict[int, set[str]] = {}
    for key, flag in connection.execute(query):
        flags.setdefault(key, set()).add(flag)
    return flags


def entities_of(connection: Connection, document_key: int | None) -> dict[str, dict[str, int]]:
    """For each kind, the names and their mentions, most first. Publishers are not the subject."""
    mentions, entity = func.sum(fact_entity.c.mentions), (dim_entity.c.kind, dim_entity.c.name)
    query = (
        select(*entity, mentions)
        .join_from(fact_entity, dim_entity)
        .join(schema.fact_chunk)
        .where(fact_entity.c.document_key == document_key)
        .where(schema.fact_chunk.c.role != Role.BIBLIOGRAPHY.value)
        .group_by(*entity)
        .order_by(mentions.desc(), *entity)
    )
    found: dict[str, dict[str, int]] = {}
    for kind, name, count in connection.execute(query):
        found.setdefault(kind, {})[name] = int(count)
    return found


def is_on_record(submission: FromClause) -> ColumnElement[bool]:
    """Of a replaced version's findings, only the confirmed ones are listed."""
    return submission.c.is_current | (schema.fact_finding.c.review == "confirmed")


def findings_query() -> Select:
    finding = schema.fact_finding.c
    ours, theirs = schema.fact_submission.alias("ours"), schema.fact_submission.alias("theirs")
    here, there = schema.dim_collection.alias("here"), schema.dim_collection.alias("there")
    return (
        select(
            here.c.name.label("collection"),
            ours.c.path,
            ours.c.version,
            there.c.name.label("source_collection"),
            theirs.c.path.label("source_path"),
            theirs.c.version.label("source_version"),
            *(column for column in finding if not column.primary_key),
        )
        .select_from(schema.fact_finding)
        .join(ours, ours.c.submission_key == finding.submission_key)
        .join(theirs, theirs.c.submission_key == finding.source_submission_key)
        .join(here, here.c.collection_key == ours.c.collection_key)
        .join(there, there.c.collection_key == theirs.c.collection_key)
        .where(is_on_record(ours))
        .order_by(finding.share.desc(), finding.trace_weight.desc(), ours.c.path, theirs.c.path)
    )


def documents_query() -> Select:
    """One row for the latest version of each loaded file, with its labels and measures."""
    submission, document = schema.fact_submission.c, schema.dim_document.c
    return (
        select(
            schema.dim_collection.c.name.label("collection"),
            submission.path,
            schema.dim_semester.c.name.label("semester"),
            schema.dim_course.c.name.label("course"),
            *submission["submitted", "status"],
            *document["format", "pages", "title", "created", "modified"],
            schema.fact_document,
        )
        .select_from(schema.fact_submission)
        .join(schema.dim_collection)
        .outerjoin(schema.dim_semester)
        .outerjoin(schema.dim_course)
        .join(schema.dim_document)
        .join(schema.fact_document)
        .where(submission.is_current)
        .order_by(schema.dim_collection.c.name, submission.path)
    )
