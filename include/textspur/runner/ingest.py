"""One run: discover, all batches, screening, summary."""

import os
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from uuid import uuid4

from textspur.outcome import TextspurError
from textspur.runner.pool import Job, Pool
from textspur.stages.batching import Batching
from textspur.stages.counts import Summary
from textspur.stages.discover import discover
from textspur.stages.scope import Request
from textspur.stages.screen import index
from textspur.stages.summary import summarise
from textspur.workspace import Workspace

# About a thousand pages: large enough for work on columns, small enough to keep all cores busy.
_BATCH_BYTES, _LOT_CHARACTERS = 24 << 20, 6_000_000
# Less work than this does not pay for the start of another worker.
_WORKER_BYTES, _WORKER_CHARACTERS = 4 << 20, 3_000_000
_MOST_JOBS = 99_999

# Is told the step, and how many of its files are done, of how many.
Progress = Callable[[str, int, int], None]


def ingest(
    workspace: Workspace,
    request: Request,
    workers: int | None = None,
    progress: Progress = lambda step, done, total: None,
) -> Summary:
    workers = workers or _cores()
    name = f"ingest {datetime.now(UTC):%Y-%m-%dT%H:%M:%S} {uuid4().hex[:8]}"
    batching = Batching(_BATCH_BYTES, _WORKER_BYTES, workers, _MOST_JOBS)
    batches = discover(workspace, name, request, batching).batches
    with Pool(workspace, workers) as pool:
        errors = _run(pool, batches, "Loading", progress)
        if request.screen:
            batching = Batching(_LOT_CHARACTERS, _WORKER_CHARACTERS, workers, _MOST_JOBS)
            try:
                lots = index(workspace, name, batching)
                errors += _run(pool, lots, "Aligning", progress)
                errors += _run(pool, [lot.aligned() for lot in lots], "Screening", progress)
            except (TextspurError, OSError) as error:
                errors.append(str(error))
    return summarise(workspace, name, errors)


def _run(pool: Pool, jobs: Sequence[Job], step: str, progress: Progress) -> list[str]:
    done, total, errors = 0, sum(job.files for job in jobs), []
    progress(step, done, total)
    for job, error in pool.run(jobs):
        done += job.files
        progress(step, done, total)
        errors += [error] if error else []
    return errors


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
