"""Compare a source with the warehouse. No unchanged file is opened."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from glob import escape
from pathlib import Path

import msgspec

from textspur.labels import Labels
from textspur.outcome import Reason, TextspurError
from textspur.settings import home, settings_path
from textspur.sources.fetch import unfold
from textspur.sources.file import File, Work, is_within, shown
from textspur.sources.labelling import find_manifest, label, read_rows
from textspur.sources.walk import walk
from textspur.stages.counts import Summary
from textspur.stages.erased import erased_among
from textspur.stages.recipes import Recipes
from textspur.stages.recognise import ocr_language
from textspur.stages.scope import Request, Scan
from textspur.warehouse.sources import Known, drop_notes, known_files
from textspur.workspace import Workspace


def own_files(workspace: Workspace) -> list[str]:
    """They may lie within a source, but are no part of it."""
    database = Path(workspace.setup.warehouse.removeprefix("sqlite:///"))
    beside = map(str, database.parent.glob(f"{escape(database.name)}*"))
    return [str(home()), str(settings_path()), workspace.setup.storage, *beside]


class Comparison:
    def __init__(
        self, workspace: Workspace, request: Request, scan: Scan, summary: Summary
    ) -> None:
        self._workspace, self._request, self._scan = workspace, request, scan
        self._summary = summary
        language = ocr_language(workspace, scan.source.collection)
        self._current_recipes = Recipes(workspace.settings).current(language)
        self._known: dict[str, Known] = {}
        self._archives: set[str] = set()

    def work(self) -> Iterator[File]:
        """The files that need work. The others are counted in the summary."""
        files = self._labelled_files()
        present = {file.location for file in files}
        gone = {place: known for place, known in self._known.items() if place not in present}
        self._drop_notes(gone)
        place, semester = shown(self._scan.place), self._request.semester
        files = [
            file
            for file in files
            if is_within(file.location, place) and semester in (None, self._labels(file).semester)
        ]
        for file in self._without_erased(files):
            if self._plan(file, self._known.get(file.location)):
                yield file
            else:
                self._summary.count(file, is_news=False)
        # A file that has vanished from the share still follows a change of settings.
        for location, known in gone.items():
            if known.document_key and not self._is_current(known) and is_within(location, place):
                file = known.file(self._scan.source.collection, location, Work.REDO)
                if semester in (None, file.labels.semester):
                    yield file

    def files(self) -> list[File]:
        """All files at the place, each with its work, be it only to take new labels."""
        place = shown(self._scan.place)
        files = [file for file in self._labelled_files() if is_within(file.location, place)]
        for file in files:
            self._plan(file, self._known.get(file.location))
        return files

    def _without_erased(self, files: list[File]) -> list[File]:
        new = [file for file in files if file.location not in self._known]
        erased = {file.location: file for file in erased_among(self._workspace, new)}
        if count := sum(file.reason is not Reason.NO_FILE for file in erased.values()):
            self._summary.found += count
            self._summary.skipped += count
            self._summary.warnings.append(
                f'Erased, but still in the source of "{self._scan.source.collection}", '
                f"and skipped: {count:,}."
            )
        return [file for file in files if file.location not in erased]

    def _labels(self, file: File) -> Labels:
        """As they will be loaded: what the API was told comes first."""
        known = self._known.get(file.location)
        if known is None:
            return file.labels
        told = file.labels.after(msgspec.json.decode(known.labels, type=Labels))
        return msgspec.json.decode(known.given, type=Labels).over(told) if known.given else told

    def _labelled_files(self) -> list[File]:
        workspace, (source, place, excluded) = self._workspace, self._scan
        warnings = self._summary.warnings
        manifest = find_manifest(source, workspace.s3)
        rows = read_rows(manifest, workspace.s3, warnings) if manifest else []
        # Which file a row means depends on all files of the source.
        top = source.url if rows else place
        with workspace.warehouse.reading() as connection:
            self._known = {
                location: known
                for location, known in known_files(
                    connection, source.collection, shown(top)
                ).items()
                if not any(is_within(location, shown(inner)) for inner in excluded)
            }
        found = list(walk(top, workspace.s3, {*excluded, manifest or "", *own_files(workspace)}))
        if not any(file.address for file in found) and any(k.sha256 for k in self._known.values()):
            raise TextspurError(f"{shown(top)} is empty, but has held files. Is it mounted?")
        files = list(self._unfolded(found))
        if not any(is_within(file.location, shown(place)) for file in files) and place != top:
            next(walk(place, workspace.s3), None)  # says so if there is no such place
        lacking = label(source, files, rows, warnings)
        loaded = {location for location, known in self._known.items() if known.sha256}
        return files + [file for file in lacking if file.location not in loaded]

    def _unfolded(self, found: list[File]) -> Iterator[File]:
        members: dict[str, list[str]] = defaultdict(list)
        for location, member in self._known.items():
            if "#" in member.stamp:
                members[member.stamp.partition("#")[0]].append(location)
        for file in found:
            known = self._known.get(file.location)
            inside = {
                location: self._known[location]
                for location in members.get(file.stamp, ())
                if is_within(location, file.location)
            }
            if known and known.stamp == file.stamp and self._needs_no_reading(known):
                yield file
            elif inside and all(
                member.stamp == f"{file.stamp}#{len(inside)}" and self._needs_no_reading(member)
                for member in inside.values()
            ):
                yield from map(self._remembered, inside, inside.values(), strict=True)
            else:
                unfolded = unfold(file, self._workspace.s3, self._workspace.settings.limits)
                if unfolded[0].members:
                    self._archives.add(file.location)
                yield from unfolded

    def _plan(self, file: File, known: Known | None) -> bool:
        """Set the file's work. Returns whether there is any."""
        if known is None or self._request.again:
            file.work = Work.AGAIN if self._request.again else Work.READ
            return True
        is_current = self._is_current(known)
        is_same = file.stamp == known.stamp and (
            bool(file.stamp) or (file.reason, file.detail or None) == (known.reason, known.detail)
        )
        if not (is_same and self._needs_no_reading(known)):
            file.loaded_sha256 = known.sha256 if is_current else None
            return True
        file.sha256 = known.sha256
        file.work = Work.RELABEL if is_current else Work.REDO
        labels = msgspec.json.encode(self._labels(file)).decode()
        return not is_current or (file.path, labels) != (known.path, known.labels)

    def _is_current(self, known: Known) -> bool:
        return known.recipe in self._current_recipes

    def _needs_no_reading(self, known: Known) -> bool:
        return not self._request.again and (bool(known.document_key) or self._is_current(known))

    def _remembered(self, location: str, known: Known) -> File:
        file = known.file(self._scan.source.collection, location, Work.READ)
        file.reason = Reason.SYSTEM_FILE if known.reason == Reason.SYSTEM_FILE else None
        return file

    def _drop_notes(self, gone: dict[str, Known]) -> None:
        notes = [
            known.submission_key
            for location, known in gone.items()
            # A ZIP that was cut off has a row of its own until its members can be listed.
            if known.version == 1 and (not known.stamp or location in self._archives)
        ]
        if notes:
            self._workspace.warehouse.write(partial(drop_notes, submission_keys=notes))
