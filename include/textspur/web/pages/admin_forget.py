"""Preview an erasure, then carry it out. Both are forms, so that no address names a student."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response

from textspur.erasure.leftovers import clear_leftovers, unfinished
from textspur.erasure.rows import erase_rows
from textspur.erasure.selection import NoSelection, Preview, Target, preview
from textspur.web.context import SharedWorkspace, log_access
from textspur.web.forms import Text
from textspur.web.rendering import redirect, render
from textspur.workspace import Workspace

router = APIRouter(prefix="/admin/forget")
_MOST_ROWS = 200


async def _target(submission: Text = "", submitter: Text = "", semester: Text = "") -> Target:
    return Target(submission, submitter, semester)


Asked = Annotated[Target, Depends(_target)]


@router.get("")
def forget_page(request: Request, workspace: SharedWorkspace, submission: str = "") -> Response:
    return _page(request, workspace, Target(submission))


@router.post("")
def forget(
    request: Request, workspace: SharedWorkspace, target: Asked, seal: Text = ""
) -> Response:
    """With the seal of its preview, it erases."""
    try:
        with workspace.warehouse.reading() as connection:
            found = preview(connection, target)
        if not found.files:
            raise NoSelection("nothing")
        if not seal:
            log_access(request, "list")
            return _page(request, workspace, target, found)
        workspace.warehouse.write(
            partial(erase_rows, store=workspace.store, target=target, seal=seal)
        )
    except NoSelection as error:
        return _page(request, workspace, target, error=error.key)
    log_access(request, "forget", detail=str(found.files))
    return finish(request, workspace)


@router.post("/finish")
def finish(request: Request, workspace: SharedWorkspace) -> Response:
    clear_leftovers(workspace)
    return redirect(request, "/admin/forget", notice="forget.done")


def _page(
    request: Request,
    workspace: Workspace,
    target: Target,
    found: Preview | None = None,
    error: str = "",
) -> Response:
    with workspace.warehouse.reading() as connection:
        is_unfinished = bool(unfinished(connection))
    values = {"target": target, "found": found, "error": error, "is_unfinished": is_unfinished}
    return render(request, "admin/forget.html", 422 if error else 200, most=_MOST_ROWS, **values)
