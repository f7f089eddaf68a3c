"""The Python API. It uses the same settings and environment variables as the commands."""

import os
from datetime import datetime
from decimal import Decimal
from typing import TYPE_CHECKING, Any

import msgspec
import numpy as np
import pandas as pd
from sqlalchemy import Result, Select, select, text
from sqlalchemy.exc import ArgumentError, StatementError

from textspur.labels import Labels
from textspur.outcome import TextspurError
from textspur.semester import require_semester
from textspur.settings import Kind, load_settings
from textspur.warehouse.queries import (
    FileStatus,
    documents_query,
    file_statuses,
    findings_query,
    star_table,
)
from textspur.warehouse.schema import fact_submission
from textspur.workspace import Workspace

if TYPE_CHECKING:
    from textspur.stages.counts import Summary

type Place = str | os.PathLike[str]

_READ_ONLY = {"sqlite": "PRAGMA query_only = ON", "mysql": "SET SESSION TRANSACTION READ ONLY"}
# Left to itself, pandas would round keys to floats beside a NULL, and keep MySQL's sums as objects.
_DTYPES = {int: "Int64", Decimal: "float64"}


def ingest(
    *paths: Place,
    collection: str | None = None,
    kind: str | None = None,
    pattern: str | None = None,
    manifest: Place | None = None,
    semester: str | None = None,
    ocr_language: str | None = None,
    again: bool = False,
    screen: bool = True,
    deep: bool = False,
    workers: int | None = None,
) -> Summary:
    """Load what is new, as `textspur ingest` does. Raises TextspurError if the run fails."""
    from textspur.runner.ingest import ingest as run
    from textspur.stages.scope import Request

    request = Request(
        places=tuple(os.fspath(path) for path in paths),
        collection=collection,
        kind=Kind(kind) if kind else None,
        pattern=pattern,
        manifest=os.fspath(manifest) if manifest else None,
        semester=require_semester(semester),
        again=again,
        screen=screen,
        ocr_language=ocr_language,
        deep=deep,
    )
    with Workspace() as workspace:
        summary = run(workspace, request, workers)
    if summary.errors:
        raise TextspurError(" ".join(summary.errors))
    return summary


def inspect(*paths: Place, ocr_language: str | None = None) -> pd.DataFrame:
    """One row a file, with its text and metadata. Nothing is stored."""
    from textspur.inspection import describe, read_files

    files = read_files([os.fspath(path) for path in paths], load_settings().limits, ocr_language)
    return pd.DataFrame([describe(file, document) for file, document, _ in files])


def status(collection: str | None = None) -> pd.DataFrame:
    """One row for each file that was found, with its status and reason."""
    with Workspace() as workspace, workspace.warehouse.reading() as connection:
        rows = msgspec.to_builtins(list(file_statuses(connection, collection)))
    return pd.DataFrame(rows, columns=list(FileStatus.__struct_fields__))


def documents() -> pd.DataFrame:
    """One row for each loaded file, with its labels, title and measures."""
    works = _read(documents_query().add_columns(*fact_submission.c["submission_key", "labels"]))
    labels = (msgspec.json.decode(one, type=Labels) for one in works.pop("labels"))
    submitters = [[who.identifier or who.name for who in one.submitters] for one in labels]
    works.insert(2, "submitters", pd.Series(submitters, dtype=object))
    return works


def findings() -> pd.DataFrame:
    """One row for each pair of a submission and a source, the largest share first."""
    return _read(findings_query())


def table(name: str) -> pd.DataFrame:
    """A whole fact, dimension or bridge table."""
    found = star_table(name)
    return _read(select(found).order_by(*found.primary_key))


def query(sql: str, **parameters: Any) -> pd.DataFrame:
    """The result of a SELECT, in which `:name` stands for a parameter."""
    values = {name: _plain(value) for name, value in parameters.items()}
    with Workspace() as workspace, workspace.warehouse.reading() as connection:
        connection.exec_driver_sql(_READ_ONLY[connection.dialect.name])
        connection.commit()
        try:
            return _frame(connection.execute(text(sql).bindparams(**values)))
        except (ArgumentError, StatementError) as error:
            raise TextspurError(f"The query failed: {getattr(error, 'orig', error)}") from None


def _plain(value: object) -> object:
    """SQLite would silently miss a key from a frame, and a time that is spelt unlike its own."""
    if isinstance(value, datetime | np.datetime64):
        time = pd.Timestamp(value)
        return str(time.tz_convert(None) if time.tz else time)
    return value.item() if isinstance(value, np.generic) else value


def _read(statement: Select) -> pd.DataFrame:
    with Workspace() as workspace, workspace.warehouse.reading() as connection:
        return _frame(connection.execute(statement))


def _frame(result: Result) -> pd.DataFrame:
    names, rows = list(result.keys()), result.all()
    columns = [_column([row[index] for row in rows]) for index in range(len(names))]
    return pd.concat(columns, axis="columns", keys=names)


def _column(values: list[Any]) -> pd.Series:
    kinds = set(map(type, values)) - {type(None)}
    return pd.Series(values, dtype=_DTYPES.get(kinds.pop()) if len(kinds) == 1 else None)
