"""Inserts and upserts of many rows at once.

SQLAlchemy's own upsert sends one statement a row to MySQL 9, and its parameter handling costs
more than the rest of a load. So the statement is spelt out here, and the driver gets tuples.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import UTC, date, datetime
from typing import Any

import msgspec
from sqlalchemy import Connection, Table

Row = dict[str, Any]


def insert_columns(
    connection: Connection, table: Table, columns: Mapping[str, Iterable[Any]], ending: str = ""
) -> None:
    names = ", ".join(f"`{name}`" for name in columns)
    slots = ", ".join(["?" if connection.dialect.paramstyle == "qmark" else "%s"] * len(columns))
    if rows := list(zip(*columns.values(), strict=True)):
        statement = f"INSERT INTO {table.name} ({names}) VALUES ({slots}) {ending}"
        connection.exec_driver_sql(statement, rows)


def upsert(
    connection: Connection, table: Table, rows: Iterable[Row], *, keep: bool = False
) -> None:
    """Rows go in key order, so that two loaders take their locks in the same order.

    With `keep`, a row that is already there stays as it is.
    """
    keys = [column.name for column in table.primary_key]
    distinct = {tuple(row[key] for key in keys): row for row in rows}
    ordered = [distinct[key] for key in sorted(distinct)]
    if not ordered:
        return
    updated = [name for name in ordered[0] if name not in keys and not keep] or keys
    if connection.dialect.name == "sqlite":
        ending = "ON CONFLICT DO UPDATE SET " + ", ".join(f"`{n}`=excluded.`{n}`" for n in updated)
    else:
        ending = "ON DUPLICATE KEY UPDATE " + ", ".join(f"`{n}`=VALUES(`{n}`)" for n in updated)
    columns = {name: [_plain(row[name]) for row in ordered] for name in ordered[0]}
    insert_columns(connection, table, columns, ending)


def _plain(value: Any) -> Any:
    if isinstance(value, dict | list):
        return msgspec.json.encode(value).decode()
    return str(value) if isinstance(value, date) else value


def now() -> datetime:
    """As the warehouse keeps times: UTC, with no zone, to the second."""
    return datetime.now(UTC).replace(tzinfo=None, microsecond=0)


def in_groups[T](values: Iterable[T], size: int = 500) -> Iterator[Sequence[T]]:
    """Short enough for an IN list."""
    values = list(values)
    return (values[start : start + size] for start in range(0, len(values), size))
