"""Summary: add up a run, record it, and clear its artifacts away if it has succeeded."""

from collections.abc import Iterable
from datetime import timedelta
from functools import partial

import msgspec
from sqlalchemy import func, select

from textspur.screening.decisions import Verdict
from textspur.stages.artifacts import Batch, run_prefix
from textspur.stages.counts import Counts, Summary
from textspur.stages.discover import Plan, plan_key
from textspur.stages.erased import drop_erased_artifacts
from textspur.stages.screen import Lot, Lots, lots_key
from textspur.warehouse.runs import finish_run, run_key, runs_older_than
from textspur.warehouse.schema import fact_finding
from textspur.warehouse.strangers import flag_strangers
from textspur.workspace import Workspace

# A failed run's artifacts let its tasks be cleared and tried again, but they are personal data.
_KEEP_FAILED = timedelta(days=7)


def summarise(workspace: Workspace, name: str, errors: Iterable[str] = ()) -> Summary:
    """The run has failed if the summary has `errors`."""
    store, warehouse, run = workspace.store, workspace.warehouse, str(run_key(name))
    try:
        plan = msgspec.json.decode(store.read(plan_key(run)), type=Plan)
    except FileNotFoundError:
        plan = Plan([], Summary(errors=[] if errors else ["Discover has not finished."]))
    summary = plan.summary
    summary.errors += dict.fromkeys(errors)
    if undone := [batch for batch in plan.batches if not _add(workspace, batch, summary)]:
        summary.errors.append(
            f"{len(undone)} of {len(plan.batches)} batches, with {sum(b.files for b in undone):,} "
            "files, did not finish. The next run picks them up."
        )
    if plan.screen and not _add_screening(workspace, run, summary):
        summary.errors.append("Screening did not finish. The next run does the rest.")
    summary.seconds = {stage: round(seconds, 3) for stage, seconds in summary.seconds.items()}
    warehouse.write(partial(flag_strangers, settings=workspace.settings))
    record = msgspec.json.encode(summary).decode()
    warehouse.write(partial(finish_run, name=name, succeeded=not summary.errors, summary=record))
    if summary.errors:
        drop_erased_artifacts(workspace)
    else:
        store.remove(run_prefix(run))
    left = [int(folder) for folder in store.children("runs") if folder.isdigit()]
    with warehouse.reading() as connection:
        for old in runs_older_than(connection, left, _KEEP_FAILED):
            store.remove(run_prefix(str(old)))
    return summary


def _add_screening(workspace: Workspace, run: str, summary: Summary) -> bool:
    try:
        planned = msgspec.json.decode(workspace.store.read(lots_key(run)), type=Lots)
    except FileNotFoundError:
        return False
    summary.seconds["index"] = planned.seconds
    with workspace.warehouse.reading() as connection:
        query = select(func.count()).select_from(fact_finding).filter_by(review=Verdict.OPEN.value)
        summary.open_findings = connection.execute(query).scalar_one()
    return sum(_add(workspace, lot, summary) for lot in planned.lots) == len(planned.lots)


def _add(workspace: Workspace, batch: Batch | Lot, summary: Summary) -> bool:
    try:
        summary.add(msgspec.json.decode(workspace.store.read(batch.counts_key), type=Counts))
    except FileNotFoundError:
        return False
    return True
