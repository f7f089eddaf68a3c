"""Documents like this one, by text and by traces."""

from fastapi import APIRouter, Request, Response

from textspur.search.relatives import relatives
from textspur.web.context import CurrentViewer, Key, SharedWorkspace, log_access
from textspur.web.rendering import render
from textspur.web.searching import SearchView

router = APIRouter()


@router.get("/submissions/{submission_key}/similar")
def similar(
    request: Request,
    viewer: CurrentViewer,
    workspace: SharedWorkspace,
    view: SearchView,
    submission_key: Key,
) -> Response:
    with workspace.warehouse.reading() as connection:
        submission = viewer.submission(connection, submission_key)
    document_key = submission.document_key
    log_access(request, "search", submission_key)
    return render(
        request,
        "search_similar.html",
        submission=submission,
        results=view.like(submission_key),
        relatives=relatives(workspace, view, submission_key, document_key) if document_key else [],
    )
