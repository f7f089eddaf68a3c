"""The archive by collection, dossier and document."""

from itertools import accumulate

from fastapi import APIRouter, Request, Response

from textspur.web.context import CurrentViewer, Key, SharedWorkspace, log_access
from textspur.web.holdings import LETTERS, Folders, alphabetical, totals
from textspur.web.paging import PageNumber, page_of
from textspur.web.problem import Problem
from textspur.web.rendering import redirect, render
from textspur.web.room import room_of
from textspur.web.roster import lines

router = APIRouter(prefix="/browse")


@router.get("")
def collections(request: Request, viewer: CurrentViewer, workspace: SharedWorkspace) -> Response:
    with workspace.warehouse.reading() as connection:
        sizes = totals(connection, viewer, "collection", "collection_key", "kind", is_work=True)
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
        if collection_key not in names:
            raise Problem(404)
        folders = Folders(connection, viewer, collection_key)
        if not folders.entries(dossier):
            raise Problem(404)
        entries = page_of(folders.entries(dossier, letter), page)
        keys = [entry.submission_key for entry in entries.rows if entry.is_file]
        files = {line.key: line for line in lines(connection, viewer, keys)}
    log_access(request, "browse", detail=names[collection_key])
    parts = dossier.split("/") if dossier else []
    return render(
        request,
        "folder.html",
        collection_key=collection_key,
        dossier=dossier,
        trail=[(names[collection_key], ""), *zip(parts, accumulate(parts, _below), strict=True)],
        letters={one: bool(folders.entries(dossier, one)) for one in LETTERS},
        letter=letter,
        entries=entries,
        files=files,
        sizes=folders.files,
    )


def _below(dossier: str, name: str) -> str:
    return f"{dossier}/{name}"
