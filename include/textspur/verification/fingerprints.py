"""The fingerprint index against the warehouse."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial

from sqlalchemy import select

from textspur.outcome import TextspurError
from textspur.reuse.segment import Segment
from textspur.screening import indexing
from textspur.screening.index import cut_off_segments, open_segment
from textspur.verification.faults import Fault, Kind
from textspur.warehouse.intake_schema import etl_erasure
from textspur.warehouse.schema import (
    dim_collection,
    dim_document,
    etl_screening,
    etl_segment,
    fact_submission,
)
from textspur.warehouse.writes import in_groups
from textspur.workspace import Workspace


def find(workspace: Workspace) -> Iterator[Fault]:
    with workspace.warehouse.exclusively(indexing.INDEX):
        segments = _segments(workspace)
        copies = Counter(key for one in segments.values() if one for key in one.keys.tolist())
        overlooked = indexing.overlooked(workspace)
        with workspace.warehouse.reading() as connection:
            states: dict[int, str] = dict(
                connection.execute(select(*etl_screening.c["document_key", "extraction"])).all()
            )
            known = set(connection.scalars(select(dim_document.c.document_key)))
            known.update(connection.scalars(select(etl_erasure.c.document_key)))
    # A segment stays open even if it is merged away meanwhile.
    damaged = [name for name, one in segments.items() if not (one and one.is_in_order())]
    for name in damaged:
        yield Fault(Kind.SEGMENT_DAMAGED, f"fingerprints/{name}", subject=name)
    wrong = {key for key, count in copies.items() if count > 1}.union(overlooked)
    if not damaged:
        wrong.update(key for key, extraction in states.items() if extraction and key not in copies)
    yield from _named(workspace, wrong)
    for key in sorted(copies.keys() - known):
        yield Fault(Kind.FINGERPRINTS_WRONG, f"document {key}", subject=key)


def mend(workspace: Workspace, faults: list[Fault]) -> None:
    damaged = [fault.subject for fault in faults if fault.kind is Kind.SEGMENT_DAMAGED]
    wrong = [fault.subject for fault in faults if fault.kind is Kind.FINGERPRINTS_WRONG]
    with workspace.warehouse.exclusively(indexing.INDEX):
        indexing.give_up_segments(workspace, damaged)
    workspace.warehouse.write(partial(indexing.index_again, document_keys=wrong))
    indexing.drop_from_index(workspace, wrong)


def _segments(workspace: Workspace) -> dict[str, Segment | None]:
    with workspace.warehouse.reading() as connection:
        segments: dict[str, Segment | None] = dict.fromkeys(
            connection.scalars(select(etl_segment.c.name))
        )
    for name in segments.keys() - cut_off_segments(workspace):
        with suppress(TextspurError):
            segments[name] = open_segment(workspace.store, name)
    return segments


def _named(workspace: Workspace, document_keys: Iterable[int]) -> list[Fault]:
    key = fact_submission.c.document_key
    query = select(fact_submission.c.path, dim_collection.c.name, key).join_from(
        fact_submission, dim_collection
    )
    with workspace.warehouse.reading() as connection:
        return [
            Fault(Kind.FINGERPRINTS_WRONG, *row)
            for keys in in_groups(sorted(document_keys))
            for row in connection.execute(query.where(key.in_(keys)))
        ]
