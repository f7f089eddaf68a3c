"""What the archive holds, as far as a viewer may see it: counts, and the tree of its folders."""

import unicodedata
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import islice
from typing import Any

from msgspec import Struct
from sqlalchemy import Connection, Row, case, func, or_, select

from textspur.outcome import Reason, Status
from textspur.warehouse.schema import dim_collection, dim_course, dim_semester, fact_submission
from textspur.web.memo import remembered
from textspur.web.viewer import Viewer

_submission = fact_submission.c
# Lock files and the like are nobody's work, but a file that the manifest misses is.
IS_WORK = or_(_submission.status != Status.SKIPPED, _submission.reason == Reason.NO_FILE)


class Entry(Struct, frozen=True, gc=False):
    """A dossier with the number of files in and below it, or a file with its key."""

    name: str
    files: int = 0
    submission_key: int | None = None


def alphabetical(name: str) -> str:
    """Sorts Ärger among the As."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    return (
        letters if name.isascii() else "".join(c for c in letters if not unicodedata.combining(c))
    )


@remembered
def holdings(connection: Connection, viewer: Viewer) -> Sequence[Row]:
    """The number of files for each collection, semester, course and outcome."""
    groups = _submission["status", "reason", "collection_key", "semester_key", "course_key"]
    counts = (
        select(*groups, func.count().label("files"), func.count(case((IS_WORK, 1))).label("works"))
        .where(_submission.is_current, viewer.sees())
        .group_by(*groups)
        .subquery()
    )
    query = (
        select(
            counts,
            dim_collection.c.name.label("collection"),
            dim_collection.c.kind,
            dim_semester.c.name.label("semester"),
            dim_course.c.name.label("course"),
        )
        .join_from(counts, dim_collection)
        .outerjoin(dim_semester, dim_semester.c.semester_key == counts.c.semester_key)
        .outerjoin(dim_course, dim_course.c.course_key == counts.c.course_key)
        .order_by(dim_semester.c.start_date.desc(), dim_course.c.name, dim_collection.c.name)
    )
    return connection.execute(query).all()


@remembered
def totals(
    connection: Connection, viewer: Viewer, *columns: str, of: str = "works", **only: object
) -> Counter[tuple[Any, ...]]:
    """Sums `files` or `works` up by some columns of `holdings`, the latest semester first."""
    rows = [row._mapping for row in holdings(connection, viewer)]
    for name, value in only.items():
        rows = [row for row in rows if value is None or row[name] == value]
    sums: Counter[tuple[Any, ...]] = Counter()
    for row in rows:
        sums[tuple(row[name] for name in columns)] += row[of]
    return +sums


@remembered
def unread_keys(connection: Connection, viewer: Viewer, reason: Reason) -> Sequence[int]:
    query = (
        select(_submission.submission_key)
        .where(_submission.is_current, viewer.sees())
        .filter_by(status=reason.status, reason=reason)
        .order_by(_submission.collection_key, _submission.path)
    )
    return connection.scalars(query).all()


@remembered
def dossier_index(
    connection: Connection, viewer: Viewer, collection_key: int, dossier: str
) -> dict[str, list[Entry]]:
    """A dossier's entries by their first letter, and all of them under the empty letter."""
    paths, prefix = _paths(connection, viewer, collection_key), dossier and f"{dossier}/"
    entries, sizes = [], Counter[str]()
    for path, key in islice(paths, bisect_left(paths, (prefix, 0)), None):
        if not path.startswith(prefix):
            break
        name, is_folder, _ = path.removeprefix(prefix).partition("/")
        if is_folder:
            sizes[name] += 1
        else:
            entries.append(Entry(name, submission_key=key))
    entries += [Entry(name, files) for name, files in sizes.items()]
    entries.sort(key=lambda entry: (not entry.files, alphabetical(entry.name)))
    index = {"": entries}
    for entry in entries:
        index.setdefault(first_letter(entry.name[:1]), []).append(entry)
    return index


@remembered
def _paths(connection: Connection, viewer: Viewer, collection_key: int) -> list[tuple[str, int]]:
    query = select(*_submission["path", "submission_key"]).where(
        _submission.is_current, _submission.collection_key == collection_key, IS_WORK, viewer.sees()
    )
    return sorted((path, key) for path, key in connection.execute(query))


@lru_cache
def first_letter(character: str) -> str:
    first = alphabetical(character)[:1]
    return first.upper() if "a" <= first <= "z" else "#"
