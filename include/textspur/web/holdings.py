"""What the archive holds, as far as a viewer may see it: counts, and the tree of its folders."""

import unicodedata
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache
from operator import attrgetter, itemgetter
from string import ascii_uppercase
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, func, or_, select

from textspur.outcome import Reason, Status
from textspur.warehouse.schema import dim_collection, dim_course, dim_semester, fact_submission
from textspur.web.tallies import Tally, tally
from textspur.web.viewer import Viewer

LETTERS = f"{ascii_uppercase}#"
_submission = fact_submission.c
# Lock files and the like are nobody's work, but a file that the manifest misses is.
IS_WORK = or_(_submission.status != Status.SKIPPED, _submission.reason == Reason.NO_FILE)


class Group(NamedTuple):
    """Files with the same labels and outcome. What they lack is 0 or empty, so that they sort."""

    semester_key: int
    semester: str
    course_key: int
    course: str
    collection_key: int
    collection: str
    kind: str
    status: str
    reason: str
    is_work: bool


class Entry(NamedTuple):
    """A file or a dossier within a dossier. It stands under its first letter, and under none."""

    dossier: str
    letter: str
    is_file: bool
    order: str
    name: str
    submission_key: int = 0


def alphabetical(name: str) -> str:
    """Sorts Ärger among the As."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    return (
        letters if name.isascii() else "".join(c for c in letters if not unicodedata.combining(c))
    )


@lru_cache
def first_letter(character: str) -> str:
    first = alphabetical(character)[:1]
    return first.upper() if "a" <= first <= "z" else "#"


def totals(connection: Connection, viewer: Viewer, *fields: str, **only: object) -> Counter[Any]:
    """The number of files by these fields of `Group`. In `only`, None stands for any value."""
    found = tally(connection, _groups, viewer)
    groups, sums, key = found.items, Counter[Any](), attrgetter(*fields)
    for name, value in only.items():
        if value is not None:
            groups = [group for group in groups if getattr(group, name) == value]
    for group in groups:
        sums[key(group)] += found.counts[group]
    return +sums


def _groups(viewer: Viewer) -> Tally[Group]:
    query = (
        select(func.coalesce(_submission.semester_key, 0), func.coalesce(dim_semester.c.name, ""))
        .add_columns(func.coalesce(_submission.course_key, 0), func.coalesce(dim_course.c.name, ""))
        .add_columns(*dim_collection.c["collection_key", "name", "kind"], _submission.status)
        .add_columns(func.coalesce(_submission.reason, ""), IS_WORK)
        .join_from(fact_submission, dim_collection)
        .outerjoin(dim_semester)
        .outerjoin(dim_course)
        .where(viewer.sees())
    )
    shared = cache(lambda values: [Group(*values)])
    return Tally(query, lambda row: shared(row[:-1]))


def unread_keys(connection: Connection, viewer: Viewer, reason: Reason) -> list[int]:
    return [item[-1] for item in tally(connection, _unread, viewer, reason).items]


def _unread(viewer: Viewer, reason: Reason) -> Tally[tuple[int, str, int]]:
    query = select(*_submission["collection_key", "path"]).where(viewer.sees())
    return Tally(query.filter_by(status=reason.status, reason=reason), lambda row: [tuple(row)])


class Folders:
    """The dossiers of one collection."""

    def __init__(self, connection: Connection, viewer: Viewer, collection_key: int) -> None:
        found = tally(connection, _entries, viewer, collection_key)
        # For a dossier's entry, the files in and below it.
        self._entries, self.files = found.items, found.counts

    def entries(self, dossier: str, letter: str = "") -> list[Entry]:
        """Dossiers first."""
        place, key = (dossier, letter), itemgetter(0, 1)
        entries = self._entries
        return entries[bisect_left(entries, place, key=key) : bisect_right(entries, place, key=key)]


def _entries(viewer: Viewer, collection_key: int) -> Tally[Entry]:
    def listed(dossier: str, name: str, key: int = 0) -> list[Entry]:
        letters, order = ("", first_letter(name[:1])), alphabetical(name)
        return [Entry(dossier, letter, bool(key), order, name, key) for letter in letters]

    @cache
    def leading_to(dossier: str) -> list[Entry]:
        names = dossier.split("/") if dossier else []
        return [one for at, name in enumerate(names) for one in listed("/".join(names[:at]), name)]

    def entries_of(row: Row) -> Sequence[Entry]:
        dossier, _, name = row.path.rpartition("/")
        return leading_to(dossier) + listed(dossier, name, row.submission_key)

    is_here = _submission.collection_key == collection_key
    return Tally(select(_submission.path).where(is_here, IS_WORK, viewer.sees()), entries_of)
