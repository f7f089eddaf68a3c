"""Copy a warehouse's rows, between SQLite and MySQL in either direction."""

from collections.abc import Iterator
from datetime import date
from typing import Any

from sqlalchemy import Connection, MetaData, Table

_ROWS = 1_000
Columns = dict[str, list[Any]]


def tables(connection: Connection) -> list[Table]:
    """Each after those that it refers to."""
    found = MetaData()
    found.reflect(connection)
    return [table for table in found.sorted_tables if table.name != "alembic_version"]


def all_rows(connection: Connection) -> Iterator[tuple[Table, Columns]]:
    """A few at a time, and as the driver gives them, so that no JSON is decoded."""
    for table in tables(connection):
        query, options = f"SELECT * FROM `{table.name}`", {"stream_results": True}
        with connection.exec_driver_sql(query, execution_options=options) as result:
            names = list(result.keys())
            for rows in result.partitions(_ROWS):
                columns = zip(names, zip(*rows, strict=True), strict=True)
                yield table, {name: _plain(values) for name, values in columns}


def _plain(values: tuple[Any, ...]) -> list[Any]:
    return [str(value) if isinstance(value, date) else value for value in values]
