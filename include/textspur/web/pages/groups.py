"""The groups in a course that share text or traces."""

from fastapi import APIRouter, Request, Response
from sqlalchemy import select

from textspur.warehouse.schema import dim_course, fact_submission
from textspur.web.context import CurrentViewer, Key, SharedWorkspace, log_access
from textspur.web.grouping import MOST_DRAWN, groups_of
from textspur.web.paging import PageNumber, page_of
from textspur.web.problem import Problem
from textspur.web.rendering import render

router = APIRouter()

_GROUPS_A_PAGE = 20


@router.get("/courses/{course_key}/groups")
def show(
    request: Request,
    viewer: CurrentViewer,
    workspace: SharedWorkspace,
    course_key: Key,
    page: PageNumber = 1,
) -> Response:
    query = select(dim_course).filter_by(course_key=course_key).join(fact_submission)
    with workspace.warehouse.reading() as connection:
        course = connection.execute(query.where(viewer.sees()).limit(1)).first()
        if course is None:
            raise Problem(404)
        groups = groups_of(connection, viewer, course_key)
    log_access(request, "groups", detail=str(course_key))
    shown = page_of(list(enumerate(groups, 1)), page, _GROUPS_A_PAGE)
    return render(request, "groups.html", course=course, groups=shown, most_drawn=MOST_DRAWN)
