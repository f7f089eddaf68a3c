"""One run: discover, all batches, summary."""

import os
from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from multiprocessing.connection import Connection, wait
from typing import cast
from uuid import uuid4

import msgspec

from textspur.processes import Child
from textspur.stages.artifacts import Batch
from textspur.stages.counts import Summary
from textspur.stages.discover import Batching, discover
from textspur.stages.scope import Request
from textspur.stages.summary import summarise
from textspur.workspace import Workspace

# About a thousand pages: large enough for work on columns, small enough to keep all cores busy.
_BATCH_BYTES = 24 << 20
# Less work than this does not pay for the start of another worker.
_WORKER_BYTES = 4 << 20
_MOST_BATCHES = 99_999


def ingest(
    workspace: Workspace,
    request: Request,
    workers: int | None = None,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Summary:
    """`progress` is told how many files are done, of how many."""
    workers = workers or _cores()
    name = f"ingest {datetime.now(UTC):%Y-%m-%dT%H:%M:%S} {uuid4().hex[:8]}"
    batching = Batching(_BATCH_BYTES, _WORKER_BYTES, workers, _MOST_BATCHES)
    batches = discover(workspace, name, request, batching).batches
    done, total, errors = 0, sum(batch.files for batch in batches), []
    progress(done, total)
    for batch, error_text in _process(workspace, batches, min(workers, len(batches))):
        done += batch.files
        progress(done, total)
        errors += [error_text] if error_text else []
    return summarise(workspace, name, errors)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _process(
    workspace: Workspace, batches: list[Batch], workers: int
) -> Iterator[tuple[Batch, str]]:
    if workers > 1:
        yield from _in_children(workspace, batches[::-1], workers)
    elif batches:
        from textspur.runner.worker import process

        yield from ((batch, process(workspace, batch)) for batch in batches)


def _in_children(
    workspace: Workspace, waiting: list[Batch], workers: int
) -> Iterator[tuple[Batch, str]]:
    busy: dict[Connection, tuple[Child, Batch]] = {}

    def assign(child: Child | None = None) -> None:
        child = child or Child("textspur.runner.worker", workspace.setup)
        busy[child.connection] = child, waiting.pop()
        child.connection.send_bytes(msgspec.json.encode(busy[child.connection][1]))

    try:
        for _ in range(workers):
            assign()
        while busy:
            connection = cast(Connection, wait(list(busy))[0])
            child, batch = busy.pop(connection)
            try:
                error, survivor = connection.recv_bytes().decode(), child
            except (EOFError, ConnectionError):
                child.kill()
                error, survivor = f"A worker ended with code {child.process.returncode}.", None
            if waiting:
                assign(survivor)
            else:
                child.close()
            yield batch, error
    finally:
        for child, _ in busy.values():
            child.kill()
