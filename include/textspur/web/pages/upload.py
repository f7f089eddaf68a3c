"""The page "Upload". Its script sends one file a request, and shows the rows that come back."""

from datetime import datetime, time
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from sqlalchemy import select

from textspur.report.audience import Audience
from textspur.report.writing import write_report
from textspur.settings import Kind
from textspur.warehouse.accounts import Scope
from textspur.warehouse.accounts_schema import app_account, app_grant
from textspur.warehouse.schema import fact_submission
from textspur.warehouse.sources import collection_kinds
from textspur.warehouse.writes import now
from textspur.web import accepting
from textspur.web.api_records import (
    added_documents,
    document_fields,
    documents_query,
    outcome_of_check,
)
from textspur.web.context import CurrentViewer, Key, SharedWorkspace
from textspur.web.holdings import totals
from textspur.web.receiving import ReceivedBody, in_turn
from textspur.web.rendering import render
from textspur.workspace import Workspace

router = APIRouter(prefix="/upload")


@router.get("")
def upload_page(request: Request, viewer: CurrentViewer, workspace: SharedWorkspace) -> Response:
    query = (
        select(*app_grant.c["scope", "name"])
        .join(app_account)
        .where(app_account.c.name == viewer.account)
    )
    with workspace.warehouse.reading() as connection:
        kinds, grants = collection_kinds(connection), connection.execute(query).all()
        of_courses = totals(connection, viewer, "collection")
    collections = {*kinds, *workspace.settings.collections}
    if not viewer.is_admin:
        collections = {name for name in of_courses if kinds.get(name) is Kind.SUBMISSIONS}
        collections |= {name for scope, name in grants if scope == Scope.COLLECTION}
    # A dossier is a folder on the share, and cannot be made of single files.
    kinds |= {name: its.kind for name, its in workspace.settings.collections.items()}
    collections = {name for name in collections if kinds.get(name) is not Kind.CLIPPINGS}
    return render(
        request,
        "upload.html",
        collections=sorted(collections),
        courses=sorted(name for scope, name in grants if scope == Scope.COURSE),
        megabytes=workspace.settings.limits.megabytes,
    )


@router.post("/add")
async def add(request: Request, viewer: CurrentViewer, body: ReceivedBody) -> Response:
    def work(workspace: Workspace) -> Response:
        # The day only: the order in which files are dropped must not say who copied from whom.
        added = accepting.add(request, workspace, body, datetime.combine(now(), time.min))
        with workspace.warehouse.reading() as connection:
            documents = added_documents(connection, viewer, added)
        return render(request, "upload_rows.html", rows=[one.model_dump() for one in documents])

    return await in_turn(request, work)


@router.get("/shares")
def shares(
    request: Request,
    viewer: CurrentViewer,
    workspace: SharedWorkspace,
    key: Annotated[list[Key], Query(max_length=100, default_factory=list)],
) -> Response:
    """A file's share may rise with each file that is added after it."""
    query = documents_query(viewer).where(fact_submission.c.submission_key.in_(key))
    with workspace.warehouse.reading() as connection:
        rows = [document_fields(viewer, row) for row in connection.execute(query)]
    return render(request, "upload_rows.html", rows=rows)


@router.post("/check")
async def check(request: Request, viewer: CurrentViewer, body: ReceivedBody) -> Response:
    """The reports travel with the rows, so that none is kept on the server."""

    def row(checked: accepting.Checked) -> dict[str, Any]:
        fields = outcome_of_check(viewer, checked.path, checked.reason)
        if not checked.result:
            return fields
        audience = Audience(viewer.language, sees=viewer.sees())
        report = write_report(*checked.result, audience, checked.sha256)
        return fields | {
            "screening": report.assessment.state,
            "share": report.assessment.share,
            "has_twin": any(one.is_identical for one in report.assessment.matches),
            "report": report.html,
        }

    def work(workspace: Workspace) -> Response:
        rows = list(map(row, accepting.check(request, workspace, body)))
        return render(request, "upload_rows.html", rows=rows)

    return await in_turn(request, work)
