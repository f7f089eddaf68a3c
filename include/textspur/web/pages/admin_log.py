"""Who has seen, downloaded or changed what."""

from fastapi import APIRouter, Request, Response
from sqlalchemy import select

from textspur.warehouse.accounts_schema import app_access
from textspur.web.context import CurrentViewer, Key, SharedWorkspace
from textspur.web.paging import PageNumber, paginate
from textspur.web.rendering import render
from textspur.web.roster import lines

router = APIRouter()


@router.get("/admin/log")
def access_log(
    request: Request,
    viewer: CurrentViewer,
    workspace: SharedWorkspace,
    account: str = "",
    submission: Key | None = None,
    page: PageNumber = 1,
) -> Response:
    access = app_access.c
    query = select(app_access).order_by(access.access_id.desc())
    if account:
        query = query.where(access.account == account.strip())
    if submission is not None:
        query = query.where(
            (access.submission_key == submission) | (access.source_key == submission)
        )
    with workspace.warehouse.reading() as connection:
        entries = paginate(connection, query, page)
        keys = {key for row in entries.rows for key in (row.submission_key, row.source_key) if key}
        paths = {line.key: line.path for line in lines(connection, viewer, list(keys))}
    values = {"entries": entries, "paths": paths, "account": account, "submission": submission}
    return render(request, "admin/log.html", **values)
