"""The JSON API for reuse: check a file, and read the findings."""

from typing import Annotated

from fastapi import APIRouter, Query, Request
from pydantic import BaseModel
from sqlalchemy import FromClause, ScalarSelect, select

from textspur.screening import asking
from textspur.screening.assessment import State
from textspur.warehouse.dimensions import collection_key
from textspur.warehouse.queries import is_on_record
from textspur.warehouse.schema import dim_collection, fact_finding, fact_submission
from textspur.web import accepting
from textspur.web.api_records import (
    Match,
    Outcome,
    Source,
    matches,
    outcome_of_check,
    source_fields,
)
from textspur.web.context import CurrentViewer, Key, SharedWorkspace, log_access
from textspur.web.paging import PageNumber, in_index_order, paginate
from textspur.web.problem import Problem
from textspur.web.receiving import Checking, ReceivedBody, described, in_turn, refused
from textspur.web.roster import Selection, are_few
from textspur.workspace import Workspace

router = APIRouter(prefix="/api")


class Screened(BaseModel):
    screening: State
    share: float | None
    findings: list[Match]


class CheckedDocument(Outcome):
    findings: list[Match]


class CheckedDocuments(BaseModel):
    documents: list[CheckedDocument]


class Finding(Source):
    key: str
    id: str | None
    collection: str
    path: str
    direction: str


class Findings(BaseModel):
    findings: list[Finding]
    has_next: bool


@router.post("/check", summary="Check a file", openapi_extra=described(Checking))
async def check(request: Request, viewer: CurrentViewer, body: ReceivedBody) -> CheckedDocuments:
    """Screens a file, or each file of a ZIP, against the archive. Nothing of it is stored."""

    def work(workspace: Workspace) -> list[CheckedDocument]:
        found = []
        for path, reason, _, result in accepting.check(request, workspace, body):
            one = CheckedDocument(
                **outcome_of_check(viewer, path, reason), screening=State.NOT, findings=[]
            )
            if result:
                one.screening, one.share = result[0].state, result[0].share
                one.findings = matches(viewer, *result)
            found.append(one)
        return found

    documents = await in_turn(request, work)
    if documents[0].reason and not any(one.status in ("ok", "partial") for one in documents):
        raise refused(documents[0].reason)
    return CheckedDocuments(documents=documents)


@router.get("/documents/{submission_key}/findings", summary="Get a document's findings")
def findings_of(
    request: Request, viewer: CurrentViewer, workspace: SharedWorkspace, submission_key: Key
) -> Screened:
    """Each source with its passages, the strongest first."""
    with workspace.warehouse.reading() as connection:
        viewer.submission(connection, submission_key)
    work = asking.find_work(workspace, submission_key)
    if work and not work.is_screened:
        raise Problem(409, "upload.error.not_screened")
    log_access(request, "finding", submission_key)
    if work is None:
        return Screened(screening=State.NOT, share=None, findings=[])
    assessment, archive = asking.assess(workspace, work)
    found = matches(viewer, assessment, archive)
    return Screened(screening=assessment.state, share=assessment.share, findings=found)


@router.get("/findings", summary="List findings")
def findings(
    request: Request,
    viewer: CurrentViewer,
    workspace: SharedWorkspace,
    collection: Annotated[str, Query(description="Only this collection's submissions.")] = "",
    min_share: Annotated[float, Query(ge=0, le=1, description="From 0 to 1.")] = 0,
    page: PageNumber = 1,
) -> Findings:
    """One for each pair of a submission and a source, the strongest first, 50 to a page."""
    finding, ours, theirs = fact_finding.c, fact_submission, fact_submission.alias("theirs")
    query = (
        select(fact_finding, ours.c.path, ours.c.external_id.label("id"))
        .add_columns(_collection(ours).label("collection"), viewer.sees(theirs).label("sees"))
        .add_columns(theirs.c.path.label("source_path"), theirs.c.version.label("source_version"))
        .add_columns(_collection(theirs).label("source_collection"))
        .join(ours, ours.c.submission_key == finding.submission_key)
        .join(theirs, theirs.c.submission_key == finding.source_submission_key)
        .where(is_on_record(ours), viewer.sees(), viewer.sees_finding(theirs))
        .where(finding.share >= min_share)
        .order_by(*(one.desc() for one in (finding.share, *fact_finding.primary_key)))
    )
    selection = Selection(collection_key(collection) if collection else None)
    if collection:
        query = query.where(ours.c.collection_key == selection.collection_key)
    with workspace.warehouse.reading() as connection:
        if not are_few(connection, viewer, selection):
            query = in_index_order(query)
        found = paginate(connection, query, page)
    log_access(request, "list")
    records = (
        dict(row._mapping, key=str(row.submission_key), source_key=str(row.source_submission_key))
        for row in found.rows
    )
    listed = [Finding(**source_fields(record, bool(record["sees"]))) for record in records]
    return Findings(findings=listed, has_next=found.has_next)


def _collection(submission: FromClause) -> ScalarSelect[str]:
    """MySQL would join so small a table by hashing, which loses the order of the index."""
    is_its = dim_collection.c.collection_key == submission.c.collection_key
    return select(dim_collection.c.name).where(is_its).scalar_subquery()
