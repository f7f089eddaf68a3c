"""Worker processes that take one job after another. One that dies costs its job."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from typing import Self, cast

import msgspec

from textspur.processes import Child
from textspur.stages.artifacts import Batch
from textspur.stages.screen import Lot
from textspur.workspace import Workspace

Job = Batch | Lot


class Pool:
    def __init__(self, workspace: Workspace, size: int) -> None:
        self._workspace, self._size = workspace, size
        self._idle: list[Child] = []
        self._busy: dict[Connection, tuple[Child, Job]] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for child, _job in self._busy.values():
            child.kill()
        for child in self._idle:
            child.close()

    def run(self, jobs: Sequence[Job]) -> Iterator[tuple[Job, str]]:
        """Yield each job when it has ended, with why it failed, or ""."""
        if len(jobs) == 1 and not self._idle:  # not worth the start of a process
            from textspur.runner.worker import process

            yield from ((job, process(self._workspace, job)) for job in jobs)
            return
        waiting = list(reversed(jobs))
        while waiting or self._busy:
            while waiting and len(self._busy) < self._size:
                self._assign(waiting.pop())
            yield self._collect()

    def _assign(self, job: Job) -> None:
        setup = self._workspace.setup
        child = self._idle.pop() if self._idle else Child("textspur.runner.worker", setup)
        self._busy[child.connection] = child, job
        with suppress(ConnectionError):  # it shows when the answer is collected
            child.connection.send_bytes(msgspec.json.encode(job))

    def _collect(self) -> tuple[Job, str]:
        connection = cast(Connection, wait(list(self._busy))[0])
        child, job = self._busy.pop(connection)
        try:
            error = connection.recv_bytes().decode()
        except (EOFError, ConnectionError):
            child.kill()
            return job, f"A worker ended with code {child.process.returncode}."
        self._idle.append(child)
        return job, error
