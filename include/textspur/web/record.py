"""What the warehouse and the store hold about one submission, as far as the viewer may see it."""

from collections.abc import Sequence

from sqlalchemy import Connection, Row, select

from textspur.document import Document, Flag
from textspur.report.circumstances import person_flags
from textspur.storage.contents import read_extraction
from textspur.warehouse.schema import (
    dim_collection,
    dim_document,
    dim_language,
    fact_document,
    fact_finding,
    fact_flag,
    fact_screening,
    fact_submission,
)
from textspur.web.problem import Problem
from textspur.web.viewer import Viewer
from textspur.workspace import Workspace

_MOST_FINDINGS = 500


def record_of(connection: Connection, viewer: Viewer, submission_key: int) -> Row:
    """With its collection, its screening and, if it could be read, its document."""
    viewer.submission(connection, submission_key)
    query = (
        select(fact_submission, dim_collection.c.name.label("collection"), dim_collection.c.kind)
        .add_columns(*dim_document.c["format", "pages", "extraction"])
        .add_columns(*dim_language.c["language_key", "readability_index"])
        .add_columns(fact_document.c.written_word_count.label("words"))
        .add_columns(*fact_screening.c["state", "share", "review"])
        .join_from(fact_submission, dim_collection)
        .outerjoin(dim_document)
        .outerjoin(fact_document)
        .outerjoin(dim_language)
        .outerjoin(fact_screening)
        .where(fact_submission.c.submission_key == submission_key)
    )
    if row := connection.execute(query).first():
        return row
    raise Problem(404)


def document_of(workspace: Workspace, record: Row) -> Document | None:
    if not record.extraction:
        return None
    if document := read_extraction(workspace.store, record.sha256, record.extraction):
        return document
    raise Problem(500, "document.missing")


def flags_of(connection: Connection, record: Row) -> list[tuple[Flag, list[str]]]:
    """The reader's, screening's, and those that names in the file raise."""
    query = select(*fact_flag.c["flag_key", "count", "pages"]).order_by(fact_flag.c.flag_key)
    rows = connection.execute(query.filter_by(document_key=record.document_key))
    return [*((Flag(*row), []) for row in rows), *person_flags(connection, record.submission_key)]


def versions_of(connection: Connection, viewer: Viewer, record: Row) -> Sequence[Row]:
    query = select(*fact_submission.c["submission_key", "version", "submitted", "status", "bytes"])
    query = query.where(fact_submission.c.file_key == record.file_key, viewer.sees())
    return connection.execute(query.order_by(fact_submission.c.version.desc())).all()


def findings_of(connection: Connection, viewer: Viewer, submission_key: int) -> Sequence[Row]:
    """`path` may be shown only where `is_granted`."""
    finding, source = fact_finding.c, fact_submission
    query = (
        select(fact_finding, source.c.path, viewer.sees().label("is_granted"))
        .join(source, source.c.submission_key == finding.source_submission_key)
        .where(finding.submission_key == submission_key, viewer.sees_finding(source))
        .order_by(finding.share.desc(), finding.own_share.desc(), finding.trace_weight.desc())
    )
    return connection.execute(query.limit(_MOST_FINDINGS)).all()


def findings_from(connection: Connection, viewer: Viewer, source_key: int) -> Sequence[Row]:
    """The later work, within the grants, of which this one is a source."""
    finding = fact_finding.c
    query = (
        select(fact_finding, fact_submission.c.path, viewer.sees().label("is_granted"))
        .join(fact_submission, fact_submission.c.submission_key == finding.submission_key)
        .where(finding.source_submission_key == source_key, finding.direction != "unknown")
        .where(fact_submission.c.is_current, viewer.sees())
        .order_by(finding.share.desc())
    )
    return connection.execute(query.limit(_MOST_FINDINGS)).all()
