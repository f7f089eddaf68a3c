"""Keep what takes a pass over the archive to work out, until the archive changes."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, Concatenate
from weakref import WeakKeyDictionary

from msgspec import structs
from sqlalchemy import Connection, Engine

from textspur.warehouse import changes
from textspur.web.viewer import Viewer

type Question[**P, T] = Callable[Concatenate[Connection, Viewer, P], T]
_ANSWERS = 128
# For each warehouse: a number in its change log, and the slots that hold the answers as of then.
_memos: WeakKeyDictionary[Engine, tuple[int, Callable[..., list[Any]]]] = WeakKeyDictionary()


def remembered[**P, T](question: Question[P, T]) -> Question[P, T]:
    """For questions on submissions and their labels, since the change log covers no findings."""

    @wraps(question)
    def ask(connection: Connection, viewer: Viewer, /, *args: P.args, **named: P.kwargs) -> T:
        change, memo = changes.latest(connection), _memos.get(connection.engine)
        if memo is None or memo[0] != change:
            memo = _memos[connection.engine] = change, lru_cache(_ANSWERS)(lambda *_: [])
        rights = structs.replace(viewer, account="", language="")
        slot = memo[1](question, rights, *args, *named.items())
        if not slot:
            slot.append(question(connection, rights, *args, **named))
        return slot[0]

    return ask
