"""Worker processes that take one job after another. A job that fails is tried again."""

from collections import Counter, deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from typing import Self, cast

import msgspec

from textspur.processes import Child
from textspur.runner.recovery import ATTEMPTS, await_servers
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
        waiting, failures = deque(jobs), Counter[int]()
        is_alone = len(jobs) == 1 and not self._idle  # not worth the start of a process
        while waiting or self._busy:
            job, error = self._do(waiting.pop()) if is_alone else self._next_result(waiting)
            if error:
                failures[id(job)] += 1
                await_servers(self._workspace)
            if error and failures[id(job)] < ATTEMPTS:
                waiting.append(job)
            else:
                yield job, error

    def _do(self, job: Job) -> tuple[Job, str]:
        from textspur.runner.worker import process

        return job, process(self._workspace, job)

    def _next_result(self, waiting: deque[Job]) -> tuple[Job, str]:
        while waiting and len(self._busy) < self._size:
            self._assign(waiting.popleft())
        return self._collect()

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
        except EOFError, OSError:
            child.kill()
            return job, f"A worker ended with code {child.process.returncode}."
        self._idle.append(child)
        return job, error
