"""Take a backup while runs go on.

An object is stored before a row refers to it. So the rows are fixed first, and the objects copied
afterwards are all that they need. The backup before stays usable until this one is complete.
"""

import os
import re
import shutil
from contextlib import suppress
from functools import partial
from pathlib import Path

import msgspec
from filelock import FileLock
from sqlalchemy import Connection, select
from sqlalchemy.exc import DBAPIError

from textspur.backup.erasures import repeat_erasures
from textspur.backup.folder import Backup
from textspur.backup.objects import Objects
from textspur.backup.rows import all_rows
from textspur.dossiers.objects import file_key, page_prefix, tei_key
from textspur.outcome import TextspurError
from textspur.screening.indexing import INDEX
from textspur.search import position
from textspur.settings import home, settings_path, sqlite_url
from textspur.storage.contents import original_key
from textspur.storage.store import Store
from textspur.warehouse.clippings_schema import fact_page
from textspur.warehouse.database import Warehouse
from textspur.warehouse.reports import app_report, report_object
from textspur.warehouse.schema import fact_submission
from textspur.warehouse.writes import insert_columns
from textspur.workspace import Workspace

_SEGMENTS, _PASSING = "fingerprints", ("runs", "unfinished")


def save(workspace: Workspace, folder: Path) -> tuple[int, int]:
    """Returns the number of rows, and of objects that the folder did not have yet."""
    backup = _claim(workspace, folder)
    scratch = backup.scratch
    with FileLock(folder / "backup.lock"):
        with suppress(FileNotFoundError):
            shutil.rmtree(scratch)
        copy = Warehouse(sqlite_url(scratch / backup.warehouse.name))
        try:
            reached, rows, objects, keys = _copy(workspace, backup, copy)
            with copy.reading() as connection:
                unwanted = _unwanted(backup, keys, connection)
                lacking = _lacking(backup, connection)
        except DBAPIError as error:
            raise TextspurError(f"The backup is incomplete: {error.orig}.") from None
        finally:
            copy.engine.dispose()
        (scratch / backup.record.name).write_bytes(msgspec.json.encode(reached))
        if settings_path().exists():
            shutil.copyfile(settings_path(), scratch / backup.settings.name)
        os.sync()
        for target in (backup.warehouse, backup.settings, backup.record):
            if (scratch / target.name).exists():
                (scratch / target.name).replace(target)
        shutil.rmtree(scratch)
        for key in unwanted:
            _remove(Path(backup.storage, key))
    if lacking:
        raise TextspurError(
            f"The backup was taken, but lacks the originals of {lacking:,} documents. "
            "Run `textspur verify --repair`, and back up again."
        )
    return rows, objects


def _claim(workspace: Workspace, folder: Path) -> Backup:
    backup = Backup(folder)
    if home().is_relative_to(folder) or folder.is_relative_to(workspace.setup.storage):
        raise TextspurError(f"{folder} is in use by Textspur. Back up to another folder.")
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not backup.record.exists() and any(folder.iterdir()):
        raise TextspurError(f"{folder} is neither empty nor a backup.")
    backup.record.touch()
    return backup


def _copy(
    workspace: Workspace, backup: Backup, copy: Warehouse
) -> tuple[position.Position, int, int, set[str]]:
    warehouse, store = workspace.warehouse, Store(backup.storage, {})
    source, rows = Objects(workspace.store.url, workspace.s3), 0
    with warehouse.reading() as snapshot:
        if warehouse.engine.name != "sqlite":
            snapshot.execution_options(isolation_level="REPEATABLE READ")
        # A merge would remove segments that the snapshot lists.
        with warehouse.exclusively(INDEX):
            reached = position.latest(snapshot)
            _require_same_history(backup, snapshot)
            keys, objects = source.save(_SEGMENTS, backup.storage, backup.scratch)
        for table, columns in all_rows(snapshot):
            copy.write(partial(insert_columns, table=table, columns=columns))
            rows += len(next(iter(columns.values())))
    for prefix in set(workspace.store.children("")) - {_SEGMENTS, *_PASSING}:
        found, fetched = source.save(prefix, backup.storage, backup.scratch)
        keys, objects = keys | found, objects + fetched
    # What was erased meanwhile has lost its objects, and must not come back without them.
    with warehouse.reading() as later:
        months = workspace.settings.semesters
        copy.write(partial(repeat_erasures, store=store, later=later, months=months))
    return reached, rows, objects, keys


def _require_same_history(backup: Backup, connection: Connection) -> None:
    """After a loss, the nightly backup must not replace the good copy with an empty one."""
    if (before := backup.position()) and position.changes_since(connection, before) is None:
        raise TextspurError(
            f"{backup.folder} holds another warehouse, or a later state of this one. "
            "Restore it, or back up to a new folder."
        )


def _unwanted(backup: Backup, keys: set[str], connection: Connection) -> list[str]:
    """What has left the storage, but nothing on record that it has merely lost."""
    held = set(connection.scalars(select(fact_submission.c.sha256)))
    held.update(map(report_object, connection.scalars(select(app_report.c.report_key))))
    pages = select(*fact_page.c["submission_key", "frame", "sha256", "colour_sha256"])
    for article, frame, *files in connection.execute(pages):
        held.add(tei_key(article))
        for sha256 in filter(None, files):
            held.update((file_key(sha256), page_prefix(sha256, frame)))
    gone = Objects(backup.storage, {}).stamps().keys() - keys
    return [key for key in gone if held.isdisjoint(_names(key))]


def _names(key: str) -> list[str]:
    """What a row may know an object by: its key, a folder of it, or its content's hash."""
    return [key, *map(str, Path(key).parents), *re.findall("[0-9a-f]{64}", key)]


def _lacking(backup: Backup, connection: Connection) -> int:
    submission = fact_submission.c
    loaded = select(submission.sha256).where(submission.document_key.is_not(None)).distinct()
    paths = (Path(backup.storage, original_key(sha256)) for sha256 in connection.scalars(loaded))
    return sum(not path.exists() for path in paths)


def _remove(path: Path) -> None:
    path.unlink()
    with suppress(OSError):
        path.parent.rmdir()
