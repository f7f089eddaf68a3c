"""The way in: an index that is kept current, for one command or for the life of a server."""

import logging
import threading
from contextlib import suppress
from typing import NamedTuple

import tantivy

from textspur.outcome import TextspurError
from textspur.search.index import Index, State
from textspur.search.position import changed
from textspur.search.results import Access
from textspur.search.schema import SCHEMA
from textspur.search.view import View
from textspur.search.vocabulary import Vocabulary
from textspur.workspace import Workspace

_PAUSE_SECONDS = 15
_log = logging.getLogger(__name__)


class _Opened(NamedTuple):
    state: State
    vocabulary: Vocabulary


class Engine:
    """Threads may share one, and processes may share its folder."""

    def __init__(self, workspace: Workspace) -> None:
        self.index = Index(workspace)
        self._opened: _Opened | None = None
        self._lock = threading.Lock()
        self._worker: threading.Thread | None = None
        self._progress = threading.Condition()
        self._asked = self._done = 0

    def view(self, access: Access, patience: float | None = None) -> View:
        """The archive as it is now, and as far as `access` reaches.

        With `patience`, the index catches up in the background. If that takes more seconds, the
        view lacks what has changed, and says so. It never shows what is out of date.
        """
        opened, lag = self._look()
        if opened and lag == 0:
            if opened.state.needs_purge:
                self._catch_up(patience and 0)
            return View(opened.vocabulary, access)
        has_caught_up = self._catch_up(patience)
        opened, lag = self._look()
        if not opened or lag is None:
            empty = Vocabulary(tantivy.Index(SCHEMA).searcher())
            return View(empty, access, is_behind=True)
        with self.index.workspace.warehouse.reading() as connection:
            outdated, _ = changed(connection, opened.state.position)
        return View(opened.vocabulary, access, outdated, is_behind=bool(lag) and not has_caught_up)

    def follow(self, stop: threading.Event) -> None:
        """Keep catching up, so that a query seldom has to wait and an erasure does not linger."""
        while not stop.is_set():
            self._catch_up(_PAUSE_SECONDS)
            self._reopen()
            stop.wait(_PAUSE_SECONDS)

    def _look(self) -> tuple[_Opened | None, int | None]:
        opened = self._reopen()
        return opened, self.index.lag(opened.state if opened else None)

    def _reopen(self) -> _Opened | None:
        with self._lock:
            state = self.index.state()
            if not (self._opened and self._opened.state == state):
                self._opened = None
                if state:
                    with suppress(ValueError):  # damaged, or being rebuilt
                        self._opened = _Opened(state, Vocabulary(self.index.open(state).searcher()))
            return self._opened

    def _catch_up(self, patience: float | None) -> bool:
        if patience is None:
            self.index.catch_up()
            return True
        with self._progress:
            ticket = self._asked = self._asked + 1
            if not self._worker:
                # A commit is complete or absent, so the server need not wait for it at its exit.
                self._worker = threading.Thread(target=self._work, name="search", daemon=True)
                self._worker.start()
            self._progress.wait_for(lambda: self._done >= ticket or not self._worker, patience)
            return self._done >= ticket

    def _work(self) -> None:
        """One round serves all who asked before it began."""
        while self._worker is threading.current_thread():
            served = self._asked
            try:
                self.index.catch_up()
            except Exception as error:
                # Only our own messages are sure not to quote a student's text.
                cause = error if isinstance(error, TextspurError) else type(error).__name__
                _log.error("The search index could not catch up: %s", cause)
                served = 0
            with self._progress:
                self._done = max(self._done, served)
                if served in (0, self._asked):
                    self._worker = None
                self._progress.notify_all()
