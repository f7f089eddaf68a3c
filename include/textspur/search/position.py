"""How far into which warehouse's change log an index has read."""

from msgspec import Struct
from sqlalchemy import Connection, bindparam, func, select

from textspur.warehouse.schema import etl_change, etl_run, fact_submission

_change, _run = etl_change.c, etl_run.c
# A file with no hash could not be read, and is no version of anything.
INDEXED = fact_submission.c.is_current & fact_submission.c.sha256.is_not(None)


class Position(Struct, frozen=True):
    """A warehouse that was replaced, or restored to before this, lacks that change or that run."""

    change_id: int
    submission_key: int | None
    run_key: int | None


_LAST_CHANGE = select(func.coalesce(func.max(_change.change_id), 0))
_COMPARISON = select(
    _LAST_CHANGE.scalar_subquery(),
    select(_change.submission_key)
    .where(_change.change_id == bindparam("change"))
    .scalar_subquery(),
    select(_run.run_key).where(_run.run_key == bindparam("run")).scalar_subquery(),
)


def latest(connection: Connection) -> Position:
    change_id = connection.scalar(_LAST_CHANGE) or 0
    key = connection.scalar(select(_change.submission_key).where(_change.change_id == change_id))
    run = connection.scalar(select(_run.run_key).order_by(_run.started.desc()).limit(1))
    return Position(change_id, key, run)


def changes_since(connection: Connection, position: Position) -> int | None:
    """How many there are, or None if the position is not in this warehouse's history."""
    last, key, run = connection.execute(
        _COMPARISON, {"change": position.change_id, "run": position.run_key}
    ).one()
    is_ours = (key, run) == (position.submission_key, position.run_key)
    return last - position.change_id if is_ours else None


def changed(connection: Connection, since: Position) -> tuple[set[int], bool]:
    """The submissions to index again, and whether one of them has been erased."""
    submission = fact_submission.c
    recent = _change.change_id > since.change_id
    rows = connection.execute(
        select(_change.submission_key, submission.submission_key)
        .outerjoin(fact_submission, submission.submission_key == _change.submission_key)
        .where(recent)
    ).all()
    # A document that was read again has changed for all who handed it in.
    sharing = select(submission.submission_key).where(
        submission.document_key.in_(select(_change.document_key).where(recent))
    )
    keys = {key for key, _ in rows}.union(connection.scalars(sharing))
    return keys, any(kept is None for _, kept in rows)
