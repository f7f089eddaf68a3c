"""An admin's corrections to articles and dossiers."""

from collections.abc import Callable
from datetime import date
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from textspur.runner import correcting
from textspur.web.context import Key, log_access
from textspur.web.forms import Line
from textspur.web.problem import Problem
from textspur.web.receiving import in_turn
from textspur.web.rendering import redirect
from textspur.web.room import CurrentRoom
from textspur.workspace import Workspace

router = APIRouter(prefix="/admin/clippings")
Correction = Callable[[Workspace], str]


@router.post("/pages/{page_key}/split")
async def split(request: Request, page_key: Key) -> Response:
    def work(workspace: Workspace) -> str:
        return _logged(request, "split", correcting.split(workspace, page_key))

    return await _corrected(request, work, "split")


@router.post("/articles/{article_key}/merge")
async def merge(request: Request, article_key: Key) -> Response:
    def work(workspace: Workspace) -> str:
        return _logged(request, "merge", correcting.merge(workspace, article_key))

    return await _corrected(request, work, "merged")


@router.post("/articles/{article_key}/describe")
async def describe(
    request: Request,
    article_key: Key,
    title: Line = "",
    newspaper: Line = "",
    published: Annotated[date | None, Form()] = None,
) -> Response:
    def work(workspace: Workspace) -> str:
        correcting.describe(workspace, article_key, title, newspaper, published)
        return _logged(request, "describe", article_key)

    return await _corrected(request, work, "saved")


@router.post("/pages/{page_key}/pictures/{index}/remove")
async def remove_picture(
    request: Request, room: CurrentRoom, page_key: Key, index: Key
) -> Response:
    def work(workspace: Workspace) -> str:
        correcting.remove_picture(workspace, page_key, index)
        with workspace.warehouse.reading() as connection:
            article, _ = room.page(connection, page_key)
        return _logged(request, "remove_picture", article.submission_key)

    return await _corrected(request, work, "removed")


@router.post("/dossiers/{dossier_key}/rename")
async def rename(request: Request, dossier_key: Key, name: Line = "") -> Response:
    def work(workspace: Workspace) -> str:
        correcting.rename(workspace, dossier_key, name)
        log_access(request, "rename")
        return f"/room/dossiers/{dossier_key}"

    return await _corrected(request, work, "saved")


def _logged(request: Request, action: str, article_key: int) -> str:
    log_access(request, action, article_key)
    return f"/room/articles/{article_key}"


async def _corrected(request: Request, work: Correction, notice: str) -> Response:
    """`work` returns the path at which its result shows."""
    try:
        return redirect(request, await in_turn(request, work), f"room.correct.{notice}")
    except correcting.NotCorrected as error:
        status = 404 if error.name == "gone" else 422
        raise Problem(status, f"room.correct.error.{error.name}") from None
