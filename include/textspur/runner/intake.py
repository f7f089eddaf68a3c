"""A server's few workspaces for uploads. Each has a parser, which serves one thread at a time."""

import copy
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from queue import LifoQueue
from threading import Lock, Thread
from weakref import finalize

from textspur.readers.parser import Parser
from textspur.runner.upload_run import recognise_uploads
from textspur.settings import cores
from textspur.workspace import Workspace

# All but parsing runs in the server's own process, so more would only take its time from pages.
SLOTS = min(cores(), 3) + 1
_log = logging.getLogger(__name__)


class Intake:
    def __init__(self, workspace: Workspace) -> None:
        # Opened now, so that the copies share them.
        _ = workspace.warehouse, workspace.store
        # The last one used comes first: a quiet server starts only one child.
        self._free: LifoQueue[Workspace] = LifoQueue()
        for _slot in range(SLOTS):
            self._free.put(self._with_own_parser(workspace))
        self._for_ocr = self._with_own_parser(workspace)
        # One thread reads scans, and one more may wait to look for those that came meanwhile.
        self._reading, self._waiting = Lock(), Lock()

    def _with_own_parser(self, workspace: Workspace) -> Workspace:
        own = copy.copy(workspace)
        own.parser = Parser(workspace.settings.limits)
        finalize(self, own.parser.close)
        return own

    @contextmanager
    def workspace(self) -> Iterator[Workspace]:
        own = self._free.get()
        try:
            yield own
        finally:
            self._free.put(own)

    def read_scans(self) -> None:
        """Returns at once, since OCR takes longer than a browser waits."""
        if self._waiting.acquire(blocking=False):
            Thread(target=self._read_scans, name="ocr", daemon=True).start()

    def _read_scans(self) -> None:
        with self._reading, self._for_ocr.parser:
            self._waiting.release()
            try:
                recognise_uploads(self._for_ocr)
            except Exception as error:
                _log.error("OCR stopped with %s. The next run goes on.", type(error).__name__)
