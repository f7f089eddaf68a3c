"""A file on its way from a source to the warehouse."""

import os
import unicodedata
from enum import StrEnum
from posixpath import basename
from typing import Any

from msgspec import Struct

from textspur.labels import Labels
from textspur.outcome import Reason, Status

# The start of the location of a file that has come in a request, and lies in no source.
UPLOADS = "upload://"


class Work(StrEnum):
    READ = "read"  # it is new or changed
    AGAIN = "again"  # asked for by hand: read and parse it, whatever is stored
    REDO = "redo"  # it is unchanged, but a stage or a setting is not: take the stored original
    RECOGNISE = "recognise"  # it is loaded, and its scanned pages wait for OCR
    DOSSIER = "dossier"  # it is a folder of clippings, which become articles
    RELABEL = "relabel"  # its content is loaded; only what is known about it has changed


class Given(Struct, frozen=True):
    """What the API's caller says about a file. It outranks the path and the manifest."""

    labels: Labels = Labels()
    external_id: str | None = None
    extras: dict[str, Any] = {}
    # Whether what was given earlier goes, rather than filling the gaps.
    replaces: bool = False
    # Where it belongs, if that is not the collection of its source.
    collection: str | None = None


class File(Struct, kw_only=True, gc=False):
    # The absolute place as it is shown. Together with the collection, it identifies the file.
    location: str
    # The name to open it by, and for a member of a ZIP, its index in each enclosing archive.
    address: bytes = b""
    members: tuple[int, ...] = ()
    size: int = 0
    # Changes whenever the file does. Empty if the file must be tried again in any case.
    stamp: str = ""
    reason: Reason | None = None
    detail: str = ""

    # Set by discover.
    collection: str = ""
    path: str = ""
    labels: Labels = Labels()
    work: Work = Work.READ
    # The content that the warehouse has for it, unless that is to be processed again.
    loaded_sha256: str | None = None

    # How many of a dossier's pages may be read at once.
    cores: int = 1
    # Set for what comes of a dossier: its rows, as JSON.
    clipping: str = ""

    # Set by the API: a `Given` as JSON, and whether an admin wants it in spite of an erasure.
    given: str = ""
    revives: bool = False

    # Set by extract, or by discover where the file is unchanged.
    sha256: str | None = None
    pages: int = 0
    # Set by extract where more than the usual recipe decides whether it is up to date.
    recipe: str = ""

    @property
    def name(self) -> str:
        return basename(self.path)

    @property
    def status(self) -> Status:
        return self.reason.status if self.reason else Status.OK

    @property
    def has_document(self) -> bool:
        return self.status in (Status.OK, Status.PARTIAL)


def shown(name: str) -> str:
    """A name in NFC, with its bytes that are not UTF-8 spelt out."""
    if name.isascii():
        return name
    return unicodedata.normalize("NFC", os.fsencode(name).decode(errors="backslashreplace"))


def is_upload(location: str) -> bool:
    return location.startswith(UPLOADS)


def is_within(location: str, place: str) -> bool:
    return location == place or location.startswith(place.rstrip("/") + "/")


def relative(location: str, source: str) -> str:
    return location.removeprefix(source).lstrip("/")
