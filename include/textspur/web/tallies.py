"""Counts and orders that take a pass over the archive once, and then follow its change log."""

from bisect import bisect_left, insort
from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import chain
from threading import Lock
from typing import Any

from msgspec import structs
from sqlalchemy import Connection, Engine, Row, Select, bindparam, select

from textspur.warehouse.schema import etl_change, fact_submission
from textspur.web.viewer import Viewer

# Beyond so many changes, a new pass is as quick.
_MOST_CHANGES = 500
_MOST_TALLIES = 128
_submission, _change = fact_submission.c, etl_change.c
_LAST = select(*_change["change_id", "submission_key"]).order_by(_change.change_id.desc())
_SINCE = _LAST.where(_change.change_id >= bindparam("since")).limit(_MOST_CHANGES)


class Tally[Item: tuple[Any, ...]]:
    """The items that the latest versions yield, in order, and how often each is yielded.

    `query` may ask for submissions and their labels, but the change log covers no findings.
    """

    def __init__(self, query: Select, items_of: Callable[[Row], Sequence[Item]]) -> None:
        self.items: list[Item] = []
        self.counts: Counter[Item] = Counter()
        self._query = query.add_columns(_submission.submission_key).where(_submission.is_current)
        self._items_of, self._lock = items_of, Lock()
        self._yielded: dict[int, Sequence[Item]] = {}
        self._seen: Row | None = None

    def catch_up(self, connection: Connection) -> None:
        with self._lock:
            since = {"since": self._seen.change_id if self._seen else 0}
            changes = connection.execute(_SINCE, since).all()
            # Too much has changed, or the warehouse has been replaced.
            if not changes or changes[-1] != self._seen:
                self._start(connection)
            elif changes[1:]:
                self._follow(connection, {key for _, key in changes[:-1]})
            self._seen = changes[0] if changes else None

    def _start(self, connection: Connection) -> None:
        self._yielded = {row[-1]: self._items_of(row) for row in connection.execute(self._query)}
        self.counts = Counter(chain.from_iterable(self._yielded.values()))
        self.items = sorted(self.counts)

    def _follow(self, connection: Connection, keys: set[int]) -> None:
        rows = connection.execute(self._query.where(_submission.submission_key.in_(keys)))
        now = {row[-1]: self._items_of(row) for row in rows}
        # Another thread may be reading the list.
        items, counts = self.items.copy(), self.counts
        for item in chain.from_iterable(now.values()):
            counts[item] += 1
            if counts[item] == 1:
                insort(items, item)
        for item in chain.from_iterable(self._yielded.pop(key, ()) for key in keys):
            counts[item] -= 1
            if not counts[item]:
                del counts[item], items[bisect_left(items, item)]
        self._yielded |= now
        self.items = items


def tally[*Args, Item: tuple[Any, ...]](
    connection: Connection,
    make: Callable[[Viewer, *Args], Tally[Item]],
    viewer: Viewer,
    *args: *Args,
) -> Tally[Item]:
    """As of now. Viewers with the same rights share one."""
    found = _kept(connection.engine, make, structs.replace(viewer, account="", language=""), *args)
    found.catch_up(connection)
    return found


@lru_cache(_MOST_TALLIES)
def _kept(_: Engine, make: Callable[..., Tally[Any]], *args: object) -> Tally[Any]:
    return make(*args)
