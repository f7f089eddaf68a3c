"""Which submissions an erasure takes, and what goes with them."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from msgspec import Struct, json
from sqlalchemy import Column, ColumnElement, Connection, select

from textspur.dossiers.erasing import predecessors
from textspur.keys import digest
from textspur.labels import Labels, submitters_from
from textspur.messages import translate
from textspur.messages.said import SaidError
from textspur.names import name_words
from textspur.semester import parse_semester
from textspur.sources.file import File, shown
from textspur.warehouse import schema, tombstones
from textspur.warehouse.reports import reports_quoting
from textspur.warehouse.writes import in_groups

_submission = schema.fact_submission.c


class Target(Struct, frozen=True):
    """Exactly one of the first three. `collection` only says which file is meant."""

    submission: str = ""
    submitter: str = ""
    semester: str = ""
    collection: str = ""


class Version(Struct):
    submission_key: int
    file_key: int
    document_key: int | None
    version: int
    is_current: bool
    file: File


class Selection(Struct):
    versions: list[Version]
    # The tombstone that also keeps out files which have not been loaded yet.
    label_mark: int | None

    @property
    def keys(self) -> list[int]:
        return [version.submission_key for version in self.versions]

    @property
    def seal(self) -> str:
        """Changes with the selection, so that nothing is erased that the preview did not show."""
        return digest(sorted(self.keys), self.label_mark)


class Preview(Struct):
    selection: Selection
    files: int
    group_works: int
    # Contents that stay, since someone else has handed in the same bytes.
    shared_contents: int
    # Other submissions' findings that name one of these as the source.
    findings: int
    reports: int
    # Submissions that stay, under the submitter's name and another number or none.
    namesakes: int

    def sentences(self, language: str) -> list[str]:
        counts = {name: getattr(self, name) for name in self.__struct_fields__[1:]}
        return [translate(language, f"forget.count.{k}", count=n) for k, n in counts.items() if n]


class NoSelection(SaidError):
    section = "forget.error"


def select_versions(connection: Connection, target: Target) -> Selection:
    given = [one.strip() for one in (target.submission, target.submitter, target.semester)]
    if sum(map(bool, given)) != 1:
        raise NoSelection("one_target")
    submission, submitter, semester = given[0], given[1], parse_semester(given[2])
    if given[2] and not semester:
        raise NoSelection("semester")
    mark = None
    if semester:
        mark = tombstones.semester_mark(semester.key)
        named = _versions(connection, _submission.semester_key == semester.key)
    elif submitter:
        identity = _identity(submitter)
        mark, bridge = tombstones.submitter_mark(identity), schema.bridge_submission_submitter.c
        theirs = select(bridge.submission_key).where(bridge.submitter_key == identity)
        named = _versions(connection, _submission.submission_key.in_(theirs))
    else:
        named = _one_file(connection, submission, target.collection.strip())
    for keys in in_groups(predecessors(connection, [one.submission_key for one in named])):
        named += _versions(connection, _submission.submission_key.in_(keys))
    versions = sorted(
        _with_all_versions(connection, named),
        key=lambda one: (one.file.collection, one.file.path, one.version),
    )
    return Selection(versions, mark)


def preview(connection: Connection, target: Target) -> Preview:
    selection = select_versions(connection, target)
    versions, keys = selection.versions, set(selection.keys)
    holders = _pairs(
        connection,
        _submission.document_key,
        _submission.submission_key,
        {version.document_key for version in versions if version.document_key},
    )
    finding = schema.fact_finding.c
    findings = _pairs(connection, finding.source_submission_key, finding.submission_key, keys)
    return Preview(
        selection,
        files=len({one.file_key for one in versions}),
        group_works=len({one.file_key for one in versions if len(one.file.labels.submitters) > 1}),
        shared_contents=len({document for document, holder in holders if holder not in keys}),
        findings=sum(other not in keys for _, other in findings),
        reports=len(reports_quoting(connection, selection.keys)),
        namesakes=_namesakes(connection, target.submitter, keys) if target.submitter else 0,
    )


def _namesakes(connection: Connection, submitter: str, erased: set[int]) -> int:
    """Moodle numbers a student anew for each assignment, and a path may give only the name."""
    people, bridge = schema.dim_submitter.c, schema.bridge_submission_submitter.c
    named = select(people.submitter_key, people.name).where(people.name.is_not(None))
    words = {key: set(name_words(name)) for key, name in connection.execute(named)}
    theirs = words.get(_identity(submitter.strip()))
    alike = [key for key, name in words.items() if name and name == theirs]
    held = _pairs(connection, bridge.submitter_key, bridge.submission_key, alike)
    staying = {key for _, key in held} - erased
    files = _pairs(connection, _submission.submission_key, _submission.file_key, staying)
    return len({file for _, file in files})


def _identity(text: str) -> int:
    found = submitters_from(text, "")
    if len(found) != 1 or not found[0].identity:
        raise NoSelection("identifier")
    return found[0].identity


def _one_file(connection: Connection, text: str, collection: str) -> list[Version]:
    """By its key, its path in the collection, its place on the share or the caller's id."""
    place = text if "://" in text or "\0" in text else os.path.realpath(text)
    is_named = (
        (_submission.path == shown(text))
        | (_submission.location == shown(place))
        | (_submission.external_id == shown(text))
    ) & _submission.is_current
    if text.isdecimal() and len(text) < 20 and int(text) < 2**63:
        is_named |= _submission.submission_key == int(text)
    if collection:
        is_named &= schema.dim_collection.c.name == collection
    named = _versions(connection, is_named)
    if len({one.file_key for one in named}) > 1:
        raise NoSelection("several")
    return named


def _with_all_versions(connection: Connection, named: list[Version]) -> Iterator[Version]:
    """One student's file that has overwritten another's is no version of it."""
    by_file = defaultdict(list)
    for one in named:
        by_file[one.file_key].append(one.file.labels)
    for keys in in_groups(by_file):
        for one in _versions(connection, _submission.file_key.in_(keys)):
            if not all(map(one.file.labels.names_someone_else, by_file[one.file_key])):
                yield one


def _versions(connection: Connection, condition: ColumnElement[bool]) -> list[Version]:
    query = select(schema.fact_submission, schema.dim_collection.c.name).join(schema.dim_collection)
    return [
        Version(
            row.submission_key,
            row.file_key,
            row.document_key,
            row.version,
            row.is_current,
            File(
                location=row.location,
                size=row.bytes,
                collection=row.name,
                path=row.path,
                labels=json.decode(row.labels, type=Labels),
                sha256=row.sha256,
            ),
        )
        for row in connection.execute(query.where(condition))
    ]


def _pairs(
    connection: Connection, asked: Column[Any], other: Column[Any], keys: Iterable[int]
) -> list[tuple[int, int]]:
    return [
        pair
        for group in in_groups(keys)
        for pair in connection.execute(select(asked, other).where(asked.in_(group)))
    ]
