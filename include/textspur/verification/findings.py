"""A document that counts as screened must have its result, findings and passages."""

from collections.abc import Iterator
from functools import partial

from sqlalchemy import Exists, exists, func, select

from textspur import settings
from textspur.screening.indexing import index_again, pending_documents
from textspur.verification.faults import Fault, Kind
from textspur.warehouse.schema import (
    dim_collection,
    etl_screening,
    fact_finding,
    fact_passage,
    fact_screening,
    fact_submission,
)
from textspur.workspace import Workspace

_submission, _finding, _passage = fact_submission.c, fact_finding.c, fact_passage.c


def find(workspace: Workspace) -> list[Fault]:
    source, key = fact_submission.alias("source"), _submission.document_key
    own = _finding.submission_key == _submission.submission_key
    count = select(func.count()).select_from(fact_finding).where(own).scalar_subquery()

    def has_passages(first: object, second: object) -> Exists:
        pair = _passage.document_key == first, _passage.other_document_key == second
        return exists().where(*pair).correlate_except(fact_passage)

    baseless = (
        exists()
        .where(own, source.c.submission_key == _finding.source_submission_key)
        .where(_finding.passages > 0, ~_finding.is_identical)
        .where(~has_passages(key, source.c.document_key), ~has_passages(source.c.document_key, key))
    )
    query = (
        select(_submission.path, dim_collection.c.name, key)
        .join_from(fact_submission, dim_collection)
        .join(etl_screening, etl_screening.c.document_key == key)
        .outerjoin(fact_screening)
        .where(_submission.is_current, dim_collection.c.kind == settings.Kind.SUBMISSIONS.value)
        .where(~etl_screening.c.is_due, key.not_in(pending_documents(workspace)))
        .where(fact_screening.c.findings.is_distinct_from(count) | baseless)
    )
    with workspace.warehouse.reading() as connection:
        return [Fault(Kind.FINDINGS_MISSING, *row) for row in connection.execute(query)]


def mend(workspace: Workspace, faults: list[Fault]) -> None:
    workspace.warehouse.write(partial(index_again, document_keys={one.subject for one in faults}))


def waiting(workspace: Workspace) -> Iterator[Fault]:
    state = etl_screening.c
    due = select(state.document_key).where(state.is_due).union(pending_documents(workspace))
    with workspace.warehouse.reading() as connection:
        count = connection.scalar(select(func.count()).select_from(due.subquery()))
    if count:
        yield Fault(Kind.NOT_SCREENED, f"{count:,} documents")
