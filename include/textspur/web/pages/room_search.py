"""Search the articles, or the pictures of the articles that match."""

import re
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Request, Response

from textspur.search.results import Access, Results
from textspur.search.syntax import Hint
from textspur.search.words import plain
from textspur.warehouse.clippings_schema import dim_dossier, fact_article
from textspur.web.context import Key, SharedWorkspace, log_access
from textspur.web.pages.room import ARTICLES_A_PAGE, render_in_room
from textspur.web.paging import PageNumber
from textspur.web.problem import Problem
from textspur.web.room import CurrentRoom
from textspur.web.searching import view_of

router = APIRouter(prefix="/room")
LONGEST_QUERY, _DEEPEST_PAGE = 200, 500
_START_OF_WORD = re.compile(r"-?[^\W_]{3,}\*")


@router.get("/search")
def search(
    request: Request,
    room: CurrentRoom,
    workspace: SharedWorkspace,
    show: Literal["articles", "pictures"] = "articles",
    q: Annotated[str, Query(max_length=LONGEST_QUERY)] = "",
    collection: Key | Literal[""] = "",
    dossier: Key | None = None,
    page: PageNumber = 1,
) -> Response:
    with workspace.warehouse.reading() as connection:
        within = None if dossier is None else room.dossier(connection, dossier)
    collection = within.collection_key if within else collection
    if page > _DEEPEST_PAGE or not (collection == "" or collection in room.names):
        raise Problem(404)
    keys = frozenset(room.names if collection == "" else [collection])
    text = q if keys <= room.granted else tamed(q)
    results = Results()
    if text.strip() or show == "pictures":
        access = Access(keys, holding="pictures" if show == "pictures" else "article")
        results = view_of(request, access).search(
            text.strip() or "*",
            ARTICLES_A_PAGE,
            (page - 1) * ARTICLES_A_PAGE,
            dossier=within.path if within else "",
        )
        if request.state.viewer:
            log_access(request, "search")
    with workspace.warehouse.reading() as connection:
        hit_keys = [hit.submission_key for hit in results.hits]
        found = room.articles(connection, fact_article.c.submission_key.in_(hit_keys))
        articles = {one.submission_key: one for one in found}
        theirs = dim_dossier.c.dossier_key.in_({one.dossier_key for one in found})
        return render_in_room(
            request,
            connection,
            room,
            "search.html",
            show=show,
            q=q,
            longest=LONGEST_QUERY,
            collection=collection,
            within=within,
            total=results.total,
            # That the index is catching up would tell a visitor of work on other collections.
            hints=[one for one in results.hints if room.granted or one is not Hint.CATCHING_UP],
            hits=[hit for hit in results.hits if hit.submission_key in articles],
            articles=articles,
            dossiers={one.dossier_key: one for one in room.dossiers(connection, theirs)},
            page=page,
            has_next=results.total > page * ARTICLES_A_PAGE and page < _DEEPEST_PAGE,
        )


def tamed(query: str) -> str:
    """Leaves a star only at the end of a word that stands alone, and no other pattern.

    A pattern in a phrase fails once it stands for too many of the whole index's words, and a fuzzy
    word is ranked by how often the whole index has it. Either would tell of other collections.
    """
    query = plain(query)
    may_have_phrase = re.search(r"[^\w\s*-]", query)
    return " ".join(
        word
        if _START_OF_WORD.fullmatch(word) and not may_have_phrase
        else re.sub(r"[*?]|~\d*", " ", word)
        for word in query.split()
    )
