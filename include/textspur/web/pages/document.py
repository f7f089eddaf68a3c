"""One submission: its pages, its metadata and its findings, the original and the reports."""

from bisect import bisect_right
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import Any, Literal

import msgspec
from fastapi import APIRouter, Request, Response
from sqlalchemy import Row

from textspur.document import Document
from textspur.labels import Labels
from textspur.readers.formats import DRAWN_FORMATS
from textspur.report.bar import ticks
from textspur.report.excerpts import next_word
from textspur.report.style import stored_style_plot
from textspur.settings import Kind
from textspur.storage.contents import original_key
from textspur.warehouse.queries import entities_of
from textspur.warehouse.reports import app_report, report_object
from textspur.web.context import CurrentViewer, Key, SharedWorkspace, log_access
from textspur.web.downloads import download, stored
from textspur.web.paging import PageNumber
from textspur.web.plots import plots
from textspur.web.record import (
    document_of,
    findings_from,
    findings_of,
    flags_of,
    record_of,
    versions_of,
)
from textspur.web.rendering import redirect, render
from textspur.web.reports import issue_report, issued_reports
from textspur.web.room import room_of

router = APIRouter()

# A format that has no pages is shown so many characters at a time.
_SHEET = 6_000


@router.get("/submissions/{submission_key}")
def show(
    request: Request,
    viewer: CurrentViewer,
    workspace: SharedWorkspace,
    submission_key: Key,
    page: PageNumber = 1,
) -> Response:
    with workspace.warehouse.reading() as connection:
        record = record_of(connection, viewer, submission_key)
        is_clipping = record.kind == Kind.CLIPPINGS
        if is_clipping and room_of(connection, viewer).finds_article(connection, submission_key):
            return redirect(request, f"/room/articles/{submission_key}")
        document = document_of(workspace, record) or Document(format="", text="", paragraphs=[])
        values = {
            "versions": versions_of(connection, viewer, record),
            "findings": findings_of(connection, viewer, submission_key),
            "copies": findings_from(connection, viewer, submission_key),
            "reports": connection.execute(issued_reports(viewer, submission_key)).all(),
            "flags": flags_of(connection, record),
            "entities": entities_of(connection, record.document_key),
            "plots": plots(connection, record.document_key, len(document.text)),
        }
    log_access(request, "view", submission_key)
    text, labels = document.text, msgspec.json.decode(record.labels, type=Labels)
    starts = document.page_starts or [
        at and next_word(text, at, len(text)) for at in range(0, len(text) or 1, _SHEET)
    ]
    page = min(page, len(starts))
    style = record.extraction and stored_style_plot(workspace, record.sha256, record.extraction)
    return render(
        request,
        "document.html",
        record=record,
        name=PurePosixPath(record.path).name,
        labels=labels,
        document=document,
        has_original=bool(record.sha256) and workspace.store.exists(original_key(record.sha256)),
        page=page,
        page_count=len(starts),
        span=(starts[page - 1], [*starts, len(text)][page]),
        page_at=lambda offset: max(bisect_right(starts, offset), 1),
        ticks=ticks(document),
        style=style,
        is_drawn=document.format in DRAWN_FORMATS,
        dublin_core=[tag for tag in _dublin_core(record, labels, document) if tag[1]],
        **values,
    )


def _dublin_core(record: Row, labels: Labels, document: Document) -> Iterator[tuple[str, Any]]:
    metadata = document.metadata
    names = [one.name for one in labels.submitters if one.name]
    date = labels.submitted or metadata.created
    yield "title", metadata.title
    yield from (("creator", name) for name in names or metadata.authors)
    yield from (("subject", keyword) for keyword in metadata.keywords)
    yield "description", metadata.subject
    yield "date", date and date.date().isoformat()
    yield "type", "Text"
    yield "format", record.format
    yield "identifier", metadata.doi and f"doi:{metadata.doi}"
    yield "identifier", record.sha256 and f"sha256:{record.sha256}"
    yield "language", record.language_key
    yield "source", f"{record.collection}/{record.path}"


@router.get("/submissions/{submission_key}/original")
def original(
    request: Request, viewer: CurrentViewer, workspace: SharedWorkspace, submission_key: Key
) -> Response:
    with workspace.warehouse.reading() as connection:
        row = viewer.submission(connection, submission_key)
    content = stored(workspace, row.sha256 and original_key(row.sha256))
    log_access(request, "download", submission_key)
    return download(content, PurePosixPath(row.path).name)


@router.get("/submissions/{submission_key}/report")
def report(
    request: Request,
    viewer: CurrentViewer,
    workspace: SharedWorkspace,
    submission_key: Key,
    language: Literal["en", "de"] | None = None,
    pseudonymise: bool = False,
    issued: Key | None = None,
) -> Response:
    """A new report, or with `issued` one that was kept."""
    query = issued_reports(viewer, submission_key).where(app_report.c.report_key == issued)
    with workspace.warehouse.reading() as connection:
        row, kept = viewer.submission(connection, submission_key), connection.execute(query).first()
    if issued is None:
        content = issue_report(workspace, viewer, submission_key, language, pseudonymise)
    else:
        content = stored(workspace, report_object(issued) if kept and kept.is_granted else None)
    log_access(request, "report", submission_key, detail=str(issued or ""))
    return download(content, f"{PurePosixPath(row.path).stem}-report.html", "text/html")
