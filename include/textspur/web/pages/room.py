"""Clipping collections, dossiers and articles. Visitors may come to everything under /room."""

from collections import Counter
from typing import Any

from fastapi import APIRouter, Request, Response
from sqlalchemy import Connection

from textspur.dossiers import catalogue
from textspur.dossiers.catalogue import Article, Dossier
from textspur.dossiers.duplicates import duplicates
from textspur.warehouse.clippings_schema import dim_dossier, fact_article
from textspur.web.basket import basket_of
from textspur.web.context import Key, SharedWorkspace, log_access
from textspur.web.holdings import LETTERS, alphabetical, first_letter
from textspur.web.paging import Page, PageNumber, page_of
from textspur.web.problem import Problem
from textspur.web.record import document_of, record_of
from textspur.web.rendering import redirect, render
from textspur.web.room import CurrentRoom, Room

router = APIRouter(prefix="/room")
ARTICLES_A_PAGE = 20


def render_in_room(
    request: Request,
    connection: Connection,
    room: Room,
    template: str,
    status: int = 200,
    /,
    **values: Any,
) -> Response:
    basket = values.pop("basket", None) or basket_of(request, connection, room)
    return render(request, f"room/{template}", status, room=room, basket=basket, **values)


@router.get("")
def entrance(request: Request, room: CurrentRoom, workspace: SharedWorkspace) -> Response:
    if len(room.names) == 1:
        return redirect(request, f"/room/collections/{next(iter(room.names))}")
    with workspace.warehouse.reading() as connection:
        dossiers, articles = Counter[int](), Counter[int]()
        for one in room.dossiers(connection):
            dossiers[one.collection_key] += 1
            articles[one.collection_key] += one.articles
        values = {"dossiers": dossiers, "articles": articles}
        return render_in_room(request, connection, room, "entrance.html", **values)


@router.get("/collections/{collection_key}")
def collection(
    request: Request,
    room: CurrentRoom,
    workspace: SharedWorkspace,
    collection_key: Key,
    letter: str = "",
    page: PageNumber = 1,
) -> Response:
    if collection_key not in room.names:
        raise Problem(404)
    with workspace.warehouse.reading() as connection:
        found = room.dossiers(connection, dim_dossier.c.collection_key == collection_key)
        found.sort(key=lambda one: alphabetical(one.name))
        used = {first_letter(one.name[:1]) for one in found}
        chosen = [one for one in found if letter in ("", first_letter(one.name[:1]))]
        return render_in_room(
            request,
            connection,
            room,
            "collection.html",
            collection_key=collection_key,
            letters={one: one in used for one in LETTERS},
            letter=letter,
            dossiers=page_of(chosen, page),
        )


@router.get("/dossiers/{dossier_key}")
def dossier(
    request: Request,
    room: CurrentRoom,
    workspace: SharedWorkspace,
    dossier_key: Key,
    page: PageNumber = 1,
) -> Response:
    with workspace.warehouse.reading() as connection:
        found = room.dossier(connection, dossier_key)
        listed = catalogue.articles(
            connection,
            fact_article.c.dossier_key == dossier_key,
            offset=(page - 1) * ARTICLES_A_PAGE,
            limit=ARTICLES_A_PAGE,
        )
        articles = Page(listed, page, found.articles > page * ARTICLES_A_PAGE)
        values = {"dossier": found, "articles": articles}
        return render_in_room(request, connection, room, "dossier.html", **values)


@router.get("/articles/{article_key}")
def article(
    request: Request, room: CurrentRoom, workspace: SharedWorkspace, article_key: Key
) -> Response:
    with workspace.warehouse.reading() as connection:
        found = room.article(connection, article_key)
        document = None
        if found.collection_key in room.granted:
            document = document_of(
                workspace, record_of(connection, request.state.viewer, article_key)
            )
        response = render_in_room(
            request,
            connection,
            room,
            "article.html",
            article=found,
            text=document.text if document else "",
            dossier=room.dossier(connection, found.dossier_key),
            previous=catalogue.neighbour(connection, found, before=True),
            following=catalogue.neighbour(connection, found),
            duplicates=_duplicates(connection, room, article_key),
        )
    if request.state.viewer:
        log_access(request, "view", article_key)
    return response


def _duplicates(connection: Connection, room: Room, key: int) -> list[tuple[Article, Dossier]]:
    others = [one.other for one in duplicates(connection, key)]
    theirs = dim_dossier.c.dossier_key.in_({one.dossier_key for one in others})
    in_sight = {one.dossier_key: one for one in room.dossiers(connection, theirs)}
    return [(one, in_sight[one.dossier_key]) for one in others if one.dossier_key in in_sight]
