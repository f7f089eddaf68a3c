"""The rare traces that a document shares with others, weighted by their rarity."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import datetime, timedelta

from msgspec import Struct
from sqlalchemy import Connection, bindparam, func, literal, select

from textspur.screening.works import count_unrelated, works_of
from textspur.settings import Kind, Screening
from textspur.traces import KeyedTrace
from textspur.warehouse.schema import dim_document, fact_trace
from textspur.warehouse.writes import in_groups

_WEIGHTS = {
    "picture": 0.6,
    "template": 0.5,
    "title": 0.5,
    "created": 0.5,
    "revision_save_root": 0.5,
}
# With more holders a trace is common, whoever they are, and they are not read.
_MOST_HOLDERS = 100
# What so many hold, if they are also most of a small archive, comes from a common template.
_CROWD = 4
# In a larger archive, two files are often created in the same minute by chance.
_SMALL_ARCHIVE = 1_000
# Word draws its revision-save ids from so many, and a false link may be this likely for a pair.
_SAVE_IDS, _CHANCE = 1 << 24, 1e-7
_SAVE_ID = "revision_save_id"
_EXPORT_TIME = timedelta(minutes=1)

_trace, _other = fact_trace.c, fact_trace.alias("other").c
_asked = (
    select(_trace.trace_key).where(_trace.trace_key.in_(bindparam("keys"))).distinct().subquery()
)
_one_too_many = (
    select(_other.trace_key).filter_by(trace_key=_asked.c.trace_key).offset(_MOST_HOLDERS)
)
_RARE = select(_asked.c.trace_key).where(_one_too_many.limit(1).scalar_subquery().is_(None))
_HOLDERS = select(*_trace["trace_key", "document_key"]).where(
    _trace.trace_key.in_(bindparam("keys"))
)

# When a file says it was created, and last changed.
Dates = tuple[datetime | None, datetime | None]


class SharedTrace(Struct, frozen=True):
    kind: str
    # One example, where `count` traces of this kind are shared.
    value: str
    count: int
    # How many unrelated works hold it, these two among them.
    works: int
    weight: float


class Links(Struct):
    by_document: dict[int, list[SharedTrace]]
    # The traces that link now, and would stop if more works held them.
    keys: set[int]


def archive_size(connection: Connection, settings: Screening) -> int:
    """The number of documents, as far as it makes a difference to what is rare."""
    some = select(literal(1)).select_from(dim_document).limit(_SMALL_ARCHIVE + 1).subquery()
    size = connection.execute(select(func.count()).select_from(some)).scalar_one()
    return size if size > _SMALL_ARCHIVE else min(size, 2 * settings.rare_trace_works)


def shared_traces(
    connection: Connection,
    document_key: int,
    traces: Iterable[KeyedTrace],
    settings: Screening,
    size: int,
    dates: Dates | None = None,
) -> Links:
    """`size` is `archive_size`. With its `dates`, the document itself need not be stored."""
    own = {trace.key: trace for trace in traces}
    holders = {key: its for key, its in _holders(connection, own).items() if its != {document_key}}
    works = works_of(connection, set().union(*holders.values()))
    shared: dict[int, dict[str, list[tuple[int, KeyedTrace]]]] = defaultdict(
        lambda: defaultdict(list)
    )
    for key, documents in holders.items():
        held = [work for document in documents for work in works[document]]
        count = count_unrelated(held) + (document_key not in documents)
        is_everywhere = (count >= _CROWD and 2 * count > size) or 2 < count >= size
        is_common = is_everywhere or count > settings.rare_trace_works
        if not is_common and all(work.kind is not Kind.TEMPLATES for work in held):
            for document in documents - {document_key}:
                shared[document][own[key].kind].append((max(count, 2), own[key]))
    links, save_ids = Links({}, set()), Counter(trace.kind for trace in own.values())[_SAVE_ID]
    for document, kinds in shared.items():
        if _SAVE_ID in kinds and _is_chance(connection, document, save_ids, len(kinds[_SAVE_ID])):
            del kinds[_SAVE_ID]
        if "created" in kinds and not (
            _was_edited(dates or _dates(connection, document_key))
            or _was_edited(_dates(connection, document))
        ):
            del kinds["created"]  # an office exports a whole pile in the same second
        found = sorted(map(_summed, kinds.values()), key=lambda one: (-one.weight, one.kind))
        if found and not (size > _SMALL_ARCHIVE and _is_just_a_minute(found)):
            links.by_document[document] = found
            links.keys.update(trace.key for its in kinds.values() for _, trace in its)
    return links


def _holders(connection: Connection, trace_keys: Iterable[int]) -> dict[int, set[int]]:
    """The documents that hold each trace, unless there are very many. Those cost no more."""
    holders = defaultdict(set)
    for keys in in_groups(trace_keys):
        rare = connection.scalars(_RARE, {"keys": keys}).all()
        for key, document in connection.execute(_HOLDERS, {"keys": rare}):
            holders[key].add(document)
    return holders


def _is_chance(connection: Connection, document: int, ours: int, shared: int) -> bool:
    """Two much-edited theses have so many ids that they share a few by chance."""
    query = (
        select(func.count()).select_from(fact_trace).filter_by(document_key=document, kind=_SAVE_ID)
    )
    expected = max(ours * connection.execute(query).scalar_one(), 1) / _SAVE_IDS
    log_bound = shared * math.log(expected) - math.lgamma(shared + 1)
    return shared <= expected or log_bound > math.log(_CHANCE)


def _dates(connection: Connection, document: int) -> Dates:
    query = select(*dim_document.c["created", "modified"]).filter_by(document_key=document)
    created, modified = connection.execute(query).first() or (None, None)
    return created, modified


def _was_edited(dates: Dates) -> bool:
    created, modified = (date and date.replace(tzinfo=None) for date in dates)
    return bool(created and modified and modified - created > _EXPORT_TIME)


def _summed(traces: list[tuple[int, KeyedTrace]]) -> SharedTrace:
    works, rarest = min(traces)
    weight = round(_WEIGHTS.get(rarest.kind, 1) / (works - 1), 4)
    return SharedTrace(
        rarest.kind, rarest.value[:255], len({t.value for _, t in traces}), works, weight
    )


def _is_just_a_minute(found: list[SharedTrace]) -> bool:
    return [(one.kind, one.value[-3:]) for one in found] == [("created", ":00")]
