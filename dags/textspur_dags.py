"""Textspur's Airflow DAGs."""

from airflow.sdk import dag, task_group

from textspur.orchestration import options, tasks


@task_group
def batch(discovered: tasks.Handover) -> None:
    tasks.load(tasks.features(tasks.preprocess(tasks.chunk(tasks.extract(discovered)))))


def pipeline(*, by_interval: bool = False, scans: bool = False) -> None:
    loaded = batch.expand(discovered=tasks.discover(by_interval, scans))
    if not scans:
        loaded >> tasks.hand_over(by_interval)
    lots = tasks.index()
    loaded >> lots
    tasks.align.expand(lot=lots) >> tasks.screen.expand(lot=lots) >> tasks.summary()


@dag(schedule=options.NIGHTLY, params=options.FORM, **options.COMMON)
def textspur_ingest() -> None:
    """
    ### Load what is new or changed

    Each night, this compares every collection of the settings file with the warehouse and loads
    and screens the difference. Trigger it by hand to load a folder, a collection or a semester.

    The log of `summary` has the counts, and `textspur status` says why a file is missing.
    A refused file leaves the run green. A source that cannot be listed, or a batch that did not
    finish, makes it red, and the next run picks up the rest.
    """
    pipeline()


@dag(schedule=options.SEMESTERS, params=options.BACKFILL_FORM, **options.COMMON)
def textspur_semesters() -> None:
    """
    ### Load old semesters, one run each

    `airflow backfill create --dag-id textspur_semesters --from-date … --to-date …`

    A run loads the files whose path or manifest names its semester. File times play no part.
    Files of no known semester are left to `textspur_ingest`.
    """
    pipeline(by_interval=True)


@dag(
    schedule=[options.SCANS_WAIT],
    params=options.BACKFILL_FORM,
    is_paused_upon_creation=False,
    max_active_tasks=options.OCR_TASKS,
    **options.COMMON,
)
def textspur_scans() -> None:
    """
    ### Read scans and clippings by OCR

    The other DAGs load a scan without its text and leave the rest to this one, which they start.
    It also turns each folder of a clipping collection into articles.

    A page is read once, so a run that is stopped loses next to nothing.
    """
    pipeline(scans=True)


textspur_ingest()
textspur_scans()
textspur_semesters()
