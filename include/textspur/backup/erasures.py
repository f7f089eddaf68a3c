"""Repeat, in a copy of a warehouse, the erasures that came after it was taken."""

from collections.abc import Iterable

from msgspec import structs
from sqlalchemy import Connection, select

from textspur.erasure.rows import erase_selection
from textspur.erasure.selection import Selection, Target, select_versions
from textspur.labels import Labels
from textspur.settings import Semesters
from textspur.sources.file import File
from textspur.storage.store import Store
from textspur.warehouse import tombstones
from textspur.warehouse.intake_schema import etl_tombstone
from textspur.warehouse.schema import fact_submission
from textspur.warehouse.writes import upsert


def repeat_erasures(copy: Connection, store: Store, later: Connection, months: Semesters) -> int:
    """Returns the number of versions erased. `store` is the copy's."""
    if not tombstones.erasures(later):
        return 0
    keys = select(fact_submission.c.submission_key)
    gone = set(copy.scalars(keys)) - set(later.scalars(keys))
    versions = [
        version
        for key in sorted(gone)
        for version in select_versions(copy, Target(submission=str(key))).versions
        # The note on a refused file also goes when the file does, and that is no erasure.
        if version.submission_key == key
        and tombstones.buried(later, [_as_known(version.file)], months)
    ]
    if versions:
        erase_selection(copy, store, Selection(versions, None))
    # These keep out what is still on the share, also if the copy has never held it.
    upsert(copy, etl_tombstone, map(dict, later.execute(select(etl_tombstone)).mappings()))
    tombstones.count_erasure(copy)
    return len(versions)


def erased_contents(connection: Connection, hashes: Iterable[str], months: Semesters) -> list[str]:
    """Those that an erased submission had. Another may still have them."""
    files = [File(location="", size=0, collection="", path="", sha256=one) for one in hashes]
    return [str(file.sha256) for file in tombstones.buried(connection, files, months)]


def _as_known(file: File) -> File:
    """A content is known by its bytes, even if its submitter was corrected before the erasure."""
    return structs.replace(file, labels=Labels()) if file.sha256 else file
