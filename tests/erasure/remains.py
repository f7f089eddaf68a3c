"""Look for a word in every place where Textspur keeps anything."""

import io
import subprocess
from contextlib import suppress

import pyarrow as pa
import pyarrow.parquet as pq
from sqlalchemy import inspect, text

from textspur.workspace import Workspace


def remains(home, word):
    """The files and tables that hold the word, in any letter case, packed or not."""
    files = [path for path in home.rglob("*") if path.is_file()]
    found = {str(path.relative_to(home)) for path in files if word.encode() in _plain(path)}
    with Workspace() as workspace, workspace.warehouse.reading() as connection:
        for table in inspect(connection).get_table_names():
            if word in str(connection.execute(text(f"SELECT * FROM {table}")).all()).lower():
                found.add(table)
        if workspace.store.url.startswith("s3://"):
            import fsspec

            s3 = fsspec.filesystem("s3", use_listings_cache=False)
            keys = s3.find(workspace.store.url)
            found |= {key for key in keys if word.encode() in _unpacked(key, s3.cat_file(key))}
    return found


def _plain(path):
    # Closing a file of its own on the database would drop the locks of this process's SQLite.
    return _unpacked(path.name, subprocess.check_output(["cat", path]))


def _unpacked(name, data):
    with suppress(OSError, pa.ArrowInvalid):
        if name.endswith(".zst"):
            data += pa.CompressedInputStream(pa.BufferReader(data), "zstd").read()
        elif name.endswith(".parquet"):
            data += str(pq.read_table(io.BytesIO(data)).to_pylist()).encode()
    return (name.encode() + data).lower()
