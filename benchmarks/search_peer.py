"""MySQL FULLTEXT over a folder of text files, with the whole table in memory."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import MySQLdb

from benchmarks.servers import mysql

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
def fulltext(corpus: Path) -> Iterator[Callable[[str], Any]]:
    """Yields a search function."""
    with mysql("--innodb-buffer-pool-size=2G") as server:
        cursor = MySQLdb.connect("127.0.0.1", "root", port=server.port, autocommit=True).cursor()
        _load(cursor, corpus)
        # This reads the table into memory.
        cursor.execute("SELECT SUM(CRC32(body)) FROM document")

        def search(query: str) -> Any:
            cursor.execute(_SEARCH, {"query": query, "word": re.findall(r"\w+", query)[0]})
            return cursor.fetchall()

        yield search


def _load(cursor: Any, corpus: Path) -> None:
    cursor.execute("CREATE DATABASE peer")
    cursor.execute("USE peer")
    cursor.execute(
        "CREATE TABLE document (FTS_DOC_ID BIGINT UNSIGNED NOT NULL AUTO_INCREMENT PRIMARY KEY,"
        " path TEXT, body MEDIUMTEXT)"
    )
    cursor.execute("BEGIN")
    for file in sorted(corpus.rglob("*.txt")):
        row = str(file.relative_to(corpus)), file.read_text()
        cursor.execute("INSERT INTO document (path, body) VALUES (%s, %s)", row)
    cursor.execute("COMMIT")
    cursor.execute("CREATE FULLTEXT INDEX words ON document (path, body)")
