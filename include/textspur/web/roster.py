"""Submissions as a list shows them: student, screening state, share and review."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import chain, islice

import msgspec
from msgspec import Struct
from sqlalchemy import ColumnElement, Connection, Row, select, true

from textspur.labels import Labels, Submitter
from textspur.screening.assessment import State
from textspur.screening.decisions import Verdict, overall
from textspur.settings import Kind
from textspur.warehouse import schema
from textspur.warehouse.schema import fact_finding, fact_screening, fact_submission
from textspur.warehouse.writes import in_groups
from textspur.web.holdings import IS_WORK, alphabetical, totals
from textspur.web.paging import in_index_order
from textspur.web.tallies import Tally, tally
from textspur.web.viewer import Viewer

_submission, _screening, _finding = fact_submission.c, fact_screening.c, fact_finding.c
_FEW = 300
_labels = msgspec.json.Decoder(Labels).decode


class Selection(Struct, frozen=True):
    collection_key: int | None = None
    semester_key: int | None = None
    course_key: int | None = None


class Line(Struct, frozen=True):
    key: int
    collection: str
    path: str
    title: str | None
    submitters: tuple[Submitter, ...]
    semester: str | None
    course: str | None
    submitted: datetime | None
    status: str
    reason: str | None
    detail: str | None
    state: State
    share: float | None
    findings: int
    review: Verdict | None

    @property
    def students(self) -> str:
        return _students(self.submitters)

    @property
    def identifiers(self) -> str:
        return ", ".join(one.identifier for one in self.submitters if one.identifier)


def size(connection: Connection, viewer: Viewer, selection: Selection) -> int:
    chosen = msgspec.structs.asdict(selection)
    return totals(connection, viewer, "kind", is_work=True, **chosen)[Kind.SUBMISSIONS]


def are_few(connection: Connection, viewer: Viewer, selection: Selection) -> bool:
    return size(connection, viewer, selection) <= _FEW


def shortcut(
    connection: Connection, viewer: Viewer, selection: Selection, key: ColumnElement[int]
) -> ColumnElement[bool]:
    """Names the keys if they are few. A ranking would else go through the archive to find them."""
    if not are_few(connection, viewer, selection):
        return true()
    return key.in_(list(keys_by_student(connection, viewer, selection)))


def keys_by_student(connection: Connection, viewer: Viewer, selection: Selection) -> Iterator[int]:
    return (item[-1] for item in tally(connection, _by_student, viewer, selection).items)


def _by_student(viewer: Viewer, selection: Selection) -> Tally[tuple[bool, str, str, int]]:
    def placed(row: Row) -> list[tuple[bool, str, str, int]]:
        labels, path, key = row
        names = _students(_labels(labels).submitters)
        return [(not names, alphabetical(names or path), path, key)]

    query = select(*_submission["labels", "path"]).where(*_conditions(viewer, selection))
    return Tally(query, placed)


def keys_by_share(
    connection: Connection, viewer: Viewer, selection: Selection, most: int | None
) -> list[int]:
    """The first `most`. Those with no share follow by student."""
    query = (
        select(_screening.submission_key)
        .join_from(fact_screening, fact_submission)
        .where(_screening.share > 0, *_conditions(viewer, selection))
        .where(shortcut(connection, viewer, selection, _screening.submission_key))
        .order_by(_screening.share.desc(), _screening.submission_key.desc())
    )
    ranked = dict.fromkeys(connection.scalars(in_index_order(query).limit(most)))
    if len(ranked) == most:
        return list(ranked)
    rest = (key for key in keys_by_student(connection, viewer, selection) if key not in ranked)
    return list(islice(chain(ranked, rest), most))


def lines(connection: Connection, viewer: Viewer, keys: Sequence[int]) -> list[Line]:
    """In the order of the keys, without those that are out of the viewer's sight."""
    found: dict[int, Line] = {}
    for group in in_groups(keys):
        found |= _lines(connection, viewer, group)
    return [found[key] for key in keys if key in found]


def _lines(connection: Connection, viewer: Viewer, keys: Sequence[int]) -> dict[int, Line]:
    reviews = _reviews(connection, viewer, keys)
    query = (
        select(
            *_submission["submission_key", "path", "labels", "status", "reason", "detail"],
            *_screening["state", "share"],
            schema.dim_collection.c.name,
            schema.dim_document.c.title,
        )
        .join_from(fact_submission, schema.dim_collection)
        .outerjoin(schema.dim_document)
        .outerjoin(fact_screening)
        .where(_submission.submission_key.in_(keys), viewer.sees())
    )
    found = {}
    for row in connection.execute(query):
        key, labels = row.submission_key, _labels(row.labels)
        found[key] = Line(
            key=key,
            collection=row.name,
            path=row.path,
            title=row.title,
            submitters=labels.submitters,
            semester=labels.semester.name if labels.semester else None,
            course=labels.course,
            submitted=labels.submitted,
            status=row.status,
            reason=row.reason,
            detail=row.detail,
            state=State(row.state or State.NOT),
            share=row.share,
            findings=len(reviews[key]),
            review=overall(reviews[key]),
        )
    return found


def _reviews(
    connection: Connection, viewer: Viewer, keys: Sequence[int]
) -> dict[int, list[Verdict | None]]:
    query = (
        select(*_finding["submission_key", "review"])
        .join(fact_submission, _submission.submission_key == _finding.source_submission_key)
        .where(_finding.submission_key.in_(keys), viewer.sees_finding(fact_submission))
    )
    reviews = defaultdict(list)
    for key, review in connection.execute(query):
        reviews[key].append(review and Verdict(review))
    return reviews


def _conditions(viewer: Viewer, selection: Selection) -> list[ColumnElement[bool]]:
    collection = schema.dim_collection.c
    of_submissions = (
        select(collection.kind)
        .where(collection.collection_key == _submission.collection_key)
        .scalar_subquery()
    ) == Kind.SUBMISSIONS
    chosen = msgspec.structs.asdict(selection).items()
    return [
        _submission.is_current,
        IS_WORK,
        of_submissions,
        viewer.sees(),
        *(_submission[name] == key for name, key in chosen if key is not None),
    ]


def _students(submitters: Sequence[Submitter]) -> str:
    return "; ".join(str(one.name or one.identifier) for one in submitters)
