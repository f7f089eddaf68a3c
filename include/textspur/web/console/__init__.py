"""Run an admin's SQL. The database holds it to reading; nothing here judges the query's text."""

import json
import os
import subprocess
import sys
from collections.abc import Collection

from msgspec import Struct
from sqlalchemy import URL, Table, make_url
from sqlalchemy.exc import ArgumentError

from textspur.warehouse.database import Warehouse
from textspur.warehouse.schema import metadata
from textspur.web.console import mysql, sqlite
from textspur.web.problem import Problem

ROWS = 500
SECONDS = 10
VARIABLE = "TEXTSPUR_CONSOLE_WAREHOUSE"


class Result(Struct, frozen=True):
    columns: list[str]
    rows: list[list[sqlite.Cell]]
    is_cut: bool


def open_tables() -> dict[str, Table]:
    return {name: its for name, its in sorted(metadata.tables.items()) if its.name[:4] != "app_"}


def account_url(warehouse: Warehouse) -> URL | None:
    """On MySQL, the console has an account of its own."""
    if warehouse.engine.name == "sqlite" or not os.environ.get(VARIABLE):
        return None
    try:
        return make_url(os.environ[VARIABLE])
    except ArgumentError, ValueError:
        raise Problem(500, "admin.sql.bad_url", variable=VARIABLE) from None


def run(warehouse: Warehouse, sql: str) -> Result:
    if warehouse.engine.name == "sqlite":
        columns, rows = _in_child(str(warehouse.engine.url.database), sql, open_tables())
    elif url := account_url(warehouse):
        columns, rows = mysql.run(url, sql, open_tables(), ROWS + 1, SECONDS)
    else:
        raise Problem(409, "admin.sql.no_account", variable=VARIABLE)
    return Result(columns, rows[:ROWS], len(rows) > ROWS)


def _in_child(path: str, sql: str, tables: Collection[str]) -> sqlite.Answer:
    """SQLite cannot be interrupted inside one of its functions, but a process can."""
    job = {"path": path, "sql": sql, "tables": list(tables), "most": ROWS + 1}
    try:
        done = subprocess.run(
            [sys.executable, "-I", "-S", sqlite.__file__],
            input=json.dumps(job).encode(),
            capture_output=True,
            timeout=SECONDS,
            check=True,
        )
    except subprocess.TimeoutExpired:
        raise Problem(400, "admin.sql.too_slow", seconds=SECONDS) from None
    answer = json.loads(done.stdout)
    if isinstance(answer, str):
        raise Problem(400, "admin.sql.refused", text=answer)
    return answer
