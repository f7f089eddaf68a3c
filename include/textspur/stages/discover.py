"""Discover: find what is new or changed, and cut it into batches."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

import msgspec

from textspur.outcome import TextspurError
from textspur.sources.file import File, Work
from textspur.stages.artifacts import Batch, files_table, run_prefix
from textspur.stages.batching import Batching, cut
from textspur.stages.comparison import Comparison
from textspur.stages.counts import Summary
from textspur.stages.scope import Request, Scope
from textspur.stages.uploaded import outdated_uploads
from textspur.warehouse.runs import run_key, start_run
from textspur.workspace import Workspace

# What a file costs beyond its bytes, in bytes of PDF.
_FILE_WEIGHT = 50_000


class Plan(msgspec.Struct):
    batches: list[Batch]
    summary: Summary
    screen: bool = False


def plan_key(run: str) -> str:
    return f"{run_prefix(run)}/plan.json"


def discover(workspace: Workspace, name: str, request: Request, batching: Batching) -> Plan:
    """A source that cannot be listed is an error of the run, and the others still load."""
    started, run, store = time.perf_counter(), str(run_key(name)), workspace.store
    workspace.warehouse.write(partial(start_run, name=name))
    store.remove(run_prefix(run))
    plan = Plan([], Summary(), request.screen)
    files: list[File] = []
    with _noting_errors(plan.summary):
        for scan in Scope(workspace, request).scans():
            with _noting_errors(plan.summary):
                files += Comparison(workspace, request, scan, plan.summary).work()
    files += outdated_uploads(workspace, request)
    for number, group in enumerate(cut(files, _weight, batching)):
        batch = Batch(run, number, len(group))
        store.write_table(batch.work_key, files_table(group))
        plan.batches.append(batch)
    plan.summary.seconds["discover"] = time.perf_counter() - started
    store.write(plan_key(run), msgspec.json.encode(plan))
    return plan


@contextmanager
def _noting_errors(summary: Summary) -> Iterator[None]:
    try:
        yield
    except TextspurError as error:
        summary.errors.append(str(error))


def _weight(file: File) -> int:
    return _FILE_WEIGHT + (0 if file.reason or file.work is Work.RELABEL else file.size)
