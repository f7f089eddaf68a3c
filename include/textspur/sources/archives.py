"""A ZIP is read like a folder. Its members stay in memory, so no entry's name reaches a disk."""

import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo, _EndRecData  # type: ignore[attr-defined]

from textspur.outcome import Reason, Refusal
from textspur.settings import Limits
from textspur.sources.file import File, shown
from textspur.sources.walk import is_system_path

_MAGIC = b"PK\x03\x04"
# Office files are ZIPs too, and programs are.
_NOT_A_FOLDER = frozenset({"[Content_Types].xml", "META-INF/manifest.xml", "META-INF/MANIFEST.MF"})
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
_LONGEST_ENTRY_RECORD = 1_000


def list_members(archive: File, stream: IO[bytes], limits: Limits) -> list[File] | None:
    """None if it is no plain ZIP. Raises `Refusal` if it is one that is damaged or too large."""
    if stream.read(len(_MAGIC)) != _MAGIC:
        return None
    try:
        with _refusing():
            zipped = _open(stream, limits)
    except Refusal:
        if archive.location.lower().endswith(".zip"):
            raise
        return None  # probably an office file, for whose reader this is a better matter
    if not _NOT_A_FOLDER.isdisjoint(zipped.namelist()):
        return None
    members = list(_Listing(limits).of(archive, zipped))
    if not members:
        raise Refusal(Reason.EMPTY, "The ZIP holds no files.")
    # With the count in the stamp, a later run can tell whether all members are loaded.
    for member in members:
        member.stamp = f"{archive.stamp}#{len(members)}"
    return members


class Members:
    """Reads the members of one archive, and keeps the last inner archive open."""

    def __init__(self, stream: IO[bytes], limits: Limits) -> None:
        self._limits = limits
        with _refusing():
            self._opened: dict[tuple[int, ...], ZipFile] = {(): _open(stream, limits)}

    def read(self, members: tuple[int, ...]) -> bytes:
        with _refusing():
            outer = members[:-1]
            if outer not in self._opened:
                inner = _open(io.BytesIO(self.read(outer)), self._limits)
                self._opened = {(): self._opened[()], outer: inner}
            zipped = self._opened[outer]
            return _unpack(zipped, zipped.infolist()[members[-1]], self._limits)


class _Listing:
    """Counts entries and bytes over all levels of one archive."""

    def __init__(self, limits: Limits) -> None:
        self._limits, self._entries, self._bytes = limits, 0, 0

    def of(self, archive: File, zipped: ZipFile) -> Iterator[File]:
        self._spend(zipped.infolist())
        taken = set()
        for index, entry in enumerate(zipped.infolist()):
            if entry.filename.endswith("/"):  # is_dir() fails on an empty name
                continue
            name = _name(entry) if _name(entry) not in taken else f"{_name(entry)} ({index})"
            taken.add(name)
            member = File(
                location=f"{archive.location}/{name}",
                address=archive.address,
                members=(*archive.members, index),
                size=entry.file_size,
                reason=Reason.SYSTEM_FILE if is_system_path(name) else None,
            )
            inner = None if member.reason else self._inner(member, zipped, entry)
            yield from self.of(member, inner) if inner else [member]

    def _inner(self, member: File, zipped: ZipFile, entry: ZipInfo) -> ZipFile | None:
        if not entry.filename.lower().endswith(".zip"):
            return None
        try:
            if len(member.members) >= (depth := self._limits.archive_depth):
                raise Refusal(
                    Reason.TOO_LARGE, f"ZIPs within ZIPs; limits.archive_depth is {depth}."
                )
            with _refusing():
                inner = _open(io.BytesIO(_unpack(zipped, entry, self._limits)), self._limits)
            self._check(inner.infolist())
        except Refusal as refusal:
            # One student's ZIP must not cost the whole class its export.
            member.reason, member.detail = refusal.reason, refusal.detail
            return None
        return inner if inner.namelist() and _NOT_A_FOLDER.isdisjoint(inner.namelist()) else None

    def _check(self, entries: list[ZipInfo]) -> None:
        if self._entries + len(entries) > self._limits.entries:
            raise _too_many(self._limits)
        megabytes = self._limits.archive_megabytes
        if self._bytes + sum(entry.file_size for entry in entries) > megabytes << 20:
            raise Refusal(Reason.TOO_LARGE, f"Unpacked; limits.archive_megabytes is {megabytes}.")

    def _spend(self, entries: list[ZipInfo]) -> None:
        self._check(entries)
        self._entries += len(entries)
        self._bytes += sum(entry.file_size for entry in entries)


def _open(stream: IO[bytes], limits: Limits) -> ZipFile:
    # ZipFile loads the whole directory, so its size is looked at first.
    end = _EndRecData(stream)
    if end and end[5] > limits.entries * _LONGEST_ENTRY_RECORD:
        raise _too_many(limits)
    return ZipFile(stream)


def _too_many(limits: Limits) -> Refusal:
    return Refusal(Reason.TOO_LARGE, f"Too many files; limits.entries is {limits.entries}.")


def _unpack(zipped: ZipFile, entry: ZipInfo, limits: Limits) -> bytes:
    if entry.flag_bits & _ENCRYPTED:
        raise Refusal(Reason.ENCRYPTED)
    refuse_oversize(entry.file_size, limits)
    # Only for these two does zipfile stop at the declared size while it unpacks.
    if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise Refusal(Reason.UNSUPPORTED, "Its ZIP uses a rare compression. Unpack it first.")
    with zipped.open(entry) as stream:
        return stream.read(entry.file_size + 1)


def refuse_oversize(size: int, limits: Limits) -> None:
    if size > limits.megabytes << 20:
        detail = f"{size / 2**20:,.1f} MB; limits.megabytes is {limits.megabytes}."
        raise Refusal(Reason.TOO_LARGE, detail)


def _name(entry: ZipInfo) -> str:
    name = entry.filename
    if not entry.flag_bits & _UTF8_NAME:
        # macOS and PHP write UTF-8 without saying so; Windows writes its DOS code page.
        try:
            name = name.encode("cp437").decode()
        except UnicodeError:
            name = name.encode("cp437", "replace").decode("cp850")
    parts = name.replace("\\", "/").split("/")
    return shown("/".join(part for part in parts if part not in ("", ".", ".."))) or "unnamed"


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except BadZipFile, zlib.error, EOFError, ValueError, IndexError, NotImplementedError:
        raise Refusal(Reason.DAMAGED) from None
