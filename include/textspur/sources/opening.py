"""Open a file of a source, and make sure that it was whole while it was read."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, NamedTuple

from textspur.outcome import Reason, Refusal
from textspur.sources.walk import local_stamp, s3_stamp
from textspur.storage.filesystems import S3Options, filesystem, is_s3

# A copy in progress writes again within this time. One that has just ended costs one such wait.
QUIET_SECONDS = 1.0
# By default, a look at a file's first bytes would download 50 MB of it.
_S3_READ_AHEAD = 256 << 10


class Opened(NamedTuple):
    stream: IO[bytes]
    stamp: str
    size: int


@contextmanager
def open_file(address: bytes, s3: S3Options) -> Iterator[Opened]:
    """Raises `Refusal` if it cannot be read, or, on leaving, if it has changed meanwhile."""
    name = os.fsdecode(address)
    try:
        if is_s3(name):
            with filesystem(name, s3).open(name, "rb", block_size=_S3_READ_AHEAD) as stream:
                yield Opened(stream, s3_stamp(stream.details), stream.size)
            return
        # The file may have been swapped for a link or a pipe since it was listed.
        descriptor = os.open(address, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK)
        with os.fdopen(descriptor, "rb") as stream:
            status = os.fstat(stream.fileno())
            time.sleep(_time_until_quiet(status.st_mtime))
            try:
                yield Opened(stream, local_stamp(status), status.st_size)
            finally:
                if local_stamp(os.fstat(stream.fileno())) != local_stamp(status):
                    raise Refusal(Reason.CHANGING)
    except FileNotFoundError:
        raise Refusal(Reason.CHANGING, "It was moved or deleted.") from None
    except OSError as error:
        raise Refusal(Reason.UNREADABLE, f"{error.strerror or type(error).__name__}.") from None


def _time_until_quiet(modified: float) -> float:
    age = time.time() - modified
    return QUIET_SECONDS - age if 0 <= age < QUIET_SECONDS else 0
