"""The compound file that holds the streams of a DOC or XLS."""

import struct
import weakref
from io import BytesIO

import olefile

from textspur.outcome import Reason, Refusal
from textspur.readers.office.damage import DAMAGE

_SECTOR_SHIFTS = (9, 12)


class Compound:
    def __init__(self, data: bytes) -> None:
        self._size, buffer = len(data), BytesIO(data)
        # olefile's objects refer to each other, and would hold the bytes until a full collection.
        weakref.finalize(self, buffer.close)
        try:
            self._check_header(data)
            self._file = olefile.OleFileIO(buffer)
            self._check_size(self._file.root.size)
        except DAMAGE:
            raise Refusal(Reason.DAMAGED) from None
        self._entries = {entry.name.lower(): entry for entry in self._file.root.kids}
        # A DOCX, XLSX or PPTX with a password is wrapped in such a file.
        if self.has("EncryptedPackage"):
            raise Refusal(Reason.ENCRYPTED)
        self.has_defects = not self._entries or bool(self._file.parsing_issues)

    def has(self, name: str) -> bool:
        return name.lower() in self._entries

    def read(self, name: str) -> bytes:
        """A stream at the top level, or as much of it as is there."""
        self._check_size(self._entries[name.lower()].size)
        return self._file.openstream(name).read()

    def attachments(self) -> list[str]:
        """Embedded objects and macros."""
        pool = self._entries.get("objectpool")
        names = [f"ObjectPool/{entry.name}" for entry in pool.kids] if pool else []
        prefixes = ("mbd", "macros", "_vba_project")
        return names + [one.name for key, one in self._entries.items() if key.startswith(prefixes)]

    def _check_header(self, data: bytes) -> None:
        """olefile follows a looping chain for as long as a declared size tells it to."""
        shift, small_shift, tables, small_tables, index = struct.unpack_from(
            "<HH10xI16xI4xI", data, 30
        )
        if shift not in _SECTOR_SHIFTS or small_shift != 6:
            raise ValueError("unknown sector size")
        self._check_size(max(tables, small_tables, index) << shift)

    def _check_size(self, size: int) -> None:
        # Some room is left, so that what remains of a file that was cut off can be read.
        if size > 4 * self._size:
            raise ValueError("a part is larger than the whole")
