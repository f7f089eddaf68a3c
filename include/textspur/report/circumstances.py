"""What a report says beside the matches: flags, unread pages, and what was compared."""

from collections import defaultdict
from itertools import pairwise

from msgspec import Struct
from sqlalchemy import Connection, case, func, select

from textspur.document import Document, Flag
from textspur.report.audience import Audience
from textspur.screening.works import Work
from textspur.settings import Kind
from textspur.warehouse.schema import (
    dim_collection,
    dim_person,
    fact_submission,
    fact_submission_flag,
)

# A page with fewer characters has at most its number.
_NEXT_TO_NO_TEXT = 10


class Holding(Struct):
    """A collection, or with no name all that lies outside the reader's grants."""

    name: str | None
    kind: Kind | None
    files: int


def person_flags(connection: Connection, submission_key: int) -> list[tuple[Flag, list[str]]]:
    """The flags that depend on who handed the file in, each with the names that raise it."""
    flags = fact_submission_flag.c
    query = (
        select(flags.flag_key, dim_person.c.name)
        .join_from(fact_submission_flag, dim_person)
        .where(flags.submission_key == submission_key)
    )
    people = defaultdict(list)
    for flag, name in sorted(connection.execute(query)):
        people[flag].append(name)
    return [(Flag(flag), names) for flag, names in people.items()]


def pages_without_text(document: Document) -> list[int]:
    bounds = pairwise([*document.page_starts, len(document.text)])
    return [page for page, (start, end) in enumerate(bounds, 1) if end - start < _NEXT_TO_NO_TEXT]


def holdings(connection: Connection, work: Work, audience: Audience) -> list[Holding]:
    """The other files that could be read, by collection."""
    submission = fact_submission.c
    query = (
        select(dim_collection.c.name, dim_collection.c.kind, func.count())
        .add_columns(func.count(case((audience.sees, 1))))
        .join_from(fact_submission, dim_collection)
        .where(submission.is_current, submission.document_key.is_not(None))
        .where(submission.file_key != work.file_key)
        .group_by(*dim_collection.c["name", "kind"])
        .order_by(dim_collection.c.name)
    )
    rows = connection.execute(query).all()
    found = [Holding(name, Kind(kind), granted) for name, kind, _, granted in rows if granted]
    others = sum(files - granted for *_, files, granted in rows)
    return [*found, Holding(None, None, others)] if others else found
