"""Keep what was erased out of a run, also out of one that began before the erasure."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from posixpath import dirname
from typing import get_args

import msgspec
from sqlalchemy import Connection, select

from textspur.deep.stored import vectors_folder
from textspur.dossiers.trail import Step, clear_trail, holds_erased_article, read_trail
from textspur.keys import key_of_hash
from textspur.outcome import TextspurError
from textspur.sources.file import File, is_upload
from textspur.sources.presence import Presence
from textspur.stages.artifacts import Batch, Stage, files_of, run_prefix
from textspur.storage.contents import extraction_key, original_key
from textspur.storage.scans import scans_key
from textspur.storage.store import Store
from textspur.warehouse import tombstones
from textspur.warehouse.schema import fact_submission
from textspur.warehouse.sources import drop_notes
from textspur.warehouse.submissions import location_key
from textspur.warehouse.writes import in_groups
from textspur.workspace import Workspace

_submission = fact_submission.c


def erased_among(workspace: Workspace, files: list[File]) -> list[File]:
    """A submission that is still on record is never among them, even after a move."""
    has_gone = Presence(workspace.s3, workspace.settings.limits).has_gone

    def is_on_record(file: File) -> bool:
        live = select(*_submission["location", "path"]).where(
            _submission.is_current, _submission.sha256.is_not(None)
        )
        if connection.execute(live.filter_by(location_key=_place(file))).first():
            return True
        if not file.sha256 or is_upload(file.location):
            return False
        twins = connection.execute(live.filter_by(document_key=key_of_hash(file.sha256))).all()
        return any(not is_upload(at) and has_gone(at, path, file) for at, path in twins)

    with workspace.warehouse.reading() as connection:
        found = tombstones.buried(connection, files, workspace.settings.semesters)
        return [file for file in found if not is_on_record(file)]


def discard(workspace: Workspace, erased: list[File], kept: Collection[str | None]) -> None:
    """Take back what the stages have stored of these files, but for the `kept` contents."""
    drop_contents(workspace, {f.sha256 for f in erased if f.sha256 and f.sha256 not in kept})

    def write(connection: Connection) -> None:
        tombstones.remember(
            connection, (f for f in erased if f.stamp and not is_upload(f.location))
        )
        for places in in_groups(map(_place, erased)):
            notes = select(_submission.submission_key).where(
                _submission.location_key.in_(places), _submission.sha256.is_(None)
            )
            drop_notes(connection, connection.scalars(notes).all())
        tombstones.drop_orphans(connection)

    workspace.warehouse.write(write)


def drop_contents(workspace: Workspace, hashes: Iterable[str]) -> None:
    """Remove the originals and extractions that no submission has."""
    store = workspace.store
    for group in in_groups(hashes, 100):

        def write(connection: Connection, group: Collection[str] = group) -> None:
            # Under the lock, so that no loader takes up one of them meanwhile.
            tombstones.count_erasure(connection)
            for sha256 in unheld(connection, group):
                # First, since `write_scans` tells by it whether it has come too late.
                store.remove(original_key(sha256))
                store.remove(dirname(extraction_key(sha256, "")))
                store.remove(scans_key(sha256))
                store.remove(vectors_folder(sha256))

        workspace.warehouse.write(write)


def unheld(connection: Connection, hashes: Collection[str]) -> set[str]:
    rest = set(hashes)
    # Nearly all are found by their key, which has an index.
    for column, value in (_submission.document_key, key_of_hash), (_submission.sha256, str):
        for group in in_groups(map(value, rest)):
            rest -= set(connection.scalars(select(_submission.sha256).where(column.in_(group))))
    return rest


def drop_erased_artifacts(workspace: Workspace) -> None:
    """Remove each batch that holds an erased file. The next run loads its other files."""
    store = workspace.store
    store.sweep()
    for run in store.children("runs"):
        for batch in _batches(store, run):
            names = store.children(batch.prefix)
            files = _listed_files(store, batch, names)
            noted = _unloaded(workspace, batch) - {file.sha256 for file in files}
            erased = erased_among(workspace, files + _noted_files(store, batch, noted))
            erased += _erased_articles(workspace, files)
            # They may have been extracted and never loaded, so that nothing else leads to them.
            drop_contents(workspace, {file.sha256 for file in erased if file.sha256})
            # A stage that was at work may have written to a batch that was removed.
            is_remnant = any(map(_is_stage, names)) and not store.exists(batch.work_key)
            trail = _trail(store, batch)
            with workspace.warehouse.reading() as connection:
                has_erased_pages = holds_erased_article(connection, trail)
            if erased or is_remnant or has_erased_pages:
                clear_batch(workspace, batch)
            else:
                clear_trail(workspace, trail, only_erased=True)


def _erased_articles(workspace: Workspace, files: list[File]) -> list[File]:
    """By content alone: another page may have taken an erased one's name."""
    with workspace.warehouse.reading() as connection:
        gone = unheld(connection, {file.sha256 for file in files if file.clipping and file.sha256})
        contents = [File(location="", sha256=sha256) for sha256 in gone]
        return tombstones.buried(connection, contents, workspace.settings.semesters)


