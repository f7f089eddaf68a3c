"""What the archive holds, as far as a viewer may see it: counts, and the tree of its folders."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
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
    letter: str
    files: int = 0
    submission_key: int | None = None


def alphabetical(name: str) -> str:
    """Sorts Ärger among the As."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    return (
        letters if name.isascii() else "".join(c for c in letters if not unicodedata.combining(c))
    )


@remembered
def holdings(connection: Connection, viewer: Viewer) -> Sequence[Row[Any]]:
    """The number of files for each collection, semester, course and outcome."""
    groups = _submission["collection_key", "semester_key", "course_key", "status", "reason"]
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


def totals(rows: Sequence[Row[Any]], *columns: str, of: str = "works") -> Counter[tuple[Any, ...]]:
    """Sums `holdings` up by some of its columns, in their order."""
    sums: Counter[tuple[Any, ...]] = Counter()
    for row in rows:
        sums[tuple(getattr(row, name) for name in columns)] += int(getattr(row, of))
    return +sums


@remembered
def unread_keys(connection: Connection, viewer: Viewer, reason: Reason) -> Sequence[int]:
    query = (
        select(_submission.submission_key)
        .where(_submission.is_current, _submission.reason == reason, viewer.sees())
        .order_by(_submission.collection_key, _submission.path)
    )
    return connection.scalars(query).all()


@remembered
def folders(
    connection: Connection, viewer: Viewer, collection_key: int
) -> dict[str, dict[str, list[Entry]]]:
    """Each dossier's entries by their first letter, and all of them under the empty letter."""
    query = select(*_submission["path", "submission_key"]).where(
        _submission.is_current, _submission.collection_key == collection_key, IS_WORK, viewer.sees()
    )
    entries: dict[str, list[Entry]] = defaultdict(list)
    sizes: Counter[tuple[str, str]] = Counter()
    for path, key in connection.execute(query):
        *parents, name = path.split("/")
        entries["/".join(parents)].append(Entry(name, _letter(name), submission_key=key))
        sizes.update(("/".join(parents[:depth]), part) for depth, part in enumerate(parents))
    for (parent, name), files in sizes.items():
        entries[parent].append(Entry(name, _letter(name), files))
    return {dossier: _by_letter(its) for dossier, its in entries.items()}


def _by_letter(entries: list[Entry]) -> dict[str, list[Entry]]:
    entries.sort(key=lambda entry: (not entry.files, alphabetical(entry.name)))
    index = {"": entries}
    for entry in entries:
        index.setdefault(entry.letter, []).append(entry)
    return index


def _letter(name: str) -> str:
    first = alphabetical(name[:1])[:1]
    return first.upper() if "a" <= first <= "z" else "#"
