"""Files that show whether their maker is still alive: a lock ends with its holder."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

_NOT_ABANDONED = BlockingIOError, FileNotFoundError, IsADirectoryError


@contextmanager
def claimed(path: Path) -> Iterator[BinaryIO]:
    """A new file, which `abandoned` passes over until the block ends."""
    while True:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with path.open("wb") as file:
            fcntl.flock(file, fcntl.LOCK_EX)
            # Otherwise it was swept away in the moment before the lock.
            if os.fstat(file.fileno()).st_nlink:
                yield file
                return


def abandoned(folder: Path) -> Iterator[Path]:
    """Each file that nobody claims. It is removed when the caller asks for the next."""
    for path in folder.glob("*"):
        with suppress(*_NOT_ABANDONED), path.open("r+b") as file:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            yield path
            path.unlink()
