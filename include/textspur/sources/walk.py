"""List the files under a folder or an S3 prefix, without opening any."""

import os
import re
import stat
from collections.abc import Container, Iterator
from pathlib import Path
from posixpath import basename, join
from typing import Any

from textspur.outcome import Reason, TextspurError
from textspur.sources.file import File, shown
from textspur.storage.filesystems import S3Options, filesystem, is_s3

_SYSTEM_FILE = re.compile(
    r"~\$.*|\._.*|\.~lock\..*|~wr.*\.tmp|\.ds_store|thumbs\.db|desktop\.ini|\.git\w+"
    r"|.*\.(?:part|crdownload|filepart)",
    re.I,
)
_SYSTEM_FOLDER = re.compile(
    r"\..*|__macosx|\$recycle\.bin|#recycle|@eadir|lost\+found|system volume information", re.I
)


def walk(place: str, s3: S3Options, excluded: Container[str] = ()) -> Iterator[File]:
    """`place` may be a single file. Raises if it cannot be listed, as on an unmounted share."""
    try:
        if is_s3(place):
            yield from _walk_s3(place, s3, excluded)
        elif stat.S_ISDIR((status := Path(place).stat()).st_mode):
            os.scandir(place).close()
            yield from _walk_folder(place, excluded)
        else:
            yield _local_file(place, shown(place), basename(place), status)
    except OSError as error:
        cause = error.strerror or type(error).__name__
        raise TextspurError(f"{shown(place)} cannot be listed: {cause}. Is it mounted?") from None


def local_stamp(status: os.stat_result) -> str:
    # The change time shows a replacement even where a copy tool keeps size and date.
    return f"{status.st_size}:{status.st_mtime_ns}:{status.st_ctime_ns}"


def s3_stamp(info: dict[str, Any]) -> str:
    return f"{info['size']}:{info['ETag'].strip(chr(34))}"


def is_system_path(path: str) -> bool:
    *folders, name = path.split("/")
    return bool(_SYSTEM_FILE.fullmatch(name)) or any(map(_SYSTEM_FOLDER.fullmatch, folders))


def _walk_folder(top: str, excluded: Container[str]) -> Iterator[File]:
    folders = [(top, shown(top).rstrip("/"))]
    while folders:
        folder, folder_location = folders.pop()
        try:
            # Only the names: an entry keeps its status, and a folder may hold a whole archive.
            with os.scandir(folder) as found:
                entries = sorted(entry.name for entry in found)
        except OSError:
            yield File(location=folder_location, reason=Reason.UNREADABLE, detail="It is a folder.")
            continue
        taken = set()
        for entry in entries:
            # The composed and the decomposed spelling of one name can lie side by side.
            if (name := shown(entry)) in taken:
                name = ascii(entry)[1:-1]
            taken.add(name)
            path, location = join(folder, entry), f"{folder_location}/{name}"
            if path in excluded:
                continue
            try:
                status = os.lstat(path)
            except OSError:
                yield File(location=location, reason=Reason.UNREADABLE)
                continue
            if stat.S_ISDIR(status.st_mode) and not _SYSTEM_FOLDER.fullmatch(name):
                folders.append((path, location))
            else:
                yield _local_file(path, location, name, status)


def _local_file(path: str, location: str, name: str, status: os.stat_result) -> File:
    if stat.S_ISLNK(status.st_mode):
        return File(location=location, reason=Reason.LINK)
    if not stat.S_ISREG(status.st_mode) or _SYSTEM_FILE.fullmatch(name):
        return File(location=location, reason=Reason.SYSTEM_FILE)
    return File(
        location=location, address=os.fsencode(path), size=status.st_size, stamp=local_stamp(status)
    )


def _walk_s3(place: str, s3: S3Options, excluded: Container[str]) -> Iterator[File]:
    for url, info in _objects(place, s3):
        parts = url.split("/")
        above = ("/".join(parts[:end]) for end in range(place.count("/") + 2, len(parts) + 1))
        if url.endswith("/") or any(one in excluded for one in above):
            continue
        if is_system_path(url.removeprefix(place)):
            yield File(location=shown(url), reason=Reason.SYSTEM_FILE)
        else:
            yield File(
                location=shown(url), address=url.encode(), size=info["size"], stamp=s3_stamp(info)
            )


def _objects(place: str, s3: S3Options) -> Iterator[tuple[str, dict[str, Any]]]:
    """A page of the listing at a time. s3fs's `find` would hold all of it."""
    files, (bucket, _, key) = filesystem(place, s3), place.removeprefix("s3://").partition("/")
    asked, is_empty = {"Bucket": bucket, "Prefix": key and f"{key}/"}, True
    while True:
        page = files.call_s3("list_objects_v2", **asked)
        for one in page.get("Contents", ()):
            is_empty = False
            yield f"s3://{bucket}/{one['Key']}", {"size": one["Size"], "ETag": one["ETag"]}
        if not page.get("IsTruncated"):
            break
        asked["ContinuationToken"] = page["NextContinuationToken"]
    if is_empty and not files.isfile(place):
        raise FileNotFoundError(0, "there is nothing under that prefix")
    if is_empty:
        yield place, files.info(place)
