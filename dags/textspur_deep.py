"""The DAG of the deep pass."""

from airflow.sdk import dag

from textspur.orchestration import deep_tasks as tasks


@dag(**tasks.OPTIONS)
def textspur_deep() -> None:
    """
    ### Find translated and paraphrased reuse

    This reads the stored text of what has been loaded, and adds passages, named entities and
    sentiment. It needs the extra `deep`, and skips its work without it.

    It runs at low priority on few slots. Stop it at any time: the next run picks up the rest.
    """
    lots = tasks.plan()
    embed, align, annotate = (
        step.expand(lot=lots) for step in (tasks.embed, tasks.align, tasks.annotate)
    )
    embed >> align >> annotate
    [embed, align, annotate] >> tasks.finished()


textspur_deep()
