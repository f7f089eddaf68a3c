"""The archive by collection, dossier and document."""

from itertools import accumulate
from string import ascii_uppercase

from fastapi import APIRouter, Request, Response

from textspur.web.context import CurrentViewer, Key, SharedWorkspace, log_access
from textspur.web.holdings import alphabetical, dossier_index, totals
from textspur.web.paging import PageNumber, page_of
from textspur.web.problem import Problem
from textspur.web.rendering import redirect, render
from textspur.web.room import room_of
from textspur.web.roster import lines

router = APIRouter(prefix="/browse")


@router.get("")
def collections(request: Request, viewer: CurrentViewer, workspace: SharedWorkspace) -> Response:
    with workspace.warehouse.reading() as connection:
        sizes = totals(connection, viewer, "collection", "collection_key", "kind")
    ordered = sorted(sizes.items(), key=lambda entry: alphabetical(entry[0][0]))
    return render(request, "collections.html", collections=ordered)


@router.get("/{collection_key}")
def folder(
    request: Request,
    viewer: CurrentViewer,
    workspace: SharedWorkspace,
    collection_key: Key,
    dossier: str = "",
    letter: str = "",
    page: PageNumber = 1,
) -> Response:
    with workspace.warehouse.reading() as connection:
        if collection_key in room_of(connection, viewer).granted:
            return redirect(request, f"/room/collections/{collection_key}")
        names = dict(totals(connection, viewer, "collection_key", "collection").keys())
        index = dossier_index(connection, viewer, collection_key, dossier)
        if collection_key not in names or not index[""]:
            raise Problem(404)
        entries = page_of(index.get(letter, []), page)
        keys = [entry.submission_key for entry in entries.rows if not entry.files]
        files = {line.key: line for line in lines(connection, viewer, keys)}
    log_access(request, "browse", detail=names[collection_key])
    parts = dossier.split("/") if dossier else []
    return render(
        request,
        "folder.html",
        collection_key=collection_key,
        dossier=dossier,
        trail=[(names[collection_key], ""), *zip(parts, accumulate(parts, _below), strict=True)],
        letters={one: one in index for one in f"{ascii_uppercase}#"},
        letter=letter,
        entries=entries,
        files=files,
    )


def _below(dossier: str, name: str) -> str:
    return f"{dossier}/{name}"
