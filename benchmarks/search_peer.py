"""MySQL FULLTEXT over a folder of text files, with the whole table in memory."""

import re
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import MySQLdb

from tests.support.servers import MySql

# The ten best with a snippet each. It is spared the number of hits, which Textspur also gives.
_SEARCH = """
    SELECT path, score, SUBSTRING(body, GREATEST(LOCATE(%(word)s, body) - 70, 1), 240)
    FROM (
        SELECT FTS_DOC_ID, MATCH (path, body) AGAINST (%(query)s IN BOOLEAN MODE) AS score
        FROM document WHERE MATCH (path, body) AGAINST (%(query)s IN BOOLEAN MODE)
        ORDER BY score DESC LIMIT 10
    ) AS best JOIN document USING (FTS_DOC_ID)
    ORDER BY score DESC
"""


@contextmanager
def fulltext(corpus: Path, data: Path) -> Iterator[Callable[[str], Any]]:
    """Yields a search function. `data` keeps the server's files for the next run."""
    with TemporaryDirectory() as scratch:
        server = MySql(Path(scratch))
        if not data.exists():
            shutil.move(f"{scratch}/data", data)
        server.base += [f"--datadir={data}", "--innodb-buffer-pool-size=2G"]
        with server.running() as process:
            cursor = MySQLdb.connect(
                "127.0.0.1", "root", port=server.port, autocommit=True
            ).cursor()
            cursor.execute("CREATE DATABASE IF NOT EXISTS peer")
            cursor.execute("USE peer")
            if not cursor.execute("SHOW TABLES LIKE 'document'"):
                _load(cursor, corpus)
            cursor.execute("SELECT SUM(CRC32(body)) FROM document")

            def search(query: str) -> Any:
                cursor.execute(_SEARCH, {"query": query, "word": re.findall(r"\w+", query)[0]})
                return cursor.fetchall()

            yield search
            cursor.execute("SHUTDOWN")
            process.wait()


def _load(cursor: Any, corpus: Path) -> None:
    cursor.execute("DROP TABLE IF EXISTS loading")
    cursor.execute(
        "CREATE TABLE loading (FTS_DOC_ID BIGINT UNSIGNED NOT NULL AUTO_INCREMENT PRIMARY KEY,"
        " path TEXT, body MEDIUMTEXT)"
    )
    cursor.execute("BEGIN")
    for file in sorted(corpus.rglob("*.txt")):
        row = str(file.relative_to(corpus)), file.read_text()
        cursor.execute("INSERT INTO loading (path, body) VALUES (%s, %s)", row)
    cursor.execute("COMMIT")
    cursor.execute("CREATE FULLTEXT INDEX words ON loading (path, body)")
    cursor.execute("RENAME TABLE loading TO document")
