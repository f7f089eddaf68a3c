"""Airflow's cluster policy: work that can go on for days stays off the nightly run's workers."""

from typing import Any

BACKGROUND_DAGS = {"textspur_scans", "textspur_deep"}


def task_policy(task: Any) -> None:
    if task.dag_id in BACKGROUND_DAGS:
        task.queue = "background"
