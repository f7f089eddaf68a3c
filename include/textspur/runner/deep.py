"""The deep pass without Airflow. One process holds the model, and its threads use the cores."""

from collections.abc import Callable
from functools import partial

from msgspec import Struct

from textspur.screening.indexing import update_index
from textspur.screening.texts import Lost
from textspur.settings import cores
from textspur.stages import deep as stage
from textspur.workspace import Workspace


class DeepSummary(Struct):
    embedded: int = 0
    aligned: int = 0
    # What is left for the next pass: an error fails the run, a note does not.
    errors: list[str] = []
    notes: list[str] = []


def deep_pass(
    workspace: Workspace,
    workers: int | None = None,
    progress: Callable[[str, int, int], None] = lambda step, done, total: None,
) -> DeepSummary:
    """Do all that is due in the archive. Raises TextspurError without the extra or the model."""
    summary, everything, threads = DeepSummary(), stage.Lot(), workers or cores()
    update_index(workspace)
    try:
        summary.embedded = stage.embed(workspace, everything, threads, partial(progress, "Vectors"))
    except Lost as error:
        summary.errors.append(str(error))
    try:
        summary.aligned = stage.align(workspace, everything, threads, partial(progress, "Meaning"))
    except Lost as error:
        summary.errors.append(str(error))
    if note := stage.annotate(workspace, everything, partial(progress, "Entities")):
        summary.notes.append(note)
    return summary
