"""Give each file of a source its labels: the manifest's first, then the path's."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property
from posixpath import basename

from msgspec import Struct, structs

from textspur.labels import Labels, Submitter
from textspur.outcome import Reason, Refusal, TextspurError
from textspur.settings import Kind, Settings
from textspur.sources.file import File, relative, shown
from textspur.sources.manifest import MAX_BYTES, Row, read_manifest
from textspur.sources.opening import open_file
from textspur.sources.patterns import path_labeller, team_of
from textspur.storage.filesystems import S3Options, filesystem

_MANIFEST_NAMES = ("manifest.csv", "manifest.xlsx")


class Source(Struct, frozen=True):
    """A folder or S3 prefix of a collection. Paths and the pattern are relative to it."""

    collection: str
    kind: Kind
    url: str
    pattern: str | None = None
    manifest: str | None = None


def configured_sources(settings: Settings) -> list[Source]:
    return [
        Source(name, its.kind, its.source, its.pattern, its.manifest)
        for name, its in settings.collections.items()
    ]


def find_manifest(source: Source, s3: S3Options) -> str | None:
    """Only the top folder counts: further down, a student could bring a manifest of their own."""
    if source.manifest:
        return source.manifest
    try:
        paths = filesystem(source.url, s3).ls(source.url, detail=False)
    except OSError:
        return None
    names = [name for path in paths if (name := basename(path)).lower() in _MANIFEST_NAMES]
    if len(names) > 1:
        raise TextspurError(f"{source.url} has both {' and '.join(sorted(names))}. Keep one.")
    return f"{source.url}/{names[0]}" if names else None


def read_rows(manifest: str, s3: S3Options, warnings: list[str]) -> list[Row]:
    try:
        with open_file(os.fsencode(manifest), s3) as opened:
            if opened.size > MAX_BYTES:
                raise Refusal(Reason.TOO_LARGE, f"It is over {MAX_BYTES >> 20} MB.")
            data = opened.stream.read()
    except Refusal as refusal:
        cause = refusal.detail or refusal.reason.advice
        raise TextspurError(f"The manifest {shown(manifest)} cannot be read. {cause}") from None
    return read_manifest(data, shown(basename(manifest)), warnings)


class Labeller:
    """Teams and a manifest's rows depend on the `locations` of all files, and so it takes those."""

    def __init__(
        self, source: Source, locations: Iterable[str], rows: list[Row], warnings: list[str]
    ) -> None:
        self._collection, self._root = source.collection, shown(source.url)
        self._from_path, self._warnings = path_labeller(self._root, source.pattern), warnings
        # An export files a team's work under each of its members.
        self._teams: dict[str, set[Submitter]] = defaultdict(set)
        self._listed: dict[str, Row] = {}
        paths = []
        for location in locations:
            path = relative(location, self._root)
            if team := team_of(path):
                self._teams[team].update(self._from_path(path).submitters)
            if rows:
                paths.append(path)
        # A stand-in for each row that names no single file.
        self.lacking = self._assign(rows, _Index(paths, self._from_path))

    def label(self, file: File) -> None:
        """Set its collection, path and labels."""
        file.collection, file.path = self._collection, relative(file.location, self._root)
        file.labels = self._from_path(file.path)
        if self._teams and (team := team_of(file.path)):
            # In an order of their own, or a night that lists them otherwise would relabel them.
            members = sorted(
                self._teams[team], key=lambda one: (one.name or "", one.identifier or "")
            )
            file.labels = structs.replace(file.labels, submitters=tuple(members))
        if row := self._listed.get(file.path):
            file.labels = _listed(row, file.labels, self._warnings)

    def _assign(self, rows: list[Row], index: _Index) -> list[File]:
        lacking: dict[str, File] = {}
        for row in rows:
            path = relative(shown(row.file).replace("\\", "/").removeprefix("./"), self._root)
            named = index.find(path, row.labels)
            for one in named:
                earlier = self._listed.get(one)
                self._listed[one] = _join(earlier, row, self._warnings) if earlier else row
            if not named:
                how = "fits several files: give its folder too" if index.has(path) else "names it"
                lacking[path] = File(
                    location=f"{self._root}/{path}",
                    collection=self._collection,
                    path=path,
                    labels=row.labels.over(self._from_path(path)),
                    reason=Reason.NO_FILE,
                    detail=f"Row {row.number} {how}.",
                )
        return list(lacking.values())


def _listed(row: Row, from_path: Labels, warnings: list[str]) -> Labels:
    labels = structs.replace(row.labels, is_listed=True).over(from_path)
    # A stand-in such as 1 January 1970 would make a copy the source of its original.
    if labels.submitted and labels.semester and labels.submitted.year < labels.semester.year - 1:
        warnings.append(f"Row {row.number} has a date long before its semester.")
        return structs.replace(labels, submitted=None)
    return labels


def _join(first: Row, second: Row, warnings: list[str]) -> Row:
    """Several rows for one file are the members of a group."""
    labels = first.labels.over(second.labels)
    for field in ("semester", "course"):
        if getattr(second.labels, field) not in (None, getattr(labels, field)):
            warnings.append(f"Rows {first.number} and {second.number} give one file two {field}s.")
            labels = structs.replace(labels, **{field: None})
    members = dict.fromkeys(first.labels.submitters + second.labels.submitters)
    dates = {row.labels.submitted.date() for row in (first, second) if row.labels.submitted}
    if len(dates) > 1 and first.labels.names_someone_else(second.labels):
        # They are two works with one file name, and a group would make one the other's own.
        warnings.append(f"Rows {first.number} and {second.number} give one file two dates.")
        return first._replace(labels=structs.replace(labels, submitters=(), submitted=None))
    return first._replace(labels=structs.replace(labels, submitters=tuple(members)))


class _Index:
    """Finds a file by its path, or by the end of it; in any letter case, extension or not."""

    def __init__(self, paths: list[str], from_path: Callable[[str], Labels]) -> None:
        self._paths, self._from_path = dict.fromkeys(paths), from_path

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for path in self._paths:
            name = basename(path).casefold()
            for spelling in {name, name.rpartition(".")[0]} - {""}:
                found[spelling].append(path)
        return found

    @cached_property
    def _below(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for path in self._paths:
            parts = path.casefold().split("/")
            for end in range(1, len(parts)):
                found["/".join(parts[:end])].append(path)
        return found

    @cached_property
    def _folders_by_name(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for folder in self._below:
            found[basename(folder)].append(folder)
        return found

    def has(self, path: str) -> bool:
        return bool(self._fitting(path))

    def find(self, path: str, labels: Labels) -> list[str]:
        """The one file, or all files of the ZIP or folder, that `path` names."""
        if path in self._paths:
            return [path]
        folder = path.casefold().rstrip("/")
        if inside := self._below.get(folder):
            return inside
        if not (fitting := self._fitting(path)):
            named = self._folders_by_name.get(basename(folder), [])
            folders = [one for one in named if one.endswith(f"/{folder}")]
            return self._below[folders[0]] if len(folders) == 1 else []
        if len(fitting) > 1 and labels.semester:
            fitting = [one for one in fitting if self._from_path(one).semester == labels.semester]
        return fitting if len(fitting) == 1 else []

    def _fitting(self, path: str) -> list[str]:
        wanted = "/" + path.casefold()
        return [
            one
            for one in self._by_name.get(basename(wanted), [])
            if (full := "/" + one.casefold()).endswith(wanted)
            or full.rpartition(".")[0].endswith(wanted)
            # The office's own spelling of the share, such as X:\Theses\, may stand before it.
            or (wanted.endswith(full) and (":" in path or "/" in one))
        ]
