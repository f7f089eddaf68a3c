"""The change log, numbered in commit order. What is derived catches up from it."""

from collections.abc import Iterable

from sqlalchemy import Connection, select

from textspur.warehouse.schema import etl_change, etl_cursor
from textspur.warehouse.writes import upsert

_WRITER = "writer"


def lock(connection: Connection) -> int:
    """Make other writers of submissions wait until this commit. Returns the last change's id."""
    upsert(connection, etl_cursor, [{"name": _WRITER}])
    return position(connection, _WRITER)


def append(connection: Connection, changed: Iterable[tuple[int, int | None]]) -> None:
    """Record pairs of submission key and document key."""
    last = lock(connection)
    rows = [
        {"change_id": number, "submission_key": submission, "document_key": document}
        for number, (submission, document) in enumerate(changed, last + 1)
    ]
    upsert(connection, etl_change, rows)
    advance(connection, _WRITER, last + len(rows))


def position(connection: Connection, reader: str) -> int:
    return connection.scalar(select(etl_cursor.c.change_id).where(etl_cursor.c.name == reader)) or 0


def advance(connection: Connection, reader: str, change_id: int) -> None:
    upsert(connection, etl_cursor, [{"name": reader, "change_id": change_id}])
