"""One run: discover, all batches, screening, summary. Then the same for what needs OCR."""

from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from functools import partial
from uuid import uuid4

from msgspec import structs

from textspur import deep
from textspur.outcome import TextspurError
from textspur.runner.pool import Job, Pool
from textspur.runner.recovery import own_run, patiently
from textspur.search.index import Index
from textspur.settings import cores
from textspur.stages.batching import Batching
from textspur.stages.counts import Summary
from textspur.stages.discover import discover
from textspur.stages.scope import Request
from textspur.stages.screen import index
from textspur.stages.summary import open_findings, summarise
from textspur.stages.waiting import needs_second_phase
from textspur.warehouse import changes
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
    workers = workers or cores()
    if request.deep:
        deep.require()
    search = Index(workspace)
    with workspace.warehouse.reading() as connection:
        # A machine that only adds to a large archive is spared an index of all of it.
        keeps_index = search.folder.exists() or not changes.latest(connection)
    with Pool(workspace, workers) as pool:
        summary = _phase(workspace, request, pool, workers, progress)
        if needs_second_phase(workspace, request):
            scans = structs.replace(request, scans=True)
            summary.follow(_phase(workspace, scans, pool, workers, progress))
    if request.deep:
        from textspur.runner.deep import deep_pass

        done = deep_pass(workspace, workers, progress)
        summary.embedded = done.embedded
        summary.errors += done.errors
        summary.warnings += done.notes
        with workspace.warehouse.reading() as connection:
            summary.open_findings = open_findings(connection)
    if keeps_index:
        try:
            search.catch_up(partial(progress, "Indexing for search"))
        except (TextspurError, OSError) as error:
            summary.warnings.append(f"The next search brings its index up to date. {error}")
    return summary


def _phase(
    workspace: Workspace, request: Request, pool: Pool, workers: int, progress: Progress
) -> Summary:
    kind, step = ("scans", "Reading scans") if request.scans else ("ingest", "Loading")
    name = f"{kind} {datetime.now(UTC):%Y-%m-%dT%H:%M:%S} {uuid4().hex[:8]}"
    batching = Batching(_BATCH_BYTES, _WORKER_BYTES, workers, _MOST_JOBS, cores=workers)
    with own_run(workspace, name):
        plan = patiently(workspace, partial(discover, workspace, name, request, batching))
        errors = _run(pool, plan.batches, step, progress)
        if request.screen:
            batching = Batching(_LOT_CHARACTERS, _WORKER_CHARACTERS, workers, _MOST_JOBS)
            try:
                lots = patiently(workspace, partial(index, workspace, name, batching))
                errors += _run(pool, lots, "Aligning", progress)
                errors += _run(pool, [lot.aligned() for lot in lots], "Screening", progress)
            except (TextspurError, OSError) as error:
                errors.append(str(error))
        return patiently(workspace, partial(summarise, workspace, name, errors))


def _run(pool: Pool, jobs: Sequence[Job], step: str, progress: Progress) -> list[str]:
    done, total, errors = 0, sum(job.files for job in jobs), []
    progress(step, done, total)
    for job, error in pool.run(jobs):
        done += job.files
        progress(step, done, total)
        errors += [error] if error else []
    return errors
