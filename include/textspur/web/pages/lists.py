"""The submissions of a semester or course, on a page and as files."""

from collections.abc import Iterator
from itertools import islice
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import StreamingResponse
from sqlalchemy import Connection

from textspur.settings import Kind
from textspur.web.bundle import zipped
from textspur.web.context import CurrentViewer, Key, SharedWorkspace, log_access
from textspur.web.downloads import attachment, download
from textspur.web.holdings import alphabetical, totals
from textspur.web.paging import PAGE_SIZE, PageNumber, page_of
from textspur.web.problem import Problem
from textspur.web.rendering import render
from textspur.web.reports import issue_report
from textspur.web.roster import Line, Selection, keys_by_share, keys_by_student, lines, size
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
        options = _options(connection, viewer)
        keys = page_of(_keys(connection, viewer, selection, order, page * PAGE_SIZE + 1), page)
        shown = lines(connection, viewer, keys.rows)
        total = size(connection, viewer, selection)
    if shown:
        log_access(request, "list", detail=_described(options, selection))
    return render(
        request,
        "list.html",
        heading=_described(options, selection),
        options={label: list(names.items()) for label, names in options.items()},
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
        described = _described(_options(connection, viewer), selection)
    log_access(request, "export", detail=described)
    return download(workbook(listed, viewer.language), "submissions.xlsx", _XLSX)


@router.get("/reports.zip")
def reports(
    request: Request, viewer: CurrentViewer, workspace: SharedWorkspace, selection: Chosen
) -> Response:
    with workspace.warehouse.reading() as connection:
        keys = list(keys_by_student(connection, viewer, selection))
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

    headers = attachment("reports.zip")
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
    return list(islice(keys_by_student(connection, viewer, selection), most))


def _options(connection: Connection, viewer: Viewer) -> dict[str, dict[int, str]]:
    """For each label, its names by their keys. The latest semester comes first."""
    options = {}
    for label in _LABELS:
        found = totals(
            connection, viewer, f"{label}_key", label, kind=Kind.SUBMISSIONS, is_work=True
        )
        pairs = sorted((pair for pair in found if pair[1]), reverse=True)
        if label != "semester":
            pairs.sort(key=lambda pair: alphabetical(pair[1]))
        options[label] = dict(pairs)
    return options


def _described(options: dict[str, dict[int, str]], selection: Selection) -> str:
    names = (options[label].get(getattr(selection, f"{label}_key")) for label in reversed(_LABELS))
    return " · ".join(filter(None, names))
