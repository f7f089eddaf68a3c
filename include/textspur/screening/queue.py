"""Which documents are due for screening. It is recorded, so the next run finishes this one's."""

from collections.abc import Callable, Iterable

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import Connection, bindparam, select, update

from textspur.warehouse.schema import etl_screening
from textspur.warehouse.writes import in_groups

_state = etl_screening.c
MARK_ALL_DUE = update(etl_screening).values(is_due=True, causes=_state.causes + 1)
_MARK_DUE = MARK_ALL_DUE.where(_state.document_key.in_(bindparam("keys")))


def mark_due(connection: Connection, document_keys: Iterable[int], *, align: bool = False) -> None:
    """Have their findings derived again, and with `align`, look for new sources first."""
    statement = _MARK_DUE.values(is_aligned=False) if align else _MARK_DUE
    for keys in in_groups(sorted(document_keys)):
        connection.execute(statement, {"keys": keys})


def mark_watchers(
    connection: Connection, is_news: Callable[[NDArray[np.uint64]], NDArray[np.bool_]]
) -> None:
    """Mark the documents whose findings rest on the rarity of something that has come again."""
    query = select(_state.document_key, _state.watched).where(_state.watched.is_not(None))
    due = set()
    for rows in connection.execute(query.execution_options(yield_per=10_000)).partitions():
        owners = np.repeat([key for key, _ in rows], [len(blob) // 8 for _, blob in rows])
        watched = np.frombuffer(b"".join(blob for _, blob in rows), "<u8")
        due.update(owners[is_news(watched)].tolist())
    mark_due(connection, due)


def packed(watched: Iterable[int]) -> bytes | None:
    return np.array(sorted(watched), "<u8").tobytes() or None
