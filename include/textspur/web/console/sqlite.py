"""One query on a read-only SQLite connection. Runs as a script, on the standard library alone."""

import json
import sqlite3
import sys
from collections.abc import Collection
from itertools import islice
from pathlib import Path

Cell = str | int | float | None
Answer = tuple[list[str], list[list[Cell]]]
_CELL_CHARACTERS = 1_000
_HEAP_BYTES = 256 * 2**20
_READING = sqlite3.SQLITE_SELECT, sqlite3.SQLITE_FUNCTION, sqlite3.SQLITE_RECURSIVE
_BUILT_IN = "json_each", "json_tree", "sqlite_master"


def cell(value: object) -> Cell:
    if value is None or isinstance(value, int | float):
        return value
    text = f"0x{value[:_CELL_CHARACTERS].hex()}" if isinstance(value, bytes) else str(value)
    return text if len(text) <= _CELL_CHARACTERS else f"{text[:_CELL_CHARACTERS]}…"


def run(path: str, sql: str, tables: Collection[str], most: int) -> Answer:
    connection = sqlite3.connect(f"{Path(path).resolve().as_uri()}?mode=ro", uri=True)
    connection.executescript(f"PRAGMA hard_heap_limit={_HEAP_BYTES}; PRAGMA temp_store=MEMORY")
    # Their first use sets them up, which the authorizer would take for a write.
    connection.execute("SELECT * FROM json_each('1'), json_tree('1')").fetchall()
    trees = connection.execute("SELECT tbl_name, rootpage FROM sqlite_master").fetchall()
    closed = {page for table, page in trees if table not in tables}

    def authorize(action: int, table: str | None, column: str | None, *_: object) -> int:
        # With no column, it may be a name from WITH. If it is a closed table, its page tells.
        is_open = not column or table in tables or table in _BUILT_IN
        is_allowed = is_open if action == sqlite3.SQLITE_READ else action in _READING
        return sqlite3.SQLITE_OK if is_allowed else sqlite3.SQLITE_DENY

    connection.set_authorizer(authorize)
    # The authorizer is not asked about the columns of JOIN … USING, but the program shows all.
    for _, operation, _, page, *_ in connection.execute(f"EXPLAIN {sql}").fetchall():
        if operation in ("OpenRead", "ReopenIdx") and page in closed:
            raise sqlite3.DatabaseError("access to this table is prohibited")
    cursor = connection.execute(sql)
    rows = [[cell(value) for value in row] for row in islice(cursor, most)]
    return [name for name, *_ in cursor.description or ()], rows


if __name__ == "__main__":
    answer: Answer | str
    try:
        answer = run(**json.load(sys.stdin))
    except (sqlite3.Error, ValueError, MemoryError) as error:
        answer = str(error) or "out of memory"
    json.dump(answer, sys.stdout)
