"""The change log, numbered in commit order. What is derived catches up from it."""

from collections.abc import Iterable

from sqlalchemy import Connection, bindparam, delete, select

from textspur.warehouse.schema import etl_change, etl_cursor
from textspur.warehouse.writes import upsert

_WRITER = "writer"
_CURSOR = select(etl_cursor.c.change_id).filter_by(name=bindparam("name"))


def lock(connection: Connection) -> int:
    """Make other writers of submissions and findings wait until this commit. Returns `latest`."""
    upsert(connection, etl_cursor, [{"name": _WRITER}])
    return latest(connection)


def latest(connection: Connection) -> int:
    return follower(connection, _WRITER) or 0


def append(connection: Connection, changed: Iterable[tuple[int, int | None]]) -> None:
    """Record pairs of submission key and document key."""
    last = lock(connection)
    rows = [
        {"change_id": number, "submission_key": submission, "document_key": document}
        for number, (submission, document) in enumerate(changed, last + 1)
    ]
    upsert(connection, etl_change, rows)
    advance(connection, _WRITER, last + len(rows))


def follower(connection: Connection, reader: str) -> int | None:
    """The last change that a reader has seen. With another `job:recipe`, it has seen none."""
    return connection.scalar(_CURSOR, {"name": reader})


def advance(connection: Connection, reader: str, change_id: int) -> None:
    job, _, recipe = reader.partition(":")
    if recipe:
        connection.execute(delete(etl_cursor).where(etl_cursor.c.name.startswith(f"{job}:")))
    upsert(connection, etl_cursor, [{"name": reader, "change_id": change_id}])
