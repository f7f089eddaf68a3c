"""The one rule for which clippings somebody may see. What is out of sight is not there."""

from typing import Annotated

from fastapi import Depends, Request
from msgspec import Struct
from sqlalchemy import ColumnElement, Connection, select

from textspur.dossiers import catalogue
from textspur.dossiers.catalogue import Article, Dossier, Page
from textspur.warehouse.clippings_schema import dim_dossier, fact_page
from textspur.warehouse.orders_terms import clipping_collections, public_collections
from textspur.warehouse.schema import fact_submission
from textspur.web.context import SharedWorkspace
from textspur.web.problem import Problem
from textspur.web.viewer import Viewer


class Room(Struct, frozen=True):
    """`names` has the clipping collections that are public or granted, by their keys."""

    names: dict[int, str]
    public: frozenset[int]
    # Only of these may whole pages be read and downloaded.
    granted: frozenset[int]

    def dossiers(self, connection: Connection, *where: ColumnElement[bool]) -> list[Dossier]:
        return catalogue.dossiers(connection, dim_dossier.c.collection_key.in_(self.names), *where)

    def articles(self, connection: Connection, *where: ColumnElement[bool]) -> list[Article]:
        in_sight = fact_submission.c.collection_key.in_(self.names)
        return catalogue.articles(connection, in_sight, *where)

    def dossier(self, connection: Connection, key: int) -> Dossier:
        for found in self.dossiers(connection, dim_dossier.c.dossier_key == key):
            return found
        raise Problem(404)

    def finds_article(self, connection: Connection, key: int) -> Article | None:
        return next(iter(self.articles(connection, fact_submission.c.submission_key == key)), None)

    def article(self, connection: Connection, key: int) -> Article:
        if found := self.finds_article(connection, key):
            return found
        raise Problem(404)

    def page(self, connection: Connection, key: int) -> tuple[Article, Page]:
        for article in self.articles(connection, holding([key])):
            for page in article.pages:
                if page.page_key == key:
                    return article, page
        raise Problem(404)

    def for_staff(self) -> Room:
        """Without the collections that are merely public."""
        return Room({key: self.names[key] for key in self.granted}, self.public, self.granted)


def holding(page_keys: list[int]) -> ColumnElement[bool]:
    """The condition that an article has one of these pages."""
    owners = select(fact_page.c.submission_key).where(fact_page.c.page_key.in_(page_keys))
    return fact_submission.c.submission_key.in_(owners)


def room_of(connection: Connection, viewer: Viewer | None) -> Room:
    """With no viewer, a visitor's."""
    names, public = clipping_collections(connection), public_collections(connection)
    granted = frozenset(
        key for key in names if viewer and (viewer.is_admin or key in viewer.collection_keys)
    )
    return Room({key: names[key] for key in names if key in granted | public}, public, granted)


def _room(request: Request, workspace: SharedWorkspace) -> Room:
    with workspace.warehouse.reading() as connection:
        return room_of(connection, request.state.viewer)


CurrentRoom = Annotated[Room, Depends(_room)]
