"""A page of a PDF or a scan as an image, the marks to lay over it, and a scan as a PDF."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import PurePosixPath
from threading import Lock
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from sqlalchemy import Row

from textspur.outcome import Reason, Refusal
from textspur.readers.formats import DRAWN_FORMATS
from textspur.readers.painter import Painter, Question, View
from textspur.readers.parser import Parser
from textspur.scan import Scan
from textspur.settings import Kind, Limits
from textspur.storage.contents import original_key
from textspur.storage.scans import stored_scans
from textspur.web.context import CurrentViewer, Key, SharedWorkspace, log_access
from textspur.web.downloads import download
from textspur.web.paging import PageNumber
from textspur.web.problem import Problem
from textspur.web.record import record_of
from textspur.web.viewer import Viewer
from textspur.workspace import Workspace

router = APIRouter()

# The first marks in a file take a reading of all of it. Images have a child of their own, and so
# never wait for that.
_IMAGE_SECONDS, _MARKS_SECONDS = 20, 90
# Each takes a process and a few times the file's size.
_BINDING = Lock()
_COLOURS = {"current": "#ffd75e", "counted": "#fff0b8", "excluded": "#d9e0e5"}
_SPAN = re.compile(rf"({'|'.join(_COLOURS)})-(\d{{1,9}})-(\d{{1,9}})")


@router.get("/submissions/{submission_key}/image")
def image(
    request: Request,
    viewer: CurrentViewer,
    workspace: SharedWorkspace,
    submission_key: Key,
    page: PageNumber = 1,
) -> Response:
    view = _view(workspace, viewer, submission_key, page, None)
    log_access(request, "page", submission_key, detail=str(page))
    return Response(view.image, media_type="image/webp")


@router.get("/submissions/{submission_key}/marks")
def marks(
    viewer: CurrentViewer,
    workspace: SharedWorkspace,
    submission_key: Key,
    page: PageNumber = 1,
    spans: Annotated[str, Query(max_length=3_000)] = "",
) -> Response:
    """`spans` lists such as current-120-480. The answer holds no text, only rectangles."""
    asked = _SPAN.findall(spans)
    offsets = [(int(start), int(end)) for _, start, end in asked]
    view = _view(workspace, viewer, submission_key, page, offsets)
    rectangles = "".join(
        f'<rect x="{left - 0.5:.1f}" y="{top - 1:.1f}" width="{right - left + 1:.1f}" '
        f'height="{bottom - top + 2:.1f}" fill="{_COLOURS[kind]}"/>'
        for (kind, *_), boxes in zip(asked, view.marks, strict=True)
        for left, top, right, bottom in boxes
    )
    return Response(
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {view.width:.1f} {view.height:.1f}" '
        f'preserveAspectRatio="none">{rectangles}</svg>',
        media_type="image/svg+xml",
    )


@router.get("/submissions/{submission_key}/searchable")
def searchable(
    request: Request, viewer: CurrentViewer, workspace: SharedWorkspace, submission_key: Key
) -> Response:
    with workspace.warehouse.reading() as connection:
        record = record_of(connection, viewer, submission_key)
    if not (record.pages and (scans := _scans(workspace, record))):
        raise Problem(404)
    with _drawing(), _BINDING, Parser(workspace.settings.limits) as parser:
        content = parser.searchable_pdf(_original(workspace, record), record.pages, scans)
    log_access(request, "download", submission_key, detail="searchable")
    return download(content, f"{PurePosixPath(record.path).stem}.pdf", "application/pdf")


def _view(
    workspace: Workspace, viewer: Viewer, key: int, page: int, spans: list[tuple[int, int]] | None
) -> View:
    with workspace.warehouse.reading() as connection:
        record = record_of(connection, viewer, key)
    if record.format not in DRAWN_FORMATS or page > (record.pages or 0):
        raise Problem(404)
    if spans and record.kind == Kind.CLIPPINGS:
        # An article's text is not that of its pages as they stand, so its offsets mark nothing.
        spans = [(0, 0)] * len(spans)
    seconds = _IMAGE_SECONDS if spans is None else _MARKS_SECONDS
    with _drawing():
        return _painter(workspace.settings.limits, seconds).view(
            Question(f"{record.sha256} {record.extraction} {record.reason}", page, spans),
            lambda: _original(workspace, record),
            lambda: _scans(workspace, record),
        )


def _original(workspace: Workspace, record: Row) -> bytes:
    return workspace.store.read(original_key(record.sha256))


def _scans(workspace: Workspace, record: Row) -> dict[int, Scan]:
    """Those that its text was made with. While it waits, OCR may be half done."""
    if record.reason == Reason.OCR_PENDING:
        return {}
    return stored_scans(workspace.store, record.sha256)


@contextmanager
def _drawing() -> Iterator[None]:
    try:
        yield
    except Refusal, FileNotFoundError:
        raise Problem(422, "document.no_image") from None


@cache
def _painter(limits: Limits, seconds: int) -> Painter:
    """Its child ends when the server does."""
    return Painter(limits, seconds)
