"""The basket is a cookie of keys. What they stand for is looked up, within sight, on each use."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from fastapi import Request, Response
from msgspec import Struct
from sqlalchemy import Connection

from textspur.dossiers.catalogue import Article, Dossier, Page
from textspur.warehouse.clippings_schema import dim_dossier, fact_article
from textspur.warehouse.orders import OrderedPage
from textspur.web import cookies
from textspur.web.problem import Problem
from textspur.web.room import Room, holding

# So many entries fit into the 4 kB of a cookie.
MOST_ENTRIES, MOST_PAGES = 150, 1_000
_SECONDS = 30 * 24 * 3600
_ENTRY = re.compile(r"([dap])([0-9]{1,19})")


class Entry(NamedTuple):
    """A (d)ossier, (a)rticle or (p)age. An article goes by a page's key, which outlasts a merge."""

    kind: str
    key: int

    def __str__(self) -> str:
        return f"{self.kind}{self.key}"


class Item(Struct, frozen=True):
    entry: Entry
    dossier: Dossier
    article: Article | None = None
    page: Page | None = None

    @property
    def size(self) -> int:
        return 1 if self.page else len(self.article.pages) if self.article else self.dossier.pages


class Basket(Struct, frozen=True):
    """No page is in it twice."""

    items: list[Item]

    @property
    def entries(self) -> list[Entry]:
        return [item.entry for item in self.items]

    @property
    def size(self) -> int:
        return sum(item.size for item in self.items)

    @property
    def collections(self) -> set[int]:
        return {item.dossier.collection_key for item in self.items}

    def holder(
        self, dossier_key: int, article: Article | None = None, page: Page | None = None
    ) -> Entry | None:
        """The entry by which a dossier, an article of it or a page of that is in the basket."""
        candidates = [Entry("d", dossier_key)]
        candidates += [Entry("a", article.pages[0].page_key)] if article else []
        candidates += [Entry("p", page.page_key)] if page else []
        entries = self.entries
        return next((entry for entry in candidates if entry in entries), None)

    def require_limits(self) -> None:
        if len(self.items) > MOST_ENTRIES or self.size > MOST_PAGES:
            raise Problem(422, "room.basket.full", entries=MOST_ENTRIES, pages=MOST_PAGES)


def entries_in(text: str) -> list[Entry]:
    found = (_ENTRY.fullmatch(part) for part in text.split(".")[:MOST_ENTRIES])
    return [Entry(one[1], int(one[2])) for one in found if one and int(one[2]) < 2**63]


def basket_of(
    request: Request, connection: Connection, room: Room, added: Sequence[Entry] = ()
) -> Basket:
    entries = [*entries_in(request.cookies.get(cookies.BASKET, "")), *added]
    found = _items(connection, room, entries) if entries else []
    whole = Basket(list({item.entry: item for item in found}.values()))
    return Basket(
        [
            item
            for item in whole.items
            if whole.holder(item.dossier.dossier_key, item.article, item.page) == item.entry
        ]
    )


def keep(request: Request, response: Response, entries: Sequence[Entry]) -> Response:
    value = ".".join(map(str, entries))
    cookies.set_cookie(request, response, cookies.BASKET, value, _SECONDS if value else 0)
    return response


def pages_in(connection: Connection, room: Room, basket: Basket) -> list[OrderedPage]:
    basket.require_limits()
    found: list[OrderedPage] = []
    for item in basket.items:
        its = fact_article.c.dossier_key == item.dossier.dossier_key
        for article in [item.article] if item.article else room.articles(connection, its):
            found += (
                OrderedPage(
                    collection_key=article.collection_key,
                    page_key=page.page_key,
                    article_key=article.submission_key,
                    dossier=item.dossier.name,
                    title=article.title or "",
                    page=page.position,
                )
                for page in ([item.page] if item.page else article.pages)
            )
    return found


def _items(connection: Connection, room: Room, entries: Sequence[Entry]) -> Iterable[Item]:
    articles = room.articles(connection, holding([key for kind, key in entries if kind != "d"]))
    pages = {page.page_key: (article, page) for article in articles for page in article.pages}
    keys = {key for kind, key in entries if kind == "d"} | {one.dossier_key for one in articles}
    found = room.dossiers(connection, dim_dossier.c.dossier_key.in_(keys))
    dossiers = {one.dossier_key: one for one in found}
    for entry in entries:
        if entry.kind == "d":
            if entry.key in dossiers:
                yield Item(entry, dossiers[entry.key])
        elif entry.key in pages and (dossier := dossiers.get(pages[entry.key][0].dossier_key)):
            article, page = pages[entry.key]
            if entry.kind == "p":
                yield Item(entry, dossier, article, page)
            else:
                yield Item(Entry("a", article.pages[0].page_key), dossier, article)
