"""Give each file of a source its labels: the manifest's first, then the path's."""

import os
from collections import defaultdict
from collections.abc import Iterable

from msgspec import Struct, structs

from textspur.labels import Labels
from textspur.outcome import Reason, Refusal, TextspurError
from textspur.settings import Kind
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


def find_manifest(source: Source, s3: S3Options) -> str | None:
    """Only the top folder counts: further down, a student could bring a manifest of their own."""
    if source.manifest:
        return source.manifest
    try:
        paths = filesystem(source.url, s3).ls(source.url, detail=False)
    except OSError:
        return None
    names = [name for path in paths if (name := path.rpartition("/")[2]).lower() in _MANIFEST_NAMES]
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
    return read_manifest(data, shown(manifest.rpartition("/")[2]), warnings)


def label(source: Source, files: list[File], rows: list[Row], warnings: list[str]) -> list[File]:
    """Set `path` and `labels`. Return a stand-in for each row that names no single file."""
    root = shown(source.url)
    from_path = path_labeller(root, source.pattern)
    for file in files:
        file.collection, file.path = source.collection, relative(file.location, root)
        file.labels = from_path(file.path)
    _join_teams(files)
    index = _Index(files if rows else [])
    listed: dict[str, Row] = {}
    lacking: dict[str, File] = {}
    for row in rows:
        path = relative(shown(row.file).replace("\\", "/").removeprefix("./"), root)
        named = index.find(path, row.labels)
        for file in named:
            earlier = listed.get(file.location)
            listed[file.location] = _join(earlier, row, warnings) if earlier else row
        if not named:
            how = "fits several files: give its folder too" if index.has(path) else "names it"
            lacking[path] = File(
                location=f"{root}/{path}",
                collection=source.collection,
                path=path,
                labels=row.labels.over(from_path(path)),
                reason=Reason.NO_FILE,
                detail=f"Row {row.number} {how}.",
            )
    for file in files:
        if file.location in listed:
            file.labels = _listed(listed[file.location], file.labels, warnings)
    return list(lacking.values())


def _listed(row: Row, from_path: Labels, warnings: list[str]) -> Labels:
    labels = structs.replace(row.labels, is_listed=True).over(from_path)
    # A stand-in such as 1 January 1970 would make a copy the source of its original.
    if labels.submitted and labels.semester and labels.submitted.year < labels.semester.year - 1:
        warnings.append(f"Row {row.number} has a date long before its semester.")
        return structs.replace(labels, submitted=None)
    return labels


def _join_teams(files: list[File]) -> None:
    """An export files a team's work under each of its members."""
    teams: dict[str, list[File]] = defaultdict(list)
    for file in files:
        if team := team_of(file.path):
            teams[team].append(file)
    for its in teams.values():
        members = tuple(dict.fromkeys(one for file in its for one in file.labels.submitters))
        for file in its:
            file.labels = structs.replace(file.labels, submitters=members)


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

    def __init__(self, files: Iterable[File]) -> None:
        self._exact: dict[str, File] = {}
        self._by_name: dict[str, list[File]] = defaultdict(list)
        self._below: dict[str, list[File]] = defaultdict(list)
        for file in files:
            self._exact[file.path] = file
            name = file.name.casefold()
            for spelling in {name, name.rpartition(".")[0]} - {""}:
                self._by_name[spelling].append(file)
            parts = file.path.casefold().split("/")
            for end in range(1, len(parts)):
                self._below["/".join(parts[:end])].append(file)

    def has(self, path: str) -> bool:
        return bool(self._fitting(path))

    def find(self, path: str, labels: Labels) -> list[File]:
        """The one file, or all files of the ZIP or folder, that `path` names."""
        if path in self._exact:
            return [self._exact[path]]
        if inside := self._below.get(path.casefold().rstrip("/")):
            return inside
        fitting = self._fitting(path)
        if len(fitting) > 1 and labels.semester:
            fitting = [file for file in fitting if file.labels.semester == labels.semester]
        return fitting if len(fitting) == 1 else []

    def _fitting(self, path: str) -> list[File]:
        wanted = "/" + path.casefold()
        return [
            file
            for file in self._by_name.get(wanted.rpartition("/")[2], [])
            if (full := "/" + file.path.casefold()).endswith(wanted)
            or full.rpartition(".")[0].endswith(wanted)
            # The office's own spelling of the share, such as X:\Theses\, may stand before it.
            or (wanted.endswith(full) and (":" in path or "/" in file.path))
        ]
