"""A day's uploads count as one run, in which each request is a batch."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import Connection

from textspur.keys import key_of_hash
from textspur.outcome import TextspurError
from textspur.runner.worker import process
from textspur.screening.asking import catch_up
from textspur.sources.file import File, Work
from textspur.stages.artifacts import Batch, files_table
from textspur.stages.erased import clear_batch
from textspur.stages.recipes import Recipes
from textspur.warehouse.runs import run_key
from textspur.warehouse.schema import etl_run
from textspur.warehouse.sources import files_with_recipe
from textspur.warehouse.writes import now, upsert
from textspur.workspace import Workspace


@contextmanager
def upload_batch(workspace: Workspace) -> Iterator[Batch]:
    batch = Batch(str(workspace.warehouse.write(_record_run)), secrets.randbits(62), 0)
    try:
        yield batch
    finally:
        clear_batch(workspace, batch)


def process_files(workspace: Workspace, batch: Batch, files: list[File]) -> str:
    """Returns why it failed, or ""."""
    workspace.store.write_table(batch.work_key, files_table(files))
    return process(workspace, batch)


def recognise_uploads(workspace: Workspace) -> None:
    """Read and screen today's uploads that wait for OCR. The next run takes what is left."""
    recipe, run = Recipes(workspace.settings).waiting, run_key(_run_name())
    with workspace.warehouse.reading() as connection:
        files = list(files_with_recipe(connection, recipe, Work.RECOGNISE, run))
    for file in sorted(files, key=lambda file: file.pages):
        with upload_batch(workspace) as batch:
            if error := process_files(workspace, batch, [file]):
                raise TextspurError(error)
        catch_up(workspace, [key_of_hash(str(file.sha256))])


def _run_name() -> str:
    return f"uploads {now():%Y-%m-%d}"


def _record_run(connection: Connection) -> int:
    name, moment = _run_name(), now()
    times = {"started": moment.replace(hour=0, minute=0, second=0), "finished": moment}
    upsert(
        connection, etl_run, [{"run_key": run_key(name), "name": name, "succeeded": True, **times}]
    )
    return run_key(name)
