"""How a run without Airflow gets over a passing fault, and clears up after one that has not."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from sqlalchemy import select

from textspur.keys import digest
from textspur.outcome import TextspurError
from textspur.settings import home
from textspur.stages.erased import clear_run
from textspur.storage.claims import abandoned, claimed
from textspur.storage.filesystems import plain_s3_errors
from textspur.warehouse.runs import run_key
from textspur.workspace import Workspace

ATTEMPTS = 3
# Enough for a server to start again.
_PATIENCE_SECONDS = 180
_log = logging.getLogger(__name__)


def patiently[T](workspace: Workspace, step: Callable[[], T]) -> T:
    step = plain_s3_errors()(step)
    for _ in range(ATTEMPTS - 1):
        try:
            return step()
        except TextspurError, OSError:
            await_servers(workspace)
    return step()


def await_servers(workspace: Workspace) -> None:
    """Raises if the warehouse or the storage stays away."""
    if not (fault := _fault(workspace)):
        return
    _log.warning("%s Waiting for up to %d s.", fault, _PATIENCE_SECONDS)
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while fault := _fault(workspace):
        if time.monotonic() > deadline:
            raise TextspurError(f"{fault} The next run does what is left.")
        time.sleep(1)


@contextmanager
def own_run(workspace: Workspace, name: str) -> Iterator[None]:
    """Nobody can resume such a run once its process has ended, so the next one clears it away."""
    if fault := _fault(workspace):
        raise TextspurError(fault)
    folder = home() / "running" / digest(workspace.setup.warehouse, workspace.setup.storage)
    # It stays even after a success: a server that was restarted may have kept some artifacts.
    with claimed(folder / str(run_key(name))):
        yield
        # Only now, since this run has had a use for what those had parsed.
        with suppress(TextspurError, OSError):
            for ended in abandoned(folder):
                clear_run(workspace, ended.name)


def _fault(workspace: Workspace) -> str:
    try:
        with workspace.warehouse.reading() as connection:
            connection.execute(select(1))
        workspace.store.children("runs")
    except (TextspurError, OSError) as error:
        return f"{str(error).rstrip('.')}."
    return ""
