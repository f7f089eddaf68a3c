"""The deep pass as Airflow tasks. They import their work late, so that parsing a DAG is quick."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import TYPE_CHECKING, Any

import msgspec
from airflow.sdk import task
from airflow.sdk.exceptions import AirflowSkipException

from textspur import deep
from textspur.orchestration.options import COMMON
from textspur.orchestration.tasks import Handover
from textspur.settings import load_settings
from textspur.stages.batching import Batching

if TYPE_CHECKING:
    from textspur.workspace import Workspace

_settings = load_settings().deep
OPTIONS: dict[str, Any] = COMMON | {
    "schedule": _settings.schedule,
    "is_paused_upon_creation": True,
    "max_active_tasks": _settings.slots,
    "default_args": COMMON["default_args"]
    | {
        "priority_weight": -100,
        "weight_rule": "absolute",
        "execution_timeout": timedelta(hours=12),
    },
}
# In documents. A task is over in minutes, and so soon hands its slot to a waiting nightly run.
_BATCHING = Batching(size=100, least_size=10, workers=_settings.slots, most=1_000)
_NICENESS = 10

log = logging.getLogger(__name__)


@task
def plan() -> list[Handover]:
    """Cut the documents that are due into lots."""
    if not deep.is_installed():
        raise AirflowSkipException(deep.MISSING)
    from textspur.stages import deep as stage

    with _workspace() as workspace:
        return msgspec.to_builtins(stage.plan(workspace, _BATCHING))


@task
def embed(lot: Handover) -> None:
    """Store a vector for each sentence."""
    from textspur.stages import deep as stage

    with _workspace() as workspace:
        stage.embed(workspace, stage.Lot(**lot), 1, _log_progress)


# It also runs if one lot has failed, since the others have their vectors.
@task(trigger_rule="none_skipped")
def align(lot: Handover) -> None:
    """Find translated and paraphrased passages, and derive the findings."""
    from textspur.stages import deep as stage

    with _workspace() as workspace:
        stage.align(workspace, stage.Lot(**lot), 1, _log_progress)


@task(trigger_rule="none_skipped")
def annotate(lot: Handover) -> None:
    """Store each chunk's named entities and sentiment."""
    from textspur.stages import deep as stage

    with _workspace() as workspace:
        if note := stage.annotate(workspace, stage.Lot(**lot), _log_progress):
            log.warning("%s", note)


@task(trigger_rule="none_failed")
def finished() -> None:
    """It does not run if anything before it has failed, so the run's colour is true."""


@contextmanager
def _workspace() -> Iterator[Workspace]:
    from textspur.orchestration.connections import task_workspace

    os.setpriority(os.PRIO_PROCESS, 0, max(os.getpriority(os.PRIO_PROCESS, 0), _NICENESS))
    with task_workspace() as workspace:
        yield workspace


def _log_progress(done: int, total: int) -> None:
    log.info("%d of %d documents.", done, total)
