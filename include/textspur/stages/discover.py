"""Discover: find what is new or changed, and cut it into batches."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

import msgspec

from textspur.outcome import Reason, TextspurError
from textspur.settings import Kind
from textspur.sources.file import File, Work
from textspur.stages.artifacts import Batch, files_table, run_prefix
from textspur.stages.batching import Batching, cut
from textspur.stages.comparison import Comparison
from textspur.stages.counts import Summary
from textspur.stages.erased import clear_run
from textspur.stages.packed import Packed
from textspur.stages.scope import Request, Scan, Scope
from textspur.stages.uploaded import outdated_uploads
from textspur.stages.waiting import waiting_for_ocr
from textspur.warehouse.runs import run_key, start_run
from textspur.workspace import Workspace

# What a file costs beyond its bytes, and what OCR of a page costs, in bytes of PDF.
_FILE_WEIGHT, _OCR_PAGE_WEIGHT = 50_000, 4_000_000


class Plan(msgspec.Struct):
    batches: list[Batch]
    summary: Summary
    screen: bool = False
    scans: bool = False


def plan_key(run: str) -> str:
    return f"{run_prefix(run)}/plan.json"


def discover(workspace: Workspace, name: str, request: Request, batching: Batching) -> Plan:
    """A source that cannot be listed is an error of the run, and the others still load."""
    started, run, store = time.perf_counter(), str(run_key(name)), workspace.store
    workspace.warehouse.write(partial(start_run, name=name))
    clear_run(workspace, run)
    plan = Plan([], Summary(), request.screen, request.scans)
    files = Packed(_work(workspace, request, plan.summary), list[File])
    pages = sum(file.pages for file in files)
    for number, group in enumerate(cut(files, _weight, batching)):
        _share_cores(group, batching.cores, pages)
        batch = Batch(run, number, sum(file.reason is not Reason.NO_FILE for file in group))
        store.write_table(batch.work_key, files_table(group))
        plan.batches.append(batch)
    plan.summary.seconds["discover"] = time.perf_counter() - started
    store.write(plan_key(run), msgspec.json.encode(plan))
    return plan


def _work(workspace: Workspace, request: Request, summary: Summary) -> Iterator[File]:
    scans: list[Scan] = []
    with _noting_errors(summary):
        scans = Scope(workspace, request).scans()
    for scan in scans:
        is_clippings = scan.source.kind is Kind.CLIPPINGS
        with _noting_errors(summary):
            if is_clippings and request.scans:
                from textspur.stages.dossiers import due_dossiers

                yield from due_dossiers(workspace, request, scan, summary)
            elif not (is_clippings or request.scans):
                comparison = Comparison(workspace, request, scan, summary)
                yield from comparison.work()
                comparison.drop_old_notes()
    if request.scans:
        yield from waiting_for_ocr(workspace, request, scans)
    else:
        yield from outdated_uploads(workspace, request)


def _share_cores(files: list[File], cores: int, pages: int) -> None:
    """A dossier cannot be cut into batches, so a large one reads several pages at once."""
    for file in files:
        if file.work is Work.DOSSIER and pages:
            file.cores = max(1, round(cores * file.pages / pages))


@contextmanager
def _noting_errors(summary: Summary) -> Iterator[None]:
    try:
        yield
    except TextspurError as error:
        summary.errors.append(str(error))


def _weight(file: File) -> int:
    if file.work in (Work.RECOGNISE, Work.DOSSIER):
        return _FILE_WEIGHT + _OCR_PAGE_WEIGHT * file.pages
    return _FILE_WEIGHT + (0 if file.reason or file.work is Work.RELABEL else file.size)
