"""The object store. An object is complete or absent."""

import errno
import os
import shutil
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from posixpath import basename
from typing import TYPE_CHECKING, BinaryIO
from uuid import uuid4

from textspur.keys import digest
from textspur.outcome import TextspurError
from textspur.settings import home
from textspur.storage.claims import abandoned, claimed
from textspur.storage.filesystems import S3Options, changed_at, filesystem, is_s3, plain_s3_errors

if TYPE_CHECKING:
    import pyarrow as pa

# Local files are written here and then renamed.
_UNFINISHED = "unfinished"
# A file system commits the requests that wait together at once.
_FLUSHERS = 8
_REMOVALS = 3


class ArtifactLost(TextspurError):
    pass


class Store:
    def __init__(self, url: str, s3: S3Options) -> None:
        self.url = url
        self._files = filesystem(url, s3)
        if not is_s3(url):
            Path(url).mkdir(mode=0o700, parents=True, exist_ok=True)

    @plain_s3_errors()
    def read(self, key: str) -> bytes:
        return self._files.cat_file(f"{self.url}/{key}")

    @plain_s3_errors()
    def write(self, key: str, data: bytes) -> None:
        if is_s3(self.url):
            self._files.pipe_file(f"{self.url}/{key}", data)
            return
        with self._draft() as (draft, file):
            file.write(data)
            file.flush()
            self._publish(draft, key)

    @contextmanager
    def writing(self, key: str) -> Iterator[Path]:
        """A local path for an object too large for memory. Afterwards the object is durable."""
        with self._draft() as (draft, _):
            folder = draft.with_suffix(".d")
            folder.mkdir()
            try:
                yield folder / "object"
                if is_s3(self.url):
                    with plain_s3_errors():
                        self._files.put_file(os.fspath(folder / "object"), f"{self.url}/{key}")
                self._publish(folder / "object", key)
            finally:
                shutil.rmtree(folder)
        with self.flushing([key]):
            pass

    @contextmanager
    def flushing(self, keys: Iterable[str]) -> Iterator[None]:
        """After the block, which runs meanwhile, those that exist would outlast a power cut."""
        names = [] if is_s3(self.url) else map(Path, keys)
        paths = {Path(self.url, one) for name in names for one in (name, *name.parents)}
        with ThreadPoolExecutor(_FLUSHERS) as threads:
            flushed = threads.map(_flush, paths)
            yield
            list(flushed)

    @plain_s3_errors()
    def local(self, key: str) -> Path:
        """A local file with the bytes of an object that never changes."""
        path = self._local_path(key)
        if is_s3(self.url) and not path.exists():
            with self._draft() as (draft, _):
                self._files.get_file(f"{self.url}/{key}", os.fspath(draft))
                _flush(draft)
                self._publish(draft, key)
        return path

    def sweep(self) -> None:
        """Remove the files that killed writers have left unfinished on this machine."""
        for draft in abandoned(self._local_path(_UNFINISHED)):
            shutil.rmtree(draft.with_suffix(".d"), ignore_errors=True)

    @contextmanager
    def _draft(self) -> Iterator[tuple[Path, BinaryIO]]:
        path = self._local_path(f"{_UNFINISHED}/{uuid4().hex}")
        try:
            with claimed(path) as file:
                yield path, file
        finally:
            path.unlink(missing_ok=True)

    def _publish(self, draft: Path, key: str) -> None:
        path = self._local_path(key)
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        draft.replace(path)

    def local_names(self, prefix: str) -> list[str]:
        """The objects of which this machine has a file."""
        return [path.name for path in self._local_path(prefix).glob("*")]

    def drop_local_copy(self, key: str) -> None:
        if is_s3(self.url):
            self._local_path(key).unlink(missing_ok=True)

    def _local_path(self, key: str) -> Path:
        return (home() / "cache" / digest(self.url) if is_s3(self.url) else Path(self.url)) / key

    def exists(self, key: str) -> bool:
        return self.size(key) is not None

    @plain_s3_errors()
    def size(self, key: str) -> int | None:
        """None if there is no such object. fsspec's `isfile` says that of a dead server too."""
        try:
            info = self._files.info(f"{self.url}/{key}")
        except FileNotFoundError:
            return None
        return None if info["type"] == "directory" else info["size"]

    @plain_s3_errors()
    def children(self, prefix: str) -> list[str]:
        try:
            paths = self._files.ls(f"{self.url}/{prefix}", detail=False)
        except FileNotFoundError:
            return []
        # SeaweedFS lists an emptied folder as an object of that name.
        inner = {path.rstrip("/") for path in paths} - {
            f"{self.url}/{prefix}".removeprefix("s3://")
        }
        return sorted(map(basename, inner))

    @plain_s3_errors()
    def last_written(self, prefix: str) -> float:
        """The Unix time of the newest object under it, or 0."""
        listed = self._files.find(f"{self.url}/{prefix}", detail=True).values()
        return max((changed_at(info) for info in listed if info["type"] == "file"), default=0)

    @plain_s3_errors()
    def remove(self, prefix: str) -> None:
        place, left = f"{self.url}/{prefix}", None
        for _ in range(_REMOVALS):
            try:
                self._files.rm(place, recursive=True)
            except FileNotFoundError:
                return
            # s3fs passes over the objects that the server has failed or refused to delete.
            listed = self._files.find(place, detail=True) if is_s3(place) else {}
            found = {name for name, info in listed.items() if info["size"]}
            # What another process writes there meanwhile is not this call's failure.
            if not (left := found & (left or found)):
                return
        raise TextspurError(f"The S3 server does not delete {place}. Check the key's rights.")

    def read_table(self, key: str, columns: list[str] | None = None) -> pa.Table:
        import pyarrow as pa
        import pyarrow.parquet as pq

        data = b""
        with suppress(FileNotFoundError):
            data = self.read(key)
        try:
            file = pq.ParquetFile(pa.BufferReader(data), page_checksum_verification=True)
            return file.read(columns, use_threads=False)
        except (OSError, pa.ArrowInvalid) as error:
            raise ArtifactLost(
                f"The artifact {key} is missing or cut off. The next run does its work again."
            ) from error

    def write_table(self, key: str, table: pa.Table) -> None:
        import pyarrow as pa
        import pyarrow.parquet as pq

        sink = pa.BufferOutputStream()
        lean = {"use_dictionary": False, "write_statistics": False}
        pq.write_table(table, sink, compression="lz4", write_page_checksum=True, **lean)
        self.write(key, sink.getvalue().to_pybytes())


def _flush(path: Path) -> None:
    with suppress(FileNotFoundError):
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        except OSError as error:
            # Some network file systems have no fsync for folders.
            if error.errno != errno.EINVAL:
                raise
        finally:
            os.close(descriptor)
