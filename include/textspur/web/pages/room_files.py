"""The images of articles, and what only the staff may have: whole pages, PDFs and TEI."""

import re
from collections.abc import Iterator, Sequence
from tempfile import TemporaryFile
from typing import Literal

from fastapi import APIRouter, Request, Response
from fastapi.responses import StreamingResponse

from textspur.dossiers.catalogue import Page, Picture
from textspur.web.basket import basket_of, pages_in
from textspur.web.context import Key, SharedWorkspace, log_access
from textspur.web.downloads import attachment, download, stored
from textspur.web.problem import Problem
from textspur.web.room import CurrentRoom
from textspur.workspace import Workspace

images = APIRouter(prefix="/room/images")
staff = APIRouter(prefix="/clippings")
_TYPES = {"pdf": "application/pdf", "xml": "application/tei+xml"}


@images.get("/{page_key}/{part}.jpg")
def image(
    room: CurrentRoom,
    workspace: SharedWorkspace,
    page_key: Key,
    part: Literal["thumbnail", "title", "note"],
) -> Response:
    with workspace.warehouse.reading() as connection:
        article, page = room.page(connection, page_key)
    offered = {
        "thumbnail": page.thumbnail,
        "title": article.title_region,
        "note": (article.title_region or page.view) if article.is_short_note else None,
    }
    return _jpeg(workspace, offered[part])


@images.get("/{page_key}/pictures/{index}.jpg")
def small_picture(
    room: CurrentRoom, workspace: SharedWorkspace, page_key: Key, index: int
) -> Response:
    with workspace.warehouse.reading() as connection:
        _, page = room.page(connection, page_key)
    return _jpeg(workspace, _picture(page, index).thumbnail)


@staff.get("/pages/{page_key}.jpg")
def whole_page(
    request: Request, room: CurrentRoom, workspace: SharedWorkspace, page_key: Key
) -> Response:
    with workspace.warehouse.reading() as connection:
        _, page = room.for_staff().page(connection, page_key)
    log_access(request, "page", page.submission_key, detail=str(page.position))
    return _jpeg(workspace, page.view)


@staff.get("/pages/{page_key}/pictures/{index}.jpg")
def whole_picture(
    room: CurrentRoom, workspace: SharedWorkspace, page_key: Key, index: int
) -> Response:
    with workspace.warehouse.reading() as connection:
        _, page = room.for_staff().page(connection, page_key)
    return _jpeg(workspace, _picture(page, index).image)


@staff.get("/articles/{article_key}.{ending}")
def article_file(
    request: Request,
    room: CurrentRoom,
    workspace: SharedWorkspace,
    article_key: Key,
    ending: Literal["pdf", "xml"],
) -> Response:
    with workspace.warehouse.reading() as connection:
        article = room.for_staff().article(connection, article_key)
    content = stored(workspace, article.pdf if ending == "pdf" else article.tei)
    log_access(request, "download", article_key, detail=ending)
    stem = "-".join(re.findall(r"\w+", article.title or ""))[:60] or "article"
    return download(content, f"{stem}.{ending}", _TYPES[ending])


@staff.get("/basket.pdf")
def basket_file(request: Request, room: CurrentRoom, workspace: SharedWorkspace) -> Response:
    with workspace.warehouse.reading() as connection:
        basket = basket_of(request, connection, room)
        if not basket.collections <= room.granted:
            raise Problem(403, "room.basket.not_granted")
        keys = [page.page_key for page in pages_in(connection, room, basket)]
    response = one_pdf(workspace, keys, "clippings.pdf")
    log_access(request, "basket", detail=str(len(keys)))
    return response


def one_pdf(workspace: Workspace, page_keys: Sequence[int], name: str) -> Response:
    """It goes through a file with no name, since a dossier's may not fit into memory twice."""
    from textspur.dossiers.binding import bind

    def chunks() -> Iterator[bytes]:
        with TemporaryFile() as file:
            if not page_keys or not bind(workspace, page_keys, file):
                raise Problem(404)
            yield b""
            file.seek(0)
            yield from iter(lambda: file.read(1 << 20), b"")

    content = chunks()
    # What goes wrong up to here still becomes an error page.
    next(content)
    return StreamingResponse(content, media_type=_TYPES["pdf"], headers=attachment(name))


def _picture(page: Page, index: int) -> Picture:
    for picture in page.pictures:
        if picture.index == index:
            return picture
    raise Problem(404)


def _jpeg(workspace: Workspace, key: str | None) -> Response:
    return Response(stored(workspace, key), media_type="image/jpeg")
