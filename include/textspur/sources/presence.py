"""Whether a file that the warehouse knows has gone from its place."""

import os
from functools import cache
from posixpath import basename

from textspur.outcome import TextspurError
from textspur.settings import Limits
from textspur.sources.fetch import unfold
from textspur.sources.file import File, shown
from textspur.sources.walk import walk
from textspur.storage.filesystems import S3Options, filesystem, is_s3


class Presence:
    """In doubt a file is still there: a copy taken for a move would hide a finding."""

    def __init__(self, s3: S3Options, limits: Limits) -> None:
        self._s3, self._limits = s3, limits
        self._children = cache(self._list)

    def has_gone(self, location: str, path: str, successor: File) -> bool:
        source = location.removesuffix(path).rstrip("/") or "/"
        try:
            if not self._children(source):
                # Either it is not mounted, or it has moved as a whole.
                return path == successor.path
            return not self._holds(source, path.split("/"), location)
        except OSError, TextspurError:
            return False

    def _holds(self, place: str, names: list[str], location: str) -> bool:
        while names and (child := self._children(place).get(names[0])):
            place, names = child, names[1:]
        return not names or location in self._children(place)

    def _list(self, place: str) -> dict[str, str]:
        """A folder's entries by their shown names, or a ZIP's members by their locations."""
        files = filesystem(place, self._s3)
        if files.isfile(place):
            members = unfold(next(walk(place, self._s3)), self._s3, self._limits)
            if members[0].reason and not members[0].members:
                raise TextspurError("The archive cannot be listed.")
            return {member.location: place for member in members}
        try:
            paths = files.ls(place, detail=False) if is_s3(place) else os.listdir(place)  # noqa: PTH208
        except FileNotFoundError:
            return {}
        names = map(basename, paths)
        return {shown(name): f"{place.rstrip('/')}/{name}" for name in names}
