"""The bytes of files, whether they lie in a folder, on S3 or in a ZIP."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from textspur.outcome import Reason, Refusal
from textspur.settings import Limits
from textspur.sources.archives import Members, list_members, refuse_oversize
from textspur.sources.file import File
from textspur.sources.opening import open_file
from textspur.storage.filesystems import S3Options


def unfold(file: File, s3: S3Options, limits: Limits) -> list[File]:
    """A ZIP's members, or else the file itself."""
    if file.reason:
        return [file]
    try:
        with open_file(file.address, s3) as opened:
            file.stamp = opened.stamp
            return list_members(file, opened.stream, limits) or [file]
    except Refusal as refusal:
        refuse(file, refusal)
        return [file]


def fetch(files: Iterable[File], s3: S3Options, limits: Limits) -> Iterator[tuple[File, bytes]]:
    """Yield each file with its bytes, or with its reason set. An archive is opened once."""
    for address, group in groupby(files, lambda file: file.address):
        waiting = list(group)[::-1]
        try:
            with open_file(address, s3) as opened:
                if waiting[0].members:
                    if not waiting[0].stamp.startswith(f"{opened.stamp}#"):
                        raise Refusal(Reason.CHANGING)
                    archive = Members(opened.stream, limits)
                    while waiting:
                        yield _member(archive, waiting[-1])
                        waiting.pop()
                    continue
                waiting[0].stamp, waiting[0].size = opened.stamp, opened.size
                refuse_oversize(opened.size, limits)
                data = opened.stream.read(opened.size)
        except Refusal as refusal:
            for file in reversed(waiting):
                refuse(file, refusal)
                yield file, b""
        else:
            for file in waiting:
                yield file, data


def _member(archive: Members, file: File) -> tuple[File, bytes]:
    try:
        return file, archive.read(file.members)
    except Refusal as refusal:
        refuse(file, refusal)
        return file, b""


def refuse(file: File, refusal: Refusal) -> None:
    file.reason, file.detail = refusal.reason, refusal.detail
    if refusal.reason in (Reason.CHANGING, Reason.UNREADABLE):
        file.stamp = ""
