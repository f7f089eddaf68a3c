"""Submissions as screening sees them: whose they are, and which came first."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime, time
from typing import Any

import msgspec
from sqlalchemy import ColumnElement, Connection, Result, bindparam, select

from textspur.labels import Claim, Labels
from textspur.names import could_be
from textspur.semester import Semester
from textspur.settings import Kind, Semesters
from textspur.warehouse.dimensions import collection_key, course_key
from textspur.warehouse.schema import dim_collection, fact_submission
from textspur.warehouse.writes import in_groups

_submission = fact_submission.c
_WORKS = (
    select(*_submission["submission_key", "file_key", "document_key", "version", "is_current"])
    .add_columns(*_submission["path", "labels", "status"])
    .add_columns(dim_collection.c.name.label("collection"), dim_collection.c.kind)
    .join_from(fact_submission, dim_collection)
    .where(_submission.document_key.is_not(None))
    .order_by(_submission.submission_key)
)
_OF_DOCUMENTS = _WORKS.where(_submission.document_key.in_(bindparam("keys")))
_OF_FILE = _WORKS.where(_submission.file_key == bindparam("key"))


class Work(msgspec.Struct, kw_only=True):
    """One version of a file. A file that is only being checked has the key 0."""

    submission_key: int = 0
    file_key: int = 0
    document_key: int = 0
    version: int = 1
    is_current: bool = True
    path: str
    collection: str = ""
    kind: Kind = Kind.SUBMISSIONS
    labels: Labels = Labels()
    status: str = "ok"

    @property
    def is_screened(self) -> bool:
        return self.is_current and self.kind is Kind.SUBMISSIONS

    @property
    def identities(self) -> set[int]:
        """Its submitters, as far as they are known by more than a name."""
        return {identity for one in self.labels.submitters if (identity := one.identity)}

    def has_submitter_of(self, other: Work) -> bool:
        """One number beside two quite different names is a mistake, and must hide nothing."""
        if not self.submission_key and self._claim_against(other):
            return False  # or checks would tell by trial whose a hidden source is
        return any(
            ours.identity == theirs.identity and could_be(theirs.name or ours.name or "", [ours])
            for ours in self.labels.submitters
            if ours.identity
            for theirs in other.labels.submitters
        )

    def is_version_of(self, other: Work) -> bool:
        # One student's file that has overwritten another's is no version of it.
        return self.file_key == other.file_key and not self.labels.names_someone_else(other.labels)

    def precedes(self, other: Work, months: Semesters) -> bool:
        """Only labels decide: a file's own dates can accuse the one who was copied from."""
        if (self.kind is Kind.SUBMISSIONS) != (other.kind is Kind.SUBMISSIONS):
            return other.kind is Kind.SUBMISSIONS
        return _is_before(self._against(other, months), other._against(self, months), months)

    def surely_precedes(self, other: Work, months: Semesters) -> bool:
        """A claim makes no source of a file, but it does keep it from being called the later."""
        is_labelled_so = _is_before(self.labels, other.labels, months)
        return self.precedes(other, months) and (is_labelled_so or self.kind != other.kind)

    def age(self, months: Semesters) -> datetime | None:
        """A moment to sort by, earliest first, where anything is known."""
        if self.kind is not Kind.SUBMISSIONS:
            return datetime.min
        if self.labels.claim:
            return self.labels.claim.arrived
        semester = self.labels.semester
        ends = semester and datetime.combine(semester.following().start(months), time.min)
        return self.labels.submitted or ends or None

    def _claim_against(self, other: Work) -> Claim | None:
        """Its claim, if `other` lies outside the grants of the examiner who has made it."""
        if not (claim := self.labels.claim):
            return None
        keys = {collection_key(other.collection), course_key(other.labels.course or "")}
        return claim if keys.isdisjoint(claim.grants) else None

    def _against(self, other: Work, months: Semesters) -> Labels:
        if claim := self._claim_against(other):
            semester = Semester.containing(claim.arrived.date(), months)
            return Labels(semester, submitted=claim.arrived)
        return self.labels


def _is_before(ours: Labels, theirs: Labels, months: Semesters) -> bool:
    if ours.submitted and theirs.submitted:
        # A date with no time does not say when on that day.
        has_times = time.min not in (ours.submitted.time(), theirs.submitted.time())
        if has_times or ours.submitted.date() != theirs.submitted.date():
            return ours.submitted < theirs.submitted
    if ours.semester and theirs.semester:
        return ours.semester < theirs.semester
    if ours.semester and theirs.submitted and not ours.submitted:
        # Work is often handed in after its semester has ended, but before the next has.
        return ours.semester.following().following().start(months) <= theirs.submitted.date()
    return bool(
        ours.submitted and theirs.semester and ours.submitted.date() < theirs.semester.start(months)
    )


def works_of(connection: Connection, document_keys: Iterable[int]) -> dict[int, list[Work]]:
    works = defaultdict(list)
    for keys in in_groups(set(document_keys)):
        for work in _works(connection.execute(_OF_DOCUMENTS, {"keys": keys})):
            works[work.document_key].append(work)
    return works


def versions_of(connection: Connection, file_key: int) -> list[Work]:
    return _works(connection.execute(_OF_FILE, {"key": file_key}))


def select_works(connection: Connection, *conditions: ColumnElement[bool]) -> list[Work]:
    return _works(connection.execute(_WORKS.where(*conditions)))


def _works(rows: Result[*tuple[Any, ...]]) -> list[Work]:
    names = list(rows.keys())
    records = (dict(zip(names, row, strict=True)) for row in rows)
    return [
        Work(**{**one, "kind": Kind(one["kind"]), "labels": _LABELS.decode(one["labels"])})
        for one in records
    ]


def count_unrelated(works: Iterable[Work]) -> int:
    """Versions of a file count as one work, and so do the files of one submitter."""
    count, seen = 0, set[int]()
    for work in sorted(works, key=lambda work: (-len(work.identities), work.submission_key)):
        marks = {work.file_key, *work.identities}
        count += seen.isdisjoint(marks)
        seen |= marks
    return count


_LABELS = msgspec.json.Decoder(Labels)
