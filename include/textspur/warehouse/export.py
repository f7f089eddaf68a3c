"""Write a table as CSV or Parquet, a slice at a time."""

import csv
import re
from collections.abc import Iterator, Sequence
from datetime import date, datetime
from pathlib import Path
from typing import Any

import msgspec
import pyarrow as pa
import pyarrow.parquet as pq
from sqlalchemy import JSON, Connection, Table, select

_SLICE_ROWS = 10_000
_ARROW_TYPES = {
    int: pa.int64(),
    float: pa.float64(),
    bool: pa.bool_(),
    date: pa.date32(),
    datetime: pa.timestamp("ms"),
}
# A spreadsheet set to another separator starts a new cell at ; or a tab, and a row at a line end.
_FORMULA = re.compile(r"(^|[;\t\r\n])(?=[ \"]*[=+\-@＝＋－＠])")


def export_table(connection: Connection, table: Table, path: Path) -> int:
    """The file's suffix chooses the format. Returns the number of rows."""
    unfinished = path.with_name(f"{path.name}.part")
    try:
        write = _write_csv if path.suffix == ".csv" else _write_parquet
        count = write(table, _slices(connection, table), unfinished)
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)
    return count


def _slices(connection: Connection, table: Table) -> Iterator[list[Sequence[Any]]]:
    """Each slice as a list of columns, with JSON spelt the same from every database."""
    query = select(table).order_by(*table.primary_key).execution_options(yield_per=_SLICE_ROWS)
    for rows in connection.execute(query).partitions():
        yield [
            [msgspec.json.encode(value, order="sorted").decode() for value in values]
            if isinstance(column.type, JSON)
            else values
            for column, values in zip(table.columns, zip(*rows, strict=True), strict=True)
        ]


def _write_parquet(table: Table, slices: Iterator[list[Sequence[Any]]], path: Path) -> int:
    types = {c.name: _ARROW_TYPES.get(c.type.python_type, pa.string()) for c in table.columns}
    count = 0
    with pq.ParquetWriter(path, schema := pa.schema(types), compression="zstd") as writer:
        for columns in slices:
            writer.write_table(pa.table(columns, schema=schema))
            count += len(columns[0])
    return count


def _write_csv(table: Table, slices: Iterator[list[Sequence[Any]]], path: Path) -> int:
    count = 0
    # Excel reads UTF-8 only after a byte order mark.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(table.columns.keys())
        for columns in slices:
            writer.writerows(zip(*(map(as_text, column) for column in columns), strict=True))
            count += len(columns[0])
    return count


def as_text(cell: Any) -> Any:
    """Put an apostrophe before whatever a spreadsheet would take for a formula."""
    return _FORMULA.sub(r"\1'", cell) if isinstance(cell, str) else cell
