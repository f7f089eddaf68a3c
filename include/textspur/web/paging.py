"""A long list, a page at a time. No query counts the whole list."""

from collections.abc import Sequence
from typing import Annotated, Any

from fastapi import Query
from msgspec import Struct
from sqlalchemy import Connection, Select

PAGE_SIZE = 50
PageNumber = Annotated[int, Query(ge=1, le=1_000_000)]


class Page(Struct, frozen=True):
    rows: Sequence[Any]
    number: int
    has_next: bool


def in_index_order(query: Select) -> Select:
    """For the first rows by an index of the first table. MySQL would join all rows, then sort."""
    return query.prefix_with("STRAIGHT_JOIN", dialect="mysql")


def paginate(connection: Connection, query: Select, number: int, size: int = PAGE_SIZE) -> Page:
    rows = connection.execute(query.limit(size + 1).offset((number - 1) * size)).all()
    return Page(rows[:size], number, len(rows) > size)


def page_of(items: Sequence[Any], number: int, size: int = PAGE_SIZE) -> Page:
    return Page(items[(number - 1) * size : number * size], number, len(items) > number * size)
