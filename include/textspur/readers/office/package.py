"""The ZIP container of OOXML and OpenDocument files. Nothing is ever written to disk."""

import posixpath
import zipfile
from collections.abc import Container, Iterator
from io import BytesIO
from typing import NamedTuple
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from textspur.outcome import Reason, Refusal
from textspur.readers.office import markup
from textspur.readers.office.damage import DAMAGE
from textspur.settings import Limits

_CHUNK = 1 << 16
_DIRECTORY_ENTRY, _SHORTEST_ENTRY = b"PK\x01\x02", 46
_HAS_PASSWORD = 1
_OPENDOCUMENT_TEXT = b"application/vnd.oasis.opendocument.text"
_USUAL_MAIN_PARTS = {
    "word/document.xml": "document",
    "xl/workbook.xml": "workbook",
    "ppt/presentation.xml": "presentation",
}
_KINDS_BY_FOLDER = {posixpath.dirname(part): kind for part, kind in _USUAL_MAIN_PARTS.items()}


class Link(NamedTuple):
    # The last word of the relationship's type, such as "comments".
    kind: str
    target: str
    external: bool


class Package:
    """`kind` is "document", "workbook", "presentation", "text" (ODT), or "" for another ZIP."""

    def __init__(self, data: bytes, limits: Limits) -> None:
        self._limits = limits
        # Counted before the directory is parsed, which is slow for millions of entries.
        may_be_crowded = len(data) > limits.entries * _SHORTEST_ENTRY
        self._check_entries(data.count(_DIRECTORY_ENTRY) if may_be_crowded else 0)
        try:
            self._zip = zipfile.ZipFile(BytesIO(data))
        except (zipfile.BadZipFile, *DAMAGE):
            raise Refusal(Reason.DAMAGED) from None
        entries = [entry for entry in self._zip.infolist() if not entry.filename.endswith("/")]
        self._check_entries(len(entries))
        self._room = limits.unpacked_megabytes << 20
        self._check_room(sum(entry.file_size for entry in entries))
        self.names = [entry.filename.replace("\\", "/").lstrip("/") for entry in entries]
        self._entries = dict(zip(map(_key, self.names), entries, strict=True))
        self._links: dict[str, dict[str, Link]] = {}
        self.main = self._main_part()
        self.kind = self._kind()

    def has(self, name: str) -> bool:
        return _key(name) in self._entries

    def chunks(self, name: str) -> Iterator[bytes]:
        entry = self._entries[_key(name)]
        if entry.flag_bits & _HAS_PASSWORD:
            raise Refusal(Reason.ENCRYPTED)
        # Only these two are allowed, and only they unpack in bounded steps.
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ValueError("unknown compression")
        try:
            with self._zip.open(entry) as file:
                while chunk := file.read(_CHUNK):
                    # A part that is linked many times is unpacked many times.
                    self._check_room(len(chunk))
                    self._room -= len(chunk)
                    yield chunk
        except zipfile.BadZipFile as error:
            raise ValueError("damaged entry") from error

    def xml(self, name: str) -> Element:
        return markup.parse(self.chunks(name), self._limits)

    def stream(self, name: str, inside: Container[str] = ()) -> Iterator[Element]:
        return markup.stream(self.chunks(name), self._limits, inside)

    def links(self, source: str) -> dict[str, Link]:
        """An OOXML part's relationships by id; for "", those of the package."""
        if source not in self._links:
            folder, file = posixpath.split(source)
            name = posixpath.join(folder, "_rels", f"{file}.rels")
            # Damage is raised once; whoever asks next goes on with the links before it.
            links = self._links[source] = {}
            for element in self.stream(name) if self.has(name) else ():
                links[element.get("Id", "")] = _link(element, folder)
        return self._links[source]

    def linked(self, source: str, *kinds: str) -> list[str]:
        links = self.links(source).values()
        return list({link.target: 0 for link in links if link.kind in kinds and not link.external})

    def _main_part(self) -> str:
        try:
            declared = self.linked("", "officeDocument")
        except DAMAGE:
            declared = []
        return next(filter(self.has, [*declared, *_USUAL_MAIN_PARTS]), "".join(declared[:1]))

    def _kind(self) -> str:
        try:
            if self.main.endswith(".xml"):
                by_folder = _KINDS_BY_FOLDER.get(posixpath.dirname(self.main).lower())
                return by_folder or markup.local(self.xml(self.main).tag)
            if self.has("mimetype"):
                declared = next(self.chunks("mimetype"), b"")
                return "text" if declared.startswith(_OPENDOCUMENT_TEXT) else ""
            if self.has("META-INF/manifest.xml"):
                declared = next(self.chunks("META-INF/manifest.xml"), b"")
                return "text" if _OPENDOCUMENT_TEXT in declared else ""
        except DAMAGE:
            raise Refusal(Reason.DAMAGED) from None
        return ""

    def _check_entries(self, count: int) -> None:
        if count > self._limits.entries:
            detail = f"{count} entries; limits.entries is {self._limits.entries}."
            raise Refusal(Reason.TOO_LARGE, detail)

    def _check_room(self, size: int) -> None:
        if size > self._room:
            most = self._limits.unpacked_megabytes
            raise Refusal(
                Reason.TOO_LARGE, f"Unpacked, it exceeds limits.unpacked_megabytes, {most}."
            )


def _key(name: str) -> str:
    return unquote(name).lower()


def _link(element: Element, folder: str) -> Link:
    kind, target = element.get("Type", "").rpartition("/")[2], element.get("Target", "")
    external = element.get("TargetMode") == "External"
    if not external:
        target = posixpath.normpath(posixpath.join(folder, target.replace("\\", "/"))).lstrip("/")
    return Link(kind, target, external)
