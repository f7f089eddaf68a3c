"""Compare a source with the warehouse. No unchanged file is opened."""

from collections.abc import Iterable, Iterator
from functools import partial
from glob import escape
from itertools import chain
from pathlib import Path

import msgspec

from textspur.labels import Labels
from textspur.outcome import Reason, TextspurError
from textspur.settings import home, settings_path
from textspur.sources.fetch import unfold
from textspur.sources.file import File, Work, is_within, shown
from textspur.sources.labelling import Labeller, find_manifest, read_rows
from textspur.sources.walk import walk
from textspur.stages.counts import Counts, Summary
from textspur.stages.erased import erased_among
from textspur.stages.inventory import Inventory
from textspur.stages.packed import Packed
from textspur.stages.recipes import Recipes
from textspur.stages.recognise import ocr_language
from textspur.stages.scope import Request, Scan
from textspur.warehouse.sources import Known, drop_notes
from textspur.workspace import Workspace

# A file of the source, and its latest version in the warehouse.
_Pair = tuple[File, Known | None]


def own_files(workspace: Workspace) -> list[str]:
    """They may lie within a source, but are no part of it."""
    database = Path(workspace.warehouse.name)
    beside = map(str, database.parent.glob(f"{escape(database.name)}*"))
    return [str(home()), str(settings_path()), workspace.setup.storage, *beside]


class Comparison:
    """Making one lists the source, and raises if that fails. Only `drop_old_notes` writes."""

    def __init__(
        self, workspace: Workspace, request: Request, scan: Scan, summary: Summary
    ) -> None:
        source, place, excluded = scan
        self._workspace, self._request, self._summary = workspace, request, summary
        self._collection, self._place = source.collection, shown(place)
        language = ocr_language(workspace, source.collection)
        self._current_recipes = Recipes(workspace.settings).current(language)
        self._archives: set[str] = set()
        self._old_notes: list[int] = []

        manifest = find_manifest(source, workspace.s3)
        rows = read_rows(manifest, workspace.s3, summary.warnings) if manifest else []
        # Which file a row means depends on all files of the source.
        top = source.url if rows else place
        self._inventory = Inventory(workspace.warehouse, source.collection, top, excluded)
        found = walk(top, workspace.s3, {*excluded, manifest or "", *own_files(workspace)})
        self._found = Packed(self._unfolded(found, top), list[_Pair])
        if place != top and not any(is_within(f.location, self._place) for f, _ in self._found):
            next(walk(place, workspace.s3), None)  # says so if there is no such place
        locations = (file.location for file, _ in self._found)
        self._labeller = Labeller(source, locations, rows, summary.warnings)

    def work(self) -> Iterator[File]:
        """The files that need work. The others are counted in the summary."""
        semester, skipped = self._request.semester, 0
        for page in self._pages():
            pairs = [p for p in page if semester is None or semester == _labels(*p).semester]
            new = [file for file, known in pairs if known is None]
            erased = {f.location: f for f in erased_among(self._workspace, new)} if new else {}
            skipped += sum(file.reason is not Reason.NO_FILE for file in erased.values())
            for file, known in pairs:
                if file.location in erased:
                    continue
                if self._plan(file, known):
                    yield file
                else:
                    self._summary.count(file, is_news=False)
        if skipped:
            self._summary.add(Counts(found=skipped, skipped=skipped))
            self._summary.warnings.append(
                f'Erased, but still in the source of "{self._collection}", '
                f"and skipped: {skipped:,}."
            )
        yield from self._work_on_the_gone()

    def gone(self) -> Iterator[tuple[str, Known]]:
        """After `work`: what is on record, but no longer in the source."""
        return self._inventory.unseen()

    def drop_old_notes(self) -> None:
        """After `work`."""
        if self._old_notes:
            self._workspace.warehouse.write(partial(drop_notes, submission_keys=self._old_notes))

    def files(self) -> Iterator[File]:
        """All files at the place, each with its work, be it only to take new labels."""
        for file, known in chain.from_iterable(self._pages()):
            self._plan(file, known)
            yield file

    def _pages(self) -> Iterator[list[_Pair]]:
        """The files at the place with their labels, and last the manifest's rows that have none."""
        lacking = self._inventory.pair(self._labeller.lacking)
        rows = [(file, known) for file, known in lacking if not (known and known.sha256)]
        for page in chain(self._found.pages(), [rows]):
            for file, known in page:
                if page is not rows:
                    self._labeller.label(file)
                if known:
                    self._inventory.tick_off(known)
            yield [pair for pair in page if is_within(pair[0].location, self._place)]

    def _work_on_the_gone(self) -> Iterator[File]:
        """A file that has vanished from the share still follows a change of settings."""
        for location, known in self.gone():
            # A ZIP that was cut off has a row of its own until its members can be listed.
            if known.version == 1 and (not known.stamp or location in self._archives):
                self._old_notes.append(known.submission_key)
            is_due = known.document_key and not self._is_current(known)
            if is_due and is_within(location, self._place):
                file = known.file(self._collection, location, Work.REDO)
                if self._request.semester in (None, file.labels.semester):
                    yield file

    def _unfolded(self, found: Iterator[File], top: str) -> Iterator[_Pair]:
        is_empty = True
        for file, known in self._inventory.pair(found):
            is_empty &= not file.address
            if known and known.stamp == file.stamp and self._needs_no_reading(known):
                yield file, known
            else:
                yield from self._opened(file, known)
        if is_empty and self._inventory.has_contents:
            raise TextspurError(f"{shown(top)} is empty, but has held files. Is it mounted?")

    def _opened(self, file: File, known: Known | None) -> Iterable[_Pair]:
        """A ZIP's members, or else the file itself. A ZIP that is loaded whole stays shut."""
        inside = self._inventory.members_of(file)
        if inside and all(
            member.stamp == f"{file.stamp}#{len(inside)}" and self._needs_no_reading(member)
            for member in inside.values()
        ):
            return [(self._remembered(at, member), member) for at, member in inside.items()]
        unfolded = unfold(file, self._workspace.s3, self._workspace.settings.limits)
        if not unfolded[0].members:
            return [(file, known)]
        self._archives.add(file.location)
        return self._inventory.pair(unfolded)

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
        return not is_current or file.path != known.path or _has_new_labels(file, known)

    def _is_current(self, known: Known) -> bool:
        return known.recipe in self._current_recipes

    def _needs_no_reading(self, known: Known) -> bool:
        return not self._request.again and (bool(known.document_key) or self._is_current(known))

    def _remembered(self, location: str, known: Known) -> File:
        file = known.file(self._collection, location, Work.READ)
        file.reason = Reason.SYSTEM_FILE if known.reason == Reason.SYSTEM_FILE else None
        return file


def _labels(file: File, known: Known | None) -> Labels:
    """As they will be loaded: what the API was told comes first."""
    if known is None:
        return file.labels
    told = file.labels.after(msgspec.json.decode(known.labels, type=Labels))
    return msgspec.json.decode(known.given, type=Labels).over(told) if known.given else told


def _has_new_labels(file: File, known: Known) -> bool:
    recorded = known.labels.encode()
    if not known.given and msgspec.json.encode(file.labels) == recorded:
        return False
    return msgspec.json.encode(_labels(file, known)) != recorded
