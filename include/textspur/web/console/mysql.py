"""One query on MySQL or MariaDB, as an account that can do nothing but read the open tables."""

import re
import threading
import time
from collections.abc import Collection
from contextlib import closing, suppress
from itertools import islice
from typing import Any

from sqlalchemy import URL

from textspur.web.console.sqlite import Answer, cell
from textspur.web.problem import Problem

_HARMLESS = re.compile(r"GRANT (?:USAGE ON \*\.\*|SELECT ON `[^`]+`\.`(?P<table>\w+)`) TO ")


def setup_statements(database: str, tables: Collection[str]) -> str:
    grants = (f"GRANT SELECT ON `{database}`.{table} TO textspur_console;" for table in tables)
    return "\n".join(["CREATE USER textspur_console IDENTIFIED BY '…';", *grants])


def run(url: URL, sql: str, tables: Collection[str], most: int, seconds: float) -> Answer:
    import MySQLdb
    from MySQLdb.cursors import SSCursor

    started = time.monotonic()
    try:
        with closing(_connect(url)) as watch, closing(_connect(url)) as connection:
            _check_rights(watch, tables)
            # A query can lift the server's own time limit with a hint, but it cannot escape KILL.
            session = connection.thread_id()
            deadline = threading.Timer(seconds, _kill, (watch, session))
            cursor = connection.cursor(SSCursor)
            try:
                deadline.start()
                # Without this, any account could still change its own password.
                cursor.execute("SET SESSION TRANSACTION READ ONLY")
                cursor.execute(sql)
                columns = [name for name, *_ in cursor.description or ()]
                rows = islice(cursor, most) if columns else ()
                return columns, [[cell(value) for value in row] for row in rows]
            finally:
                deadline.cancel()
                deadline.join()
                # Closing would first fetch the rest of the rows.
                _kill(watch, session)
                with suppress(MySQLdb.Error):
                    cursor.close()
    except MySQLdb.Error as error:
        if time.monotonic() - started >= seconds:
            raise Problem(400, "admin.sql.too_slow", seconds=seconds) from None
        raise Problem(400, "admin.sql.refused", text=error.args[-1]) from None


def _connect(url: URL) -> Any:
    import MySQLdb
    from sqlalchemy.dialects.mysql.mysqldb import dialect

    _, options = dialect(dbapi=MySQLdb).create_connect_args(url)
    fixed = {"charset": "utf8mb4", "multi_statements": False, "local_infile": False}
    return MySQLdb.connect(**{"connect_timeout": 5, **options, **fixed})


def _check_rights(connection: Any, tables: Collection[str]) -> None:
    with connection.cursor() as cursor:
        cursor.execute("SHOW GRANTS")
        for (line,) in cursor.fetchall():
            right = _HARMLESS.match(line)
            if not right or right["table"] not in (None, *tables) or "GRANT OPTION" in line:
                # What follows TO may hold the hash of a password.
                raise Problem(409, "admin.sql.too_mighty", right=line.partition(" TO ")[0][:200])


def _kill(watch: Any, session: int) -> None:
    with suppress(watch.Error), watch.cursor() as cursor:
        cursor.execute(f"KILL {session}")
