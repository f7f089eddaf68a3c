"""The object store. An object is complete or absent."""

import os
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

import pyarrow as pa
import pyarrow.parquet as pq

from textspur.outcome import TextspurError
from textspur.storage.filesystems import S3Options, filesystem, is_s3


class Store:
    def __init__(self, url: str, s3: S3Options) -> None:
        self.url = url
        self._files = filesystem(url, s3)
        if not is_s3(url):
            Path(url).mkdir(mode=0o700, parents=True, exist_ok=True)

    def read(self, key: str) -> bytes:
        return self._files.cat_file(f"{self.url}/{key}")

    def write(self, key: str, data: bytes) -> None:
        target = f"{self.url}/{key}"
        if is_s3(target):
            self._files.pipe_file(target, data)
            return
        unfinished = Path(f"{target}.{uuid4().hex}.part")
        try:
            self._files.pipe_file(os.fspath(unfinished), data)
            unfinished.replace(target)
        except BaseException:
            unfinished.unlink(missing_ok=True)
            raise

    def exists(self, key: str) -> bool:
        return self._files.isfile(f"{self.url}/{key}")

    def children(self, prefix: str) -> list[str]:
        try:
            paths = self._files.ls(f"{self.url}/{prefix}", detail=False)
        except FileNotFoundError:
            return []
        return sorted(path.rstrip("/").rpartition("/")[2] for path in paths)

    def remove(self, prefix: str) -> None:
        with suppress(FileNotFoundError):
            self._files.rm(f"{self.url}/{prefix}", recursive=True)

    def read_table(self, key: str, columns: list[str] | None = None) -> pa.Table:
        try:
            return pq.ParquetFile(pa.BufferReader(self.read(key))).read(columns, use_threads=False)
        except (FileNotFoundError, pa.ArrowInvalid) as error:
            raise TextspurError(
                f"The artifact {key} is missing or cut off. The next run does its work again."
            ) from error

    def write_table(self, key: str, table: pa.Table) -> None:
        sink = pa.BufferOutputStream()
        pq.write_table(table, sink, use_dictionary=False, write_statistics=False)
        self.write(key, sink.getvalue().to_pybytes())
