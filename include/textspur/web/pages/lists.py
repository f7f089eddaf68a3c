"""The submissions of a semester or course, on a page and as files."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import StreamingResponse
from sqlalchemy import Connection, Row

from textspur.settings import Kind
from textspur.web.bundle import zipped
from textspur.web.context import CurrentViewer, Key, SharedWorkspace, log_access
from textspur.web.holdings import alphabetical, holdings, totals
from textspur.web.paging import PAGE_SIZE, PageNumber, page_of
from textspur.web.problem import Problem
from textspur.web.rendering import render
from textspur.web.reports import issue_report
from textspur.web.roster import Line, Selection, keys_by_share, keys_by_student, lines
from textspur.web.viewer import Viewer
from textspur.web.workbook import workbook

router = APIRouter(prefix="/list")
MOST_REPORTS = 1_000
Order = Literal["share", "student"]
# A form sends "all" as an empty value.
Choice = Key | Literal[""]
_LABELS = "collection", "semester", "course"
_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


async def _selection(
    collection: Choice = "", semester: Choice = "", course: Choice = ""
) -> Selection:
    return Selection(*(None if key == "" else key for key in (collection, semester, course)))


Chosen = Annotated[Selection, Depends(_selection)]


@router.get("")
def submissions(
    request: Request,
    viewer: CurrentViewer,
    workspace: SharedWorkspace,
    selection: Chosen,
    order: Order = "share",
    page: PageNumber = 1,
) -> Response:
    with workspace.warehouse.reading() as connection:
        held = [row for row in holdings(connection, viewer) if row.kind == Kind.SUBMISSIONS]
        keys = page_of(_keys(connection, viewer, selection, order, page * PAGE_SIZE + 1), page)
        shown = lines(connection, viewer, keys.rows)
        total = len(keys_by_student(connection, viewer, selection))
    if shown:
        log_access(request, "list", detail=_described(held, selection))
    return render(
        request,
        "list.html",
        heading=_described(held, selection),
        options={label: _options(held, label) for label in _LABELS},
        chosen={label: getattr(selection, f"{label}_key") for label in _LABELS},
        order=order,
        lines=shown,
        total=total,
        page=keys,
    )


@router.get("/submissions.xlsx")
def spreadsheet(
    request: Request,
    viewer: CurrentViewer,
    workspace: SharedWorkspace,
    selection: Chosen,
    order: Order = "share",
) -> Response:
    with workspace.warehouse.reading() as connection:
        listed = lines(connection, viewer, _keys(connection, viewer, selection, order))
        described = _described(holdings(connection, viewer), selection)
    log_access(request, "export", detail=described)
    headers = {"content-disposition": 'attachment; filename="submissions.xlsx"'}
    return Response(workbook(listed, viewer.language), media_type=_XLSX, headers=headers)


@router.get("/reports.zip")
def reports(
    request: Request, viewer: CurrentViewer, workspace: SharedWorkspace, selection: Chosen
) -> Response:
    with workspace.warehouse.reading() as connection:
        keys = keys_by_student(connection, viewer, selection)
        if len(keys) > MOST_REPORTS:
            raise Problem(400, "pages.list.too_many", most=MOST_REPORTS, count=len(keys))
        listed = lines(connection, viewer, keys)
    if not listed:
        raise Problem(404)

    def issued() -> Iterator[tuple[Line, bytes]]:
        for line in listed:
            report = issue_report(workspace, viewer, line.key)
            log_access(request, "report", line.key)
            yield line, report

    headers = {"content-disposition": 'attachment; filename="reports.zip"'}
    return StreamingResponse(zipped(issued()), media_type="application/zip", headers=headers)


def _keys(
    connection: Connection,
    viewer: Viewer,
    selection: Selection,
    order: Order,
    most: int | None = None,
) -> list[int]:
    if order == "share":
        return keys_by_share(connection, viewer, selection, most)
    return keys_by_student(connection, viewer, selection)


def _options(held: Sequence[Row[Any]], label: str) -> list[tuple[Any, ...]]:
    """Pairs of key and name. The latest semester comes first."""
    pairs = [pair for pair in totals(held, f"{label}_key", label) if pair[1]]
    return pairs if label == "semester" else sorted(pairs, key=lambda its: alphabetical(its[1]))


def _described(held: Sequence[Row[Any]], selection: Selection) -> str:
    chosen = ((label, getattr(selection, f"{label}_key")) for label in reversed(_LABELS))
    names = (dict(_options(held, label)).get(key) for label, key in chosen if key is not None)
    return " · ".join(filter(None, names))
