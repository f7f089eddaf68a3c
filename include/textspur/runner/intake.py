"""A server's few workspaces for uploads. Each has a parser, which serves one thread at a time."""

import copy
import os
from collections.abc import Iterator
from contextlib import contextmanager
from queue import LifoQueue
from weakref import finalize

from textspur.readers.parser import Parser
from textspur.workspace import Workspace

# All but parsing runs in the server's own process, so more would only take its time from pages.
SLOTS = min(os.cpu_count() or 1, 3) + 1


class Intake:
    def __init__(self, workspace: Workspace) -> None:
        # Opened now, so that the copies share them.
        _ = workspace.warehouse, workspace.store
        # The last one used comes first: a quiet server starts only one child.
        self._free: LifoQueue[Workspace] = LifoQueue()
        for _slot in range(SLOTS):
            own = copy.copy(workspace)
            own.parser = Parser(workspace.settings.limits)
            finalize(self, own.parser.close)
            self._free.put(own)

    @contextmanager
    def workspace(self) -> Iterator[Workspace]:
        own = self._free.get()
        try:
            yield own
        finally:
            self._free.put(own)
