"""The stages as Airflow tasks. They import their work late, so that parsing a DAG is quick."""

import logging
from datetime import timedelta
from importlib import import_module
from typing import TYPE_CHECKING, Any

import msgspec
from airflow.sdk import get_current_context, task
from airflow.sdk.exceptions import AirflowFailException, AirflowSkipException

from textspur.orchestration.options import SCANS_WAIT
from textspur.outcome import TextspurError
from textspur.semester import Semester, require_semester
from textspur.settings import Semesters
from textspur.stages.batching import Batching

if TYPE_CHECKING:
    from textspur.stages.scope import Request
    from textspur.workspace import Workspace

# A `Batch` or a `Lot` as it travels through XCom.
Handover = Any
# About 10,000 pages, which outweighs the start of five tasks.
_BATCH_BYTES = 256 << 20
_LEAST_BATCH_BYTES, _WORKERS = 64 << 20, 4
_LOT_CHARACTERS, _LEAST_LOT_CHARACTERS = 30_000_000, 10_000_000
# Airflow maps at most 1,024 tasks. In a larger archive, batches grow and have more parts.
_MOST_BATCHES = 512

log = logging.getLogger(__name__)


@task
def discover(by_interval: bool, scans: bool) -> list[Handover]:
    """Find the new and changed files, or those that need OCR, and cut them into batches."""
    from textspur.stages import discover as stage

    batching = Batching(_BATCH_BYTES, _LEAST_BATCH_BYTES, _WORKERS, _MOST_BATCHES)
    with _workspace() as workspace:
        request = _request(by_interval, workspace.settings.semesters)
        request = msgspec.structs.replace(request, scans=scans)
        plan = stage.discover(workspace, _this_run(), request, batching)
    log.info("%d files in %d batches.", sum(b.files for b in plan.batches), len(plan.batches))
    return msgspec.to_builtins(plan.batches)


def _stage(name: str, about: str, **options: Any) -> Any:
    @task(task_id=name, doc_md=about, multiple_outputs=False, **options)
    def run(handover: Handover) -> Handover:
        from textspur.stages.artifacts import Batch

        stage = getattr(import_module(f"textspur.stages.{name}"), name)
        with _workspace() as workspace:
            return msgspec.to_builtins(stage(workspace, msgspec.convert(handover, Batch)))

    return run


# Each file has its own deadline, and a retry skips the files that were parsed before.
extract = _stage("extract", "Read text and metadata.", execution_timeout=timedelta(hours=12))
chunk = _stage("chunk", "Cut the texts into overlapping chunks.")
preprocess = _stage("preprocess", "Split each chunk into sentences of lemmas.")
features = _stage("features", "Measure each chunk and each document.")
load = _stage("load", "Upsert the facts and dimensions.")


@task(trigger_rule="all_done", outlets=[SCANS_WAIT])
def hand_over(by_interval: bool) -> None:
    """Start textspur_scans if there are scans that wait for OCR, or clippings to look at."""
    from textspur.stages.waiting import needs_second_phase

    with _workspace() as workspace:
        if not needs_second_phase(workspace, _request(by_interval, workspace.settings.semesters)):
            raise AirflowSkipException("Nothing needs OCR.")


# It also runs if there was no batch or one has failed, since other documents may be due.
@task(trigger_rule="all_done", execution_timeout=timedelta(hours=12))
def index() -> list[Handover]:
    """Publish the new documents' fingerprints, and cut what is due for screening into lots."""
    from textspur.stages import screen as stage

    batching = Batching(_LOT_CHARACTERS, _LEAST_LOT_CHARACTERS, _WORKERS, _MOST_BATCHES)
    with _workspace() as workspace:
        return msgspec.to_builtins(stage.index(workspace, _this_run(), batching))


@task(execution_timeout=timedelta(hours=12))
def align(lot: Handover) -> None:
    """Align each document with its likely sources, and store the passages."""
    from textspur.stages import screen as stage

    with _workspace() as workspace:
        stage.screen(workspace, msgspec.convert(lot, stage.Lot))


@task(trigger_rule="all_done", execution_timeout=timedelta(hours=12))
def screen(lot: Handover) -> None:
    """Derive the findings from the passages and the shared traces."""
    from textspur.stages import screen as stage

    with _workspace() as workspace:
        stage.screen(workspace, msgspec.convert(lot, stage.Lot).aligned())


@task(trigger_rule="all_done", multiple_outputs=False)
def summary() -> dict[str, Any]:
    """Report the run. It fails if anything before it did, so the run's colour is true."""
    from textspur.stages.summary import summarise

    with _workspace() as workspace:
        result = summarise(workspace, _this_run())
    for line in result.lines():
        log.info("%s", line)
    if result.errors:
        raise AirflowFailException("\n".join(result.errors))
    counts = msgspec.structs.asdict(result)
    return {name: count for name, count in counts.items() if isinstance(count, int)}


def _workspace() -> Workspace:
    from textspur.orchestration.connections import task_workspace

    return task_workspace()


def _this_run() -> str:
    instance = get_current_context()["ti"]
    return f"{instance.dag_id} {instance.run_id}"


def _request(by_interval: bool, months: Semesters) -> Request:
    from textspur.stages.scope import Request

    context = get_current_context()
    form, run = context["params"], context["dag_run"]
    try:
        semester = require_semester(form.get("semester"))
    except TextspurError as error:
        raise AirflowFailException(str(error)) from None
    if by_interval:
        # A run by hand has the interval before its date, or none at all.
        day = run.logical_date or run.data_interval_start
        if day is None:
            raise AirflowFailException("Give a logical date within the semester to load.")
        semester = Semester.containing(day.date(), months)
        log.info("Loading %s.", semester.name)
    source = (form["source"] or "").strip()
    return Request(
        places=(source,) if source else (),
        collection=(form["collection"] or "").strip() or None,
        semester=semester,
        again=form["process_again"],
        is_scheduled=run.run_type in ("scheduled", "asset_triggered"),
    )