def clear_run(workspace: Workspace, run: str) -> None:
    """Remove a run's artifacts, and the contents that it has stored but not loaded."""
    for batch in _batches(workspace.store, run):
        clear_batch(workspace, batch)
    workspace.store.remove(run_prefix(run))


def clear_batch(workspace: Workspace, batch: Batch) -> None:
    trail = _trail(workspace.store, batch)
    drop_contents(workspace, _unloaded(workspace, batch, trail))
    clear_trail(workspace, trail)
    workspace.store.remove(batch.prefix)


def trail_prefix(batch: Batch) -> str:
    return f"{batch.prefix}/trail"


def _trail(store: Store, batch: Batch) -> list[Step]:
    return read_trail(store, trail_prefix(batch))


def noted_contents(store: Store) -> set[str]:
    """What the runs that have not been cleared away have stored."""
    batches = (batch for run in store.children("runs") for batch in _batches(store, run))
    return {sha256 for batch in batches for sha256 in _noted(store, batch, _trail(store, batch))}


def _batches(store: Store, run: str) -> list[Batch]:
    names = store.children(run_prefix(run))
    return [Batch(run, int(name), 0) for name in names if name.isdigit()]


def _noted(store: Store, batch: Batch, trail: Iterable[Step]) -> set[str]:
    return {*store.children(batch.notes_prefix), *(one.sha256 for one in trail if one.sha256)}


def _unloaded(workspace: Workspace, batch: Batch, trail: Iterable[Step] = ()) -> set[str]:
    noted = _noted(workspace.store, batch, trail)
    with workspace.warehouse.reading() as connection:
        return unheld(connection, noted)


def _noted_files(store: Store, batch: Batch, hashes: Iterable[str]) -> list[File]:
    files = []
    for sha256 in hashes:
        with suppress(FileNotFoundError, msgspec.DecodeError):
            note = store.read(f"{batch.notes_prefix}/{sha256}")
            files.append(msgspec.json.decode(note, type=File))
    return files


def _listed_files(store: Store, batch: Batch, stages: list[str]) -> list[File]:
    """Discover's list, and extract's, which have the hashes."""
    keys = [
        f"{batch.prefix}/{stage}/{name}"
        for stage in stages
        if stage.startswith("extract-")
        for name in store.children(f"{batch.prefix}/{stage}")
        if name.startswith("files-")
    ]
    files: list[File] = []
    for key in (batch.work_key, *keys):
        with suppress(TextspurError):
            files += files_of(store.read_table(key))
    return files


def _is_stage(name: str) -> bool:
    return name.partition("-")[0] in get_args(Stage)


def _place(file: File) -> int:
    return location_key(file.collection, file.location)
