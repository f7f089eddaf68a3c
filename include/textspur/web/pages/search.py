"""Search by words, with facets and suggestions."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.responses import JSONResponse

from textspur.messages import translate
from textspur.search.schema import FACETS
from textspur.web.context import log_access
from textspur.web.paging import PageNumber
from textspur.web.rendering import render
from textspur.web.searching import SearchView, following

HITS_ON_A_PAGE = 10
router = APIRouter(lifespan=following)
api = APIRouter(prefix="/api")


async def _chosen(
    collection: str = "",
    semester: str = "",
    language: str = "",
    format: str = "",
    person: str = "",
    named_person: str = "",
    named_organisation: str = "",
    named_place: str = "",
) -> dict[str, str]:
    named = named_person, named_organisation, named_place
    values = zip(FACETS, (collection, semester, language, format, person, *named), strict=True)
    return {name: value for name, value in values if value}


Chosen = Annotated[dict[str, str], Depends(_chosen)]


@router.get("/search")
def search(
    request: Request,
    view: SearchView,
    chosen: Chosen,
    q: str = "",
    dossier: str = "",
    page: PageNumber = 1,
) -> Response:
    results, offset = None, (page - 1) * HITS_ON_A_PAGE
    if q.strip() or chosen or dossier:
        results = view.search(
            q, HITS_ON_A_PAGE, offset, chosen=chosen, dossier=dossier, with_facets=True
        )
        log_access(request, "search")
    return render(
        request,
        "search.html",
        q=q,
        filters=chosen | ({"dossier": dossier} if dossier else {}),
        results=results,
        page=page,
        has_next=bool(results and results.total > offset + HITS_ON_A_PAGE),
    )


@router.get("/search/suggestions")
def suggestions(view: SearchView, q: str = "", field: str = "") -> Response:
    return JSONResponse(view.suggest(q, field))


@api.get("/search", summary="Search the text and the metadata")
def search_api(
    request: Request,
    view: SearchView,
    chosen: Chosen,
    q: Annotated[str, Query(description="The query, as typed on the search page.")] = "",
    dossier: Annotated[str, Query(description="Only this folder and those below it.")] = "",
    limit: Annotated[int, Query(ge=1, le=100)] = HITS_ON_A_PAGE,
    offset: Annotated[int, Query(ge=0)] = 0,
) -> Response:
    """The best hits first, with their total, facets, and hints on how the query was read."""
    results = view.search(q, limit, offset, chosen=chosen, dossier=dossier, with_facets=True)
    log_access(request, "search")
    return JSONResponse(
        {
            "total": results.total,
            "hits": [hit.record() for hit in results.hits],
            "facets": {name: dict(counts) for name, counts in results.facets.items()},
            "hints": {
                hint: translate(request.state.language, f"search.hint.{hint}")
                for hint in results.hints
            },
        }
    )
