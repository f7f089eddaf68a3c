"""The query builder: weighted conditions on metadata."""

from typing import Annotated, Literal

from fastapi import APIRouter, Query, Request, Response
from pydantic import Field

from textspur.search.results import Condition
from textspur.search.view import MOST_CONDITIONS
from textspur.web.context import log_access
from textspur.web.paging import PageNumber
from textspur.web.problem import Problem
from textspur.web.rendering import render
from textspur.web.searching import SearchView

_HITS_ON_A_PAGE, _FIRST_ROWS = 25, 2
Texts = Annotated[list[str], Query(default_factory=list)]
Weight = Annotated[float, Field(ge=0, le=100)]
router = APIRouter()


@router.get("/search/builder")
def builder(
    request: Request,
    view: SearchView,
    field: Texts,
    value: Texts,
    weight: Annotated[list[Weight], Query(default_factory=list)],
    need: Annotated[list[Literal["must", "should"]], Query(default_factory=list)],
    add: bool = False,
    page: PageNumber = 1,
) -> Response:
    if not len(field) == len(value) == len(weight) == len(need):
        raise Problem(400, "search.builder.incomplete")
    musts = (one == "must" for one in need)
    rows = list(map(Condition, field, value, weight, musts, strict=True))
    conditions = [row for row in rows if row.field]
    results, offset = None, (page - 1) * _HITS_ON_A_PAGE
    if conditions:
        results = view.weigh(conditions, _HITS_ON_A_PAGE, offset)
        log_access(request, "search")
    rows += [Condition("", "")] * max(_FIRST_ROWS - len(rows), add)
    columns = list(dict.fromkeys(row.field for row in conditions[:MOST_CONDITIONS]))
    return render(
        request,
        "search_builder.html",
        rows=rows[:MOST_CONDITIONS],
        may_add=len(rows) < MOST_CONDITIONS,
        fields=sorted({*dict(view.fields()), *columns}),
        columns=columns,
        results=results,
        page=page,
        has_next=bool(results and results.total > offset + _HITS_ON_A_PAGE),
    )
