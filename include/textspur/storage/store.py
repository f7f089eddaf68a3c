"""The object store. An object is complete or absent."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from uuid import uuid4

import pyarrow as pa
import pyarrow.parquet as pq

from textspur.keys import digest
from textspur.outcome import TextspurError
from textspur.settings import home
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
        with nullcontext(target) if is_s3(target) else _whole_or_absent(Path(target)) as path:
            self._files.pipe_file(path, data)

    @contextmanager
    def writing(self, key: str) -> Iterator[Path]:
        """A local path for an object too large for memory. Its file must appear all at once."""
        path = self._local_path(key)
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        yield path
        if is_s3(self.url):
            self._files.put_file(os.fspath(path), f"{self.url}/{key}")

    def local(self, key: str) -> Path:
        """A local file with the bytes of an object that never changes."""
        path = self._local_path(key)
        if is_s3(self.url) and not path.exists():
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with _whole_or_absent(path) as unfinished:
                self._files.get_file(f"{self.url}/{key}", unfinished)
        return path

    def local_names(self, prefix: str) -> list[str]:
        """The objects of which this machine has a file."""
        return [path.name for path in self._local_path(prefix).glob("*") if path.name.isalnum()]

    def drop_local_copy(self, key: str) -> None:
        if is_s3(self.url):
            self._local_path(key).unlink(missing_ok=True)

    def _local_path(self, key: str) -> Path:
        return (home() / "cache" / digest(self.url) if is_s3(self.url) else Path(self.url)) / key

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
        pq.write_table(table, sink, compression="lz4", use_dictionary=False, write_statistics=False)
        self.write(key, sink.getvalue().to_pybytes())


@contextmanager
def _whole_or_absent(path: Path) -> Iterator[str]:
    unfinished = path.with_name(f"{path.name}.{uuid4().hex}.part")
    try:
        yield os.fspath(unfinished)
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)
