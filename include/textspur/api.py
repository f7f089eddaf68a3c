"""The Python API. It uses the same settings and environment variables as the commands."""

import os
from typing import Any

import msgspec
import pandas as pd
from sqlalchemy import select, text

from textspur.inspection import describe, read_files
from textspur.outcome import TextspurError
from textspur.runner import ingest as runner
from textspur.semester import require_semester
from textspur.settings import Kind, load_settings
from textspur.stages.counts import Summary
from textspur.stages.scope import Request
from textspur.warehouse.queries import (
    FileStatus,
    documents_query,
    file_statuses,
    findings_query,
    star_table,
)
from textspur.workspace import Workspace

Place = str | os.PathLike[str]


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
        summary = runner.ingest(workspace, request, workers)
    if summary.errors:
        raise TextspurError(" ".join(summary.errors))
    return summary


def inspect(*paths: Place) -> pd.DataFrame:
    """One row a file, with its text and metadata. Nothing is stored."""
    files = read_files([os.fspath(path) for path in paths], load_settings().limits)
    return pd.DataFrame([describe(file, document) for file, document in files])


def status(collection: str | None = None) -> pd.DataFrame:
    """One row for each file that was found, with its status and reason."""
    with Workspace() as workspace, workspace.warehouse.reading() as connection:
        rows = msgspec.to_builtins(list(file_statuses(connection, collection)))
    return pd.DataFrame(rows, columns=list(FileStatus.__struct_fields__))


def documents() -> pd.DataFrame:
    """One row for each loaded file, with its semester, course, title and measures."""
    return _frame(documents_query())


def findings() -> pd.DataFrame:
    """One row for each pair of a submission and a source, the largest share first."""
    return _frame(findings_query())


def table(name: str) -> pd.DataFrame:
    """A whole fact, dimension or bridge table."""
    found = star_table(name)
    return _frame(select(found).order_by(*found.primary_key))


def query(sql: str, **parameters: Any) -> pd.DataFrame:
    """The result of a SELECT, in which `:name` stands for a parameter."""
    return _frame(text(sql).bindparams(**parameters))


def _frame(statement: Any) -> pd.DataFrame:
    with Workspace() as workspace, workspace.warehouse.reading() as connection:
        result = connection.execute(statement)
        names, rows = list(result.keys()), result.all()
    columns = [_column([row[index] for row in rows]) for index in range(len(names))]
    return pd.concat(columns, axis="columns", keys=names)


def _column(values: list[Any]) -> pd.Series:
    # Left to itself, pandas would round a column of keys with one NULL to floats.
    is_whole = {type(value) for value in values} - {type(None)} == {int}
    return pd.Series(values, dtype="Int64" if is_whole else None)
