"""Screen the documents that are due: align each with its candidates, then store its findings."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

import msgspec
from sqlalchemy import BigInteger, ColumnElement, Connection, bindparam, delete, select, update

from textspur.reuse.align import align
from textspur.reuse.exclusions import LONG_BIBLIOGRAPHY, LONG_QUOTATION
from textspur.screening import queue
from textspur.screening.archive import Archive
from textspur.screening.assessment import Assessment, Assessor
from textspur.screening.decisions import Verdict, overall
from textspur.screening.indexing import is_current
from textspur.screening.passages import partners, passage_rows, stored_passages
from textspur.screening.texts import Gone, Lost
from textspur.screening.works import Work
from textspur.warehouse import changes, schema
from textspur.warehouse.dimensions import Dimensions
from textspur.warehouse.writes import Row, in_groups, upsert

_state = schema.etl_screening.c
# What runs for each document is built once: that costs more than running it.
_KEY, _KEYS = bindparam("key", type_=BigInteger), bindparam("keys", type_=BigInteger)
_SET_STATE = update(schema.etl_screening).filter_by(document_key=_KEY)
_IS_COMPLETE = select(_state.is_complete).filter_by(document_key=_KEY)
_CAUSES_IF_READY = select(_state.causes).filter_by(document_key=_KEY, is_due=True, is_aligned=True)
_EXTRACTIONS = select(*_state["document_key", "extraction"]).where(_state.document_key.in_(_KEYS))
_DROP_RESULTS = [
    delete(table).where(table.c.submission_key.in_(_KEYS))
    for table in (schema.fact_finding, schema.fact_screening)
]
_IS_OWN_FLAG = schema.fact_flag.c.flag_key.in_([LONG_QUOTATION, LONG_BIBLIOGRAPHY])
_DROP_FLAGS = delete(schema.fact_flag).where(_IS_OWN_FLAG).filter_by(document_key=_KEY)


def align_due(archive: Archive, *conditions: ColumnElement[bool]) -> tuple[int, set[int]]:
    """Returns how many documents it aligned, and which documents they match."""
    keys, affected = _due(archive, ~_state.is_aligned, *conditions), set[int]()
    for key in keys:
        with suppress(Gone, Lost):
            matched = _align(archive, key)
            affected |= matched
            # While its text is at hand. One with matches is likely to get more, and so waits.
            if not matched:
                _assess(archive, key)
    return len(keys), affected


def assess_due(archive: Archive, *conditions: ColumnElement[bool]) -> None:
    for key in _due(archive, *conditions):
        with suppress(Gone, Lost):
            _assess(archive, key)


def _due(archive: Archive, *conditions: ColumnElement[bool]) -> Sequence[int]:
    query = select(_state.document_key).where(_state.is_due, *conditions)
    with archive.workspace.warehouse.reading() as connection:
        return connection.scalars(query.order_by(_state.document_key)).all()


def assessor_of(archive: Archive, document_key: int) -> Assessor:
    with archive.workspace.warehouse.reading() as connection:
        raw = stored_passages(connection, document_key)
        is_complete = connection.scalar(_IS_COMPLETE, {"key": document_key})
    return Assessor(archive, document_key, archive.texts[document_key], raw, bool(is_complete))


def standing(connection: Connection, extractions: Mapping[int, str]) -> set[int]:
    """Those that were neither erased nor read anew meanwhile, and so still have these offsets."""
    return {
        key
        for keys in in_groups(extractions)
        for key, extraction in connection.execute(_EXTRACTIONS, {"keys": keys})
        if extraction == extractions[key]
    }


def _align(archive: Archive, key: int) -> set[int]:
    """Returns the other documents whose findings may have changed."""
    prepared, warehouse = archive.texts[key], archive.workspace.warehouse
    found = archive.candidates(key, prepared, archive.works([key])[key])
    with warehouse.reading() as connection:
        known = partners(connection, [key])
        by_words = known and partners(connection, [key], by_words=True)
    rows: dict[int, list[Row]] = {}
    extractions = {key: prepared.document.extraction}
    for other in set(found.keys) - by_words:
        with suppress(Gone):
            source = archive.texts[other]
            documents = prepared.document, source.document
            if raw := align(prepared.words, source.words):
                rows[other] = list(passage_rows((key, other), documents, raw))
                extractions[other] = source.document.extraction
    affected = known | rows.keys() | archive.links(key, prepared).by_document.keys()

    def store(connection: Connection) -> None:
        changes.lock(connection)
        if key in (unchanged := standing(connection, extractions)):
            kept = [row for other in unchanged - {key} for row in rows[other]]
            upsert(connection, schema.fact_passage, kept)
            queue.mark_due(connection, affected)
            _set_state(connection, key, is_aligned=True, is_complete=found.is_complete)

    warehouse.write(store)
    return affected


def _assess(archive: Archive, key: int) -> None:
    warehouse = archive.workspace.warehouse
    with warehouse.reading() as connection:
        causes = connection.scalar(_CAUSES_IF_READY, {"key": key})
    if causes is None:
        return
    assessor = assessor_of(archive, key)
    works = assessor.works[key]
    assessments = [assessor.assess(work) for work in works if work.is_screened]
    kept = [
        row for work in works if not work.is_current for row in _confirmed(archive, assessor, work)
    ]

    def store(connection: Connection) -> None:
        changes.lock(connection)
        # Otherwise something has changed meanwhile, and whoever changed it assesses again.
        is_unchanged = connection.scalar(_CAUSES_IF_READY, {"key": key}) == causes
        if is_unchanged and is_current(connection, archive):
            _store(connection, archive, works, assessments)
            upsert(connection, schema.fact_finding, kept)
            _set_state(connection, key, is_due=False, watched=queue.packed(assessor.watched))

    warehouse.write(store)


def _confirmed(archive: Archive, assessor: Assessor, replaced: Work) -> list[Row]:
    """Handing in a clean version does not take a confirmed finding off the record."""
    query = select(schema.fact_finding.c.source_submission_key)
    query = query.filter_by(submission_key=replaced.submission_key, review=Verdict.CONFIRMED.value)
    with archive.workspace.warehouse.reading() as connection:
        sources = set(connection.scalars(query))
    rows = _finding_rows(assessor.assess(replaced)) if sources else []
    return [
        row
        for row in rows
        if row["source_submission_key"] in sources and row["review"] == Verdict.CONFIRMED
    ]


def _set_state(connection: Connection, key: int, **values: object) -> None:
    connection.execute(_SET_STATE, {"key": key, **values})


def _store(
    connection: Connection, archive: Archive, works: Sequence[Work], assessments: list[Assessment]
) -> None:
    for keys in in_groups(work.submission_key for work in works):
        for statement in _DROP_RESULTS:
            connection.execute(statement, {"keys": keys})
    upsert(connection, schema.fact_screening, map(_screening_row, assessments))
    upsert(connection, schema.fact_finding, [row for a in assessments for row in _finding_rows(a)])
    if assessments:
        key, dimensions = assessments[0].work.document_key, Dimensions(archive.months)
        flags = [
            {"document_key": key, "flag_key": dimensions.flag(name), "count": count, "pages": pages}
            for name, count, pages in map(msgspec.structs.astuple, assessments[0].flags)
        ]
        connection.execute(_DROP_FLAGS, {"key": key})
        dimensions.write(connection)
        upsert(connection, schema.fact_flag, flags)


def _screening_row(assessment: Assessment) -> Row:
    review = overall(match.review for match in assessment.matches)
    return {
        "submission_key": assessment.work.submission_key,
        "state": assessment.state.value,
        "share": assessment.share,
        "body_characters": assessment.body_length,
        "counted_characters": assessment.counted_length,
        "findings": sum(match.is_finding for match in assessment.matches),
        "review": review and review.value,
    }


def _finding_rows(assessment: Assessment) -> list[Row]:
    return [
        {
            "submission_key": assessment.work.submission_key,
            "source_submission_key": match.source.submission_key,
            "direction": "source_earlier" if match.source_is_earlier else "unknown",
            "share": match.share,
            "own_share": match.own_share,
            "passages": sum(not passage.excluded for passage in match.passages),
            "is_identical": match.is_identical,
            "traces": match.traces,
            "trace_weight": match.trace_weight,
            "review": match.review and match.review.value,
        }
        for match in assessment.matches
        if match.is_finding
    ]
