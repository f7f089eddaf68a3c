"""Hashes of what was erased, by which it is known again: its place, bytes, submitter, semester."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from posixpath import basename

from sqlalchemy import Connection, delete, select

from textspur.keys import key_of
from textspur.labels import Labels
from textspur.outcome import Reason
from textspur.settings import Semesters
from textspur.sources.file import File
from textspur.warehouse import changes, schema
from textspur.warehouse.enrichment_schema import dim_entity
from textspur.warehouse.intake_schema import etl_given, etl_tombstone
from textspur.warehouse.writes import Row, in_groups, now, upsert

_COUNTER, _NOBODY = "erasures", 0
_Marks = dict[int, dict[int, datetime]]


def erasures(connection: Connection) -> int:
    """Grows whenever something is taken away that a loader may have counted on."""
    return changes.follower(connection, _COUNTER) or 0


def count_erasure(connection: Connection) -> None:
    changes.lock(connection)
    changes.advance(connection, _COUNTER, erasures(connection) + 1)


def submitter_mark(identity: int) -> int:
    return key_of("erased submitter", identity)


def semester_mark(semester_key: int) -> int:
    return key_of("erased semester", semester_key)


def bury_label(connection: Connection, mark: int) -> None:
    upsert(connection, etl_tombstone, _rows([mark], Labels()))


def bury(connection: Connection, files: Iterable[File]) -> None:
    """A file with no location is an earlier version, whose place may be another's by now."""
    rows = []
    for file in files:
        marks = [_content_mark(file), *(_name_mark(file, name) for name in _names(file.path))]
        rows += _rows([*marks, _place_mark(file)] if file.location else marks, file.labels)
    upsert(connection, etl_tombstone, rows)


def remember(connection: Connection, files: Iterable[File]) -> None:
    """These were known by their bytes. As long as they stay as they are, they need no opening."""
    upsert(connection, etl_tombstone, _rows(map(_stamp_mark, files), Labels()))


def buried(connection: Connection, files: Sequence[File], months: Semesters) -> list[File]:
    """Those of some files, all new to the warehouse, that would bring back what was erased."""
    if not erasures(connection):
        return []
    marks: _Marks = defaultdict(dict)
    for group in in_groups({mark for file in files for mark in _all_marks(file)}):
        query = select(etl_tombstone).where(etl_tombstone.c.mark_key.in_(group))
        for mark, owner, erased in connection.execute(query):
            marks[mark][owner] = erased
    return [file for file in files if not file.revives and _is_buried(file, marks, months)]


def drop_orphans(connection: Connection) -> None:
    """Remove the names to which nothing refers any more."""
    count_erasure(connection)
    for table in (
        schema.dim_person,
        schema.dim_submitter,
        schema.dim_application,
        schema.dim_course,
        dim_entity,
    ):
        (key,) = table.primary_key
        unused = (
            key.not_in(select(link.parent).where(link.parent.is_not(None)))
            for other in schema.metadata.tables.values()
            for link in other.foreign_keys
            if link.column is key
        )
        connection.execute(delete(table).where(*unused))
    listed = select(schema.fact_submission.c.file_key).where(schema.fact_submission.c.is_current)
    connection.execute(delete(etl_given).where(etl_given.c.file_key.not_in(listed)))


def _is_buried(file: File, marks: _Marks, months: Semesters) -> bool:
    labels = file.labels
    if _stamp_mark(file) in marks:
        return True
    for mark in (_place_mark(file), _content_mark(file)):
        # Someone else's file is another submission, even with these bytes or in this place.
        owners = marks.get(mark, {})
        if owners and (not labels.submitters or owners.keys() & {_NOBODY, *_owners(mark, labels)}):
            return True
    if file.reason is Reason.NO_FILE:
        mark = _row_mark(file)
        if marks.get(mark, {}).keys() & _owners(mark, labels):
            return True
    # What a student hands in after an erasure must be screened like anyone's work.
    return any(
        not _is_later(labels, erased, months)
        for mark in _label_marks(labels)
        for erased in marks.get(mark, {}).values()
    )


def _is_later(labels: Labels, erased: datetime, months: Semesters) -> bool:
    if labels.submitted:
        return labels.submitted > erased
    return bool(labels.semester and labels.semester.start(months) > erased.date())


def _all_marks(file: File) -> list[int]:
    own = _place_mark, _stamp_mark, _content_mark, _row_mark
    return [*(mark(file) for mark in own), *_label_marks(file.labels)]


def _label_marks(labels: Labels) -> Iterator[int]:
    yield from (submitter_mark(one.identity) for one in labels.submitters if one.identity)
    if labels.semester:
        yield semester_mark(labels.semester.key)


def _place_mark(file: File) -> int:
    return key_of("erased place", file.location)


def _stamp_mark(file: File) -> int:
    return key_of("erased stamp", file.location, file.stamp, file.labels)


def _content_mark(file: File) -> int:
    """A file that was never read is known again when its share is mounted elsewhere."""
    return key_of("erased content", file.sha256 or (file.collection, file.path, file.size))


def _row_mark(file: File) -> int:
    return _name_mark(file, basename(file.path.casefold().rstrip("/")))


def _name_mark(file: File, name: str) -> int:
    return key_of("erased name", file.collection, name)


def _names(path: str) -> set[str]:
    """What a manifest's row may call the file, which is missing once it has left the share."""
    parts = path.casefold().split("/")
    return {*parts, parts[-1].rpartition(".")[0]} - {""}


def _owners(mark: int, labels: Labels) -> set[int]:
    return {key_of(mark, one.identity or one.name) for one in labels.submitters} or {_NOBODY}


def _rows(marks: Iterable[int], labels: Labels) -> list[Row]:
    moment = now()
    return [
        {"mark_key": mark, "owner_key": owner, "erased": moment}
        for mark in marks
        for owner in _owners(mark, labels)
    ]
