"""Summary: add up a run, record it, and clear its artifacts away if it has succeeded."""

import time
from collections.abc import Sequence
from datetime import timedelta
from functools import partial

import msgspec
from sqlalchemy import Connection, func, select

from textspur.screening.decisions import Verdict
from textspur.screening.lost_texts import count_lost
from textspur.stages.artifacts import Batch, run_prefix
from textspur.stages.counts import Counts, Summary
from textspur.stages.discover import Plan, plan_key
from textspur.stages.dossiers import sweep_replaced
from textspur.stages.erased import clear_run, drop_erased_artifacts
from textspur.stages.screen import Lot, Lots, lots_key
from textspur.warehouse.runs import finish_run, run_key, runs_older_than
from textspur.warehouse.schema import etl_run, fact_finding
from textspur.warehouse.strangers import flag_strangers
from textspur.workspace import Workspace

# A failed run's artifacts let its tasks be cleared and tried again, but they are personal data.
_KEEP_FAILED = timedelta(days=7)


def summarise(workspace: Workspace, name: str, errors: Sequence[str] = ()) -> Summary:
    """The run has failed if the summary has `errors`."""
    store, warehouse, run = workspace.store, workspace.warehouse, str(run_key(name))
    plan = _stored(workspace, plan_key(run), Plan)
    if plan is None and not errors and (recorded := _recorded_success(workspace, name)):
        clear_run(workspace, run)
        return recorded
    plan = plan or Plan([], Summary(errors=[] if errors else ["Discover has not finished."]))
    summary = plan.summary
    summary.errors += dict.fromkeys(errors)
    if undone := [batch for batch in plan.batches if not _add(workspace, batch, summary)]:
        summary.errors.append(
            f"{len(undone)} of {len(plan.batches)} batches, with {sum(b.files for b in undone):,} "
            "files, did not finish. The next run picks them up."
        )
    if plan.screen and not _add_screening(workspace, run, summary):
        summary.errors.append("Screening did not finish. The next run does the rest.")
    with warehouse.reading() as connection:
        if lost := count_lost(connection):
            summary.errors.append(
                f"The stored texts of {lost:,} files are missing, and screening waits for them. "
                "Run `textspur verify --repair`."
            )
    summary.seconds = {stage: round(seconds, 3) for stage, seconds in summary.seconds.items()}
    sweep_replaced(workspace)
    warehouse.write(partial(flag_strangers, settings=workspace.settings))
    record = msgspec.json.encode(summary).decode()
    warehouse.write(partial(finish_run, name=name, succeeded=not summary.errors, summary=record))
    if summary.errors:
        drop_erased_artifacts(workspace)
    else:
        # It goes first: a second try must not add up half of the artifacts.
        store.remove(plan_key(run))
        clear_run(workspace, run)
    store.sweep()
    left = [int(folder) for folder in store.children("runs") if folder.isdigit()]
    with warehouse.reading() as connection:
        expired = runs_older_than(connection, left, _KEEP_FAILED)
    for old in expired:
        # A first load, or OCR, may still be at work after that time.
        if time.time() - store.last_written(run_prefix(str(old))) > _KEEP_FAILED.total_seconds():
            clear_run(workspace, str(old))
    return summary


def open_findings(connection: Connection) -> int:
    query = select(func.count()).select_from(fact_finding).filter_by(review=Verdict.OPEN.value)
    return connection.execute(query).scalar_one()


def _add_screening(workspace: Workspace, run: str, summary: Summary) -> bool:
    planned = _stored(workspace, lots_key(run), Lots)
    if planned is None:
        return False
    summary.seconds["index"] = planned.seconds
    with workspace.warehouse.reading() as connection:
        summary.open_findings = open_findings(connection)
    return sum(_add(workspace, lot, summary) for lot in planned.lots) == len(planned.lots)


def _add(workspace: Workspace, batch: Batch | Lot, summary: Summary) -> bool:
    if counts := _stored(workspace, batch.counts_key, Counts):
        summary.add(counts)
    return counts is not None


def _stored[T](workspace: Workspace, key: str, kind: type[T]) -> T | None:
    try:
        return msgspec.json.decode(workspace.store.read(key), type=kind)
    except FileNotFoundError, msgspec.DecodeError:
        return None


def _recorded_success(workspace: Workspace, name: str) -> Summary | None:
    """An earlier try has got as far as clearing the artifacts away."""
    query = select(etl_run.c.summary).filter_by(run_key=run_key(name), succeeded=True)
    with workspace.warehouse.reading() as connection:
        return msgspec.convert(connection.scalar(query), Summary | None)
