"""A folder or an S3 prefix, behind one interface."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from textspur.outcome import TextspurError

if TYPE_CHECKING:
    from fsspec import AbstractFileSystem

# Arguments for s3fs. Without any, it takes endpoint and keys from the AWS_* variables.
S3Options = dict[str, Any]


def filesystem(url: str, s3: S3Options) -> AbstractFileSystem:
    import fsspec

    if not is_s3(url):
        return fsspec.filesystem("file", auto_mkdir=True)
    try:
        # Other workers write beside this one, so a cached listing would be stale.
        return fsspec.filesystem("s3", use_listings_cache=False, **s3)
    except ImportError:
        raise TextspurError(f'{url} needs the s3 extra: pip install ".[s3]"') from None


@contextmanager
def plain_s3_errors() -> Iterator[None]:
    """s3fs turns a server's answers into OSError, but not the lack of one."""
    try:
        yield
    except Exception as error:
        if type(error).__module__.startswith(("botocore", "aiobotocore", "aiohttp", "fsspec")):
            # The message would name the object, which in a source may bear a student's name.
            raise TextspurError(f"The S3 server cannot be used: {type(error).__name__}.") from None
        raise


def changed_at(info: dict[str, Any]) -> float:
    """The Unix time of an entry in a listing."""
    return info["mtime"] if "mtime" in info else info["LastModified"].timestamp()


def is_s3(url: str) -> bool:
    return url.startswith("s3://")
