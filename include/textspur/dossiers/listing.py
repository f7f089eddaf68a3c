"""A folder's files, and whether somebody is still copying into it."""

import os
import time
from collections.abc import Container, Iterable
from itertools import pairwise
from posixpath import basename
from statistics import median_low

from textspur.keys import digest
from textspur.outcome import TextspurError
from textspur.sources.file import File
from textspur.sources.opening import QUIET_SECONDS
from textspur.sources.walk import walk
from textspur.storage.filesystems import S3Options

# What browsers and SFTP clients call a file until all of it has arrived.
_UNFINISHED = (".part", ".crdownload", ".filepart")
# After so long without a change, such a file is taken for the remains of a broken copy.
_ABANDONED_SECONDS = 3_600
# A slow copy is over once three of its usual pauses have passed, or 60 times the usual quiet.
_PAUSES, _MOST_QUIET, _LATEST_FILES = 3, 60, 10


def folder_of(location: str) -> str:
    return location.rpartition("/")[0]


def signature(files: Iterable[File]) -> str:
    return digest(sorted((basename(file.location), file.stamp) for file in files if file.address))


def settled_files(dossier: File, s3: S3Options, excluded: Container[str]) -> list[File] | None:
    """The folder's own files, or None while a copy into it is under way."""
    place = os.fsdecode(dossier.address)
    try:
        # A copy may be busy with a subfolder, and come back.
        tree = list(walk(place, s3, excluded))
        if (wait := _quiet(tree) - max(_age(tree), 0)) > 0:
            time.sleep(wait)
            if list(walk(place, s3, excluded)) != tree:
                return None
    except TextspurError:
        return None
    files = [file for file in tree if folder_of(file.location) == dossier.location]
    has_unfinished = any(file.location.lower().endswith(_UNFINISHED) for file in files)
    if has_unfinished and _age(files) < _ABANDONED_SECONDS:
        return None
    return [file for file in files if file.address]


def _quiet(files: Iterable[File]) -> float:
    """How long nothing must have come. One late page sets no pace."""
    pauses = [older - newer for newer, older in pairwise(_ages(files)[:_LATEST_FILES])]
    pace = median_low(pauses) if len(pauses) > 1 else 0
    return min(max(QUIET_SECONDS, _PAUSES * pace), _MOST_QUIET * QUIET_SECONDS)


def _age(files: Iterable[File]) -> float:
    return min(_ages(files), default=_ABANDONED_SECONDS)


def _ages(files: Iterable[File]) -> list[float]:
    """Newest first, by the change time: copy tools keep a file's date. S3's stamps tell no time."""
    times = (file.stamp.split(":")[2:] for file in files if file.address)
    now = time.time()
    return sorted(now - int(one[0]) / 1e9 if one else 0 for one in times)
