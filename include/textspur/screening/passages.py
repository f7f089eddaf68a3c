"""Raw alignments in fact_passage: stored once for a pair of documents, read from either side."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import count

from sqlalchemy import (
    ColumnElement,
    Connection,
    bindparam,
    delete,
    func,
    or_,
    select,
    union,
    update,
)

from textspur.document import Document
from textspur.reuse.passage import Kind, Passage, text_order
from textspur.warehouse.deep_schema import etl_deep
from textspur.warehouse.schema import dim_document, fact_document, fact_passage
from textspur.warehouse.writes import Row, in_groups

# A text of this many characters may be mostly one stock phrase.
_SHORT_TEXT = 1_000
_SIDES = fact_passage.c.document_key, fact_passage.c.other_document_key
# The deep pass numbers its passages from here, so that neither pass overwrites the other's.
_FIRST_DEEP = 1_000_000
BY_WORDS = fact_passage.c.passage_index < _FIRST_DEEP
# What runs for each document is built once: that costs more than running it.
_PASSAGES = select(fact_passage).where(or_(*(side == bindparam("key") for side in _SIDES)))
_PARTNERS, _WORD_PARTNERS = (
    union(
        *(
            select(theirs).where(ours.in_(bindparam("keys")), *conditions)
            for ours, theirs in (_SIDES, _SIDES[::-1])
        )
    )
    for conditions in ((), (BY_WORDS,))
)


def passage_rows(
    keys: tuple[int, int], documents: Sequence[Document], raw: Sequence[Passage]
) -> Iterator[Row]:
    if keys[0] > keys[1]:
        keys, documents = (keys[1], keys[0]), documents[::-1]
        raw = sorted((passage.mirrored() for passage in raw), key=text_order)
    by_words, deep = count(), count(_FIRST_DEEP)
    for passage in raw:
        index = next(deep if passage.is_deep else by_words)
        row: Row = {"document_key": keys[0], "other_document_key": keys[1]}
        row |= {"passage_index": index, "kind": passage.kind.value}
        for side, seen, document in zip(
            ("", "other_"), (passage, passage.mirrored()), documents, strict=True
        ):
            first, last = document.page_at(seen.offset), document.page_at(seen.end - 1)
            row |= {f"{side}start_offset": seen.offset, f"{side}end_offset": seen.end}
            row |= {f"{side}first_page": first, f"{side}last_page": last}
        yield row


def stored_passages(connection: Connection, document_key: int) -> dict[int, list[Passage]]:
    """By the other document's key, with this document as the suspicious side."""
    found = defaultdict(list)
    for row in connection.execute(_PASSAGES, {"key": document_key}):
        passage = Passage(
            row.start_offset,
            row.end_offset - row.start_offset,
            row.other_start_offset,
            row.other_end_offset - row.other_start_offset,
            Kind(row.kind),
        )
        if row.document_key == document_key:
            found[row.other_document_key].append(passage)
        else:
            found[row.document_key].append(passage.mirrored())
    return {key: sorted(passages, key=text_order) for key, passages in found.items()}


def partners(
    connection: Connection, document_keys: Iterable[int], *, by_words: bool = False
) -> set[int]:
    """The documents that share a passage with any of these."""
    query = _WORD_PARTNERS if by_words else _PARTNERS
    groups = in_groups(document_keys)
    return {key for keys in groups for key in connection.scalars(query, {"keys": keys})}


def near_copies(connection: Connection, document_keys: Collection[int]) -> list[tuple[int, int]]:
    """The pairs among these in which most of the shorter one is in the other, as a draft is."""
    lengths = select(*fact_document.c["document_key", "written_char_count"])
    length: dict[int, int] = dict(
        connection.execute(lengths.where(fact_document.c.document_key.in_(document_keys))).all()
    )
    shared = func.sum(fact_passage.c.end_offset - fact_passage.c.start_offset)
    query = select(*_SIDES, shared).where(*(side.in_(document_keys) for side in _SIDES))
    rows = connection.execute(query.group_by(*_SIDES))
    return [(a, b) for a, b, both in rows if 2 * both > min(length[a], length[b]) > _SHORT_TEXT]


def drop_passages(connection: Connection, document_keys: Iterable[int]) -> None:
    """Those of the deep pass stay as long as the text does: it may not run again for days."""
    for keys in in_groups(document_keys):
        _drop(connection, keys, BY_WORDS)
        theirs = etl_deep.c.document_key.in_(keys)
        is_outdated = etl_deep.c.extraction != dim_document.c.extraction
        outdated = select(etl_deep.c.document_key).join(dim_document).where(theirs, is_outdated)
        drop_deep_passages(connection, connection.scalars(outdated).all())
        # It may also have found word passages that no fingerprint leads to.
        connection.execute(update(etl_deep).where(theirs).values(is_aligned=False))


def drop_deep_passages(connection: Connection, document_keys: Sequence[int]) -> None:
    _drop(connection, document_keys, ~BY_WORDS)


def _drop(connection: Connection, keys: Sequence[int], which: ColumnElement[bool]) -> None:
    for side in _SIDES:
        connection.execute(delete(fact_passage).where(side.in_(keys), which))
