"""Restore a backup: the objects first, and then all rows in one transaction."""

import shutil
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from sqlalchemy import Connection, delete, select

from textspur.backup.erasures import erased_contents, repeat_erasures
from textspur.backup.folder import Backup
from textspur.backup.objects import Objects
from textspur.backup.rows import all_rows, tables
from textspur.erasure.leftovers import clear_leftovers, unfinished
from textspur.outcome import TextspurError
from textspur.search.position import changes_since
from textspur.settings import settings_path
from textspur.stages.erased import drop_contents
from textspur.warehouse import changes
from textspur.warehouse.accounts_schema import app_account
from textspur.warehouse.writes import insert_columns
from textspur.workspace import Workspace


def restore_backup(folder: Path, erasures_from: Path | None) -> list[str]:
    """Returns what there is to tell."""
    backup = Backup(folder)
    with ExitStack() as stack:
        saved = stack.enter_context(backup.reading())
        later = stack.enter_context(Backup(erasures_from).reading()) if erasures_from else None
        if later and (reached := backup.position()) and changes_since(later, reached) is None:
            raise TextspurError(f"{erasures_from} is no later backup of the same warehouse.")
        notes = _restore_settings(backup)
        workspace = stack.enter_context(Workspace())
        with workspace.warehouse.reading() as connection:
            _require_empty(connection)
        objects = Objects(workspace.store.url, workspace.s3).restore(backup.storage)
        erased = workspace.warehouse.write(partial(_fill, workspace, saved, later))
        _clear_erased(workspace, backup)
    if erased:
        notes.append(f"Left out {erased:,} submissions that were erased since.")
    return [f"Restored the warehouse and {objects:,} objects.", *notes]


def _restore_settings(backup: Backup) -> list[str]:
    path = settings_path()
    if backup.settings.exists() and not path.exists():
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        shutil.copyfile(backup.settings, path)
    if backup.settings.exists() and backup.settings.read_bytes() != path.read_bytes():
        return [f"{path} stays as it is. It differs from {backup.settings}."]
    return []


def _require_empty(connection: Connection) -> None:
    if changes.latest(connection) or connection.execute(select(app_account).limit(1)).first():
        raise TextspurError("The warehouse is not empty. Restore into a new one.")


def _fill(
    workspace: Workspace, saved: Connection, later: Connection | None, connection: Connection
) -> int:
    changes.lock(connection)
    _require_empty(connection)
    # A run that found nothing has left its record.
    for table in reversed(tables(connection)):
        connection.execute(delete(table))
    for table, columns in all_rows(saved):
        insert_columns(connection, table, columns)
    months = workspace.settings.semesters
    return repeat_erasures(connection, workspace.store, later, months) if later else 0


def _clear_erased(workspace: Workspace, backup: Backup) -> None:
    # A run that went on during the backup has stored originals to which no row leads.
    hashes = [path.name for path in Path(backup.storage).glob("originals/*/*")]
    with workspace.warehouse.reading() as connection:
        erased = erased_contents(connection, hashes, workspace.settings.semesters)
        is_unfinished = unfinished(connection)
    drop_contents(workspace, erased)
    if is_unfinished:
        clear_leftovers(workspace)
