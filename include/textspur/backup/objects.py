"""Copy objects between the storage and a backup's folder."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from uuid import uuid4

from textspur.storage.filesystems import S3Options, changed_at, filesystem, is_s3, plain_s3_errors
from textspur.warehouse.writes import in_groups

_THREADS = 8
# Size, and the time of the last change in milliseconds.
Stamp = tuple[int, int]


class Objects:
    def __init__(self, url: str, s3: S3Options) -> None:
        self.url, self._files = url, filesystem(url, s3)

    @plain_s3_errors()
    def stamps(self, prefix: str = "") -> dict[str, Stamp]:
        root = self.url.removeprefix("s3://") + "/"
        strictly = {} if is_s3(self.url) else {"on_error": _unless_gone}
        found = self._files.find(f"{self.url}/{prefix}", detail=True, **strictly)
        return {
            path.removeprefix(root): (info["size"], round(1000 * changed_at(info)))
            for path, info in found.items()
            if info["type"] == "file" and not path.endswith("/")
        }

    @plain_s3_errors()
    def save(self, prefix: str, folder: str, scratch: Path) -> tuple[set[str], int]:
        """Fetch what the folder lacks. Returns all keys, and how many of them were fetched."""
        saved, stamps = Objects(folder, {}).stamps(prefix), self.stamps(prefix)

        def fetch(key: str) -> None:
            target, unfinished = Path(folder, key), scratch / uuid4().hex
            try:
                self._files.get_file(f"{self.url}/{key}", str(unfinished))
            except FileNotFoundError:
                return  # it has just been replaced or erased
            os.utime(unfinished, ns=(stamps[key][1] * 1_000_000,) * 2)
            target.parent.mkdir(parents=True, exist_ok=True)
            unfinished.replace(target)

        due = [key for key, stamp in stamps.items() if saved.get(key) != stamp]
        _each(fetch, due)
        return set(stamps), len(due)

    @plain_s3_errors()
    def restore(self, folder: str) -> int:
        keys = Objects(folder, {}).stamps()
        _each(lambda key: self._files.put_file(f"{folder}/{key}", f"{self.url}/{key}"), keys)
        os.sync()
        return len(keys)


def _unless_gone(error: OSError) -> None:
    """fsspec would pass over a folder that cannot be read."""
    if not isinstance(error, FileNotFoundError):
        raise error


def _each(work: Callable[[str], None], keys: Iterable[str]) -> None:
    with ThreadPoolExecutor(_THREADS) as pool:
        for group in in_groups(keys):
            list(pool.map(work, group))
