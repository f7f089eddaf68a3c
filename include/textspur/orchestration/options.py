"""Schedules, trigger forms, retries and timeouts of the DAGs."""

from datetime import UTC, datetime, timedelta
from typing import Any

from airflow.sdk import Asset, CronDataIntervalTimetable, Param, conf

from textspur.orchestration import alerts
from textspur.settings import load_settings

_settings = load_settings()

NIGHTLY = _settings.nightly
SEMESTERS = CronDataIntervalTimetable(
    f"0 0 1 {_settings.semesters.summer},{_settings.semesters.winter} *", timezone="UTC"
)

SCANS_WAIT = Asset("textspur_scans_wait")
# OCR may go on for days, and leaves half of the slots to the nightly run.
OCR_TASKS = max(conf.getint("core", "parallelism") // 2, 1)


def _text(title: str, description: str) -> Param:
    return Param(None, type=["null", "string"], title=title, description=description)


BACKFILL_FORM = {
    "source": _text(
        "Source", "A folder or an s3:// prefix. If empty, the collections of the settings file."
    ),
    "collection": _text(
        "Collection", "The collection to load the source into or, with no source, the one to load."
    ),
    "process_again": Param(
        False,
        type="boolean",
        title="Process again",
        description="Read and load files even if they are unchanged.",
    ),
}
FORM = {
    "source": BACKFILL_FORM["source"],
    "collection": BACKFILL_FORM["collection"],
    "semester": _text("Semester", "Load only this semester's files, such as WS2023 or SoSe24."),
    "process_again": BACKFILL_FORM["process_again"],
}
COMMON: dict[str, Any] = {
    "start_date": datetime(1950, 1, 1, tzinfo=UTC),
    "catchup": False,
    # Runs may overlap safely, but they would do the same work.
    "max_active_runs": 1,
    "on_failure_callback": alerts.run_failed,
    "tags": ["textspur"],
    "default_args": {
        "owner": "textspur",
        "retries": 3,
        "retry_delay": timedelta(seconds=20),
        "retry_exponential_backoff": 3,
        "execution_timeout": timedelta(hours=2),
    },
}
