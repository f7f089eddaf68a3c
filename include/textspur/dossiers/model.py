"""A dossier's files, and the pages that they hold."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from posixpath import basename

from msgspec import Struct

from textspur.keys import key_of
from textspur.outcome import Reason

_BITONAL, _COLOUR = ("tif", "tiff"), ("jpg", "jpeg", "png")
_NUMBER = re.compile(r"([0-9]+)")


class PageFile(Struct, kw_only=True):
    name: str
    stamp: str
    size: int
    sha256: str = ""
    # 0 if it is refused or erased.
    frames: int = 0
    reason: Reason | None = None
    detail: str = ""


class Sheet(Struct, kw_only=True):
    """One page. Its fields are columns of fact_page."""

    page_key: int
    file: str
    sha256: str
    frame: int
    colour_file: str | None = None
    colour_sha256: str | None = None

    @property
    def content(self) -> tuple[str, int]:
        return self.sha256, self.frame

    @property
    def name(self) -> str:
        return page_name(self.file, self.frame)


class Contents(Struct, kw_only=True):
    """What a run has found in a folder, so that a correction or a later run need not look."""

    files: list[PageFile] = []
    stamps: list[str] = []
    language: str | None = None
    # The recipe under which the scans of its pages are stored.
    ocr: str = ""


class Folder(Struct, kw_only=True):
    dossier_key: int
    collection: str
    path: str
    location: str
    given_name: str | None = None
    revision: int = 0
    has_vanished: bool = False
    contents: Contents

    @property
    def name(self) -> str:
        return self.given_name or basename(self.location)[:255] or self.collection


class Wish(Struct, kw_only=True):
    """What `File.clipping` holds on a dossier's way to the extract stage."""

    again: bool = False
    # After a correction: the adjacent articles to make anew, whatever the folder now holds.
    articles: list[int] = []
    # By page key, where an article is now to start or not.
    starts: dict[int, bool] = {}


def joined(path: str, name: str) -> str:
    return f"{path}/{name}" if path else name


def page_name(file: str, frame: int) -> str:
    return f"{file}#{frame + 1}" if frame else file


def natural_order(name: str) -> tuple[list[str | int], str]:
    """Page 2 before page 10, and 7.tif before 7a.tif and 7-1.tif."""
    parts = _NUMBER.split(_stem_and_suffix(name)[0])
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], name


def sheets_of(dossier_key: int, files: Iterable[PageFile]) -> Iterator[Sheet]:
    """A file that is refused leaves its twin to stand alone."""
    whole = sorted((one for one in files if one.frames), key=lambda one: natural_order(one.name))
    twins = _twins(whole)
    in_colour = {one.name for one in twins.values()}
    seen = Counter[str]()
    for file in whole:
        if file.name in in_colour:
            continue
        seen[file.sha256] += 1
        twin = twins.get(file.name)
        for frame in range(file.frames):
            yield Sheet(
                page_key=key_of("page", dossier_key, file.sha256, frame, seen[file.sha256]),
                file=file.name,
                sha256=file.sha256,
                frame=frame,
                colour_file=twin.name if twin else None,
                colour_sha256=twin.sha256 if twin else None,
            )


def _twins(files: list[PageFile]) -> dict[str, PageFile]:
    """The colour scan of each TIFF that has one."""
    by_stem: dict[str, dict[str, PageFile]] = defaultdict(dict)
    for file in files:
        if file.frames == 1:
            stem, suffix = _stem_and_suffix(file.name)
            by_stem[stem][suffix] = file
    twins = {}
    for alike in by_stem.values():
        bitonal, colour = ([alike[s] for s in kind if s in alike] for kind in (_BITONAL, _COLOUR))
        if bitonal and colour:
            twins[bitonal[0].name] = colour[0]
    return twins


def _stem_and_suffix(name: str) -> tuple[str, str]:
    stem, _, suffix = name.casefold().rpartition(".")
    # In "scan.001", what follows the dot is the page's number.
    return (stem, suffix) if stem and suffix.isalpha() else (name.casefold(), "")
