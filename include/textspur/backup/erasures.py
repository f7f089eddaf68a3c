"""Repeat, in a copy of a warehouse, the erasures that came after it was taken."""

from collections.abc import Iterable

from msgspec import convert, structs
from sqlalchemy import Connection, select

from textspur.dossiers import catalogue
from textspur.dossiers.corrections import WHOLE_FILE, Correction, corrections_of, save
from textspur.dossiers.objects import file_prefix
from textspur.erasure.rows import erase_selection
from textspur.erasure.selection import Selection, Target, select_versions
from textspur.labels import Labels
from textspur.settings import Semesters
from textspur.sources.file import File
from textspur.storage.store import Store
from textspur.warehouse import tombstones
from textspur.warehouse.clippings_schema import etl_correction, fact_article, fact_page
from textspur.warehouse.intake_schema import etl_tombstone
from textspur.warehouse.schema import fact_submission
from textspur.warehouse.writes import in_groups, upsert


def repeat_erasures(copy: Connection, store: Store, later: Connection, months: Semesters) -> int:
    """Returns the number of versions erased. `store` is the copy's."""
    if not tombstones.erasures(later):
        return 0
    keys = select(fact_submission.c.submission_key)
    gone = set(copy.scalars(keys)) - set(later.scalars(keys))
    # An article is known by its pages, which may have been split anew before the erasure.
    gone -= set(copy.scalars(select(fact_article.c.submission_key)))
    hashes = _erased_files(later)
    articles = _with_erased_pages(copy, later, hashes)
    versions = [
        version
        for key in sorted(gone | articles.keys())
        for version in select_versions(copy, Target(submission=str(key))).versions
        # The note on a refused file also goes when the file does, and that is no erasure.
        if version.submission_key == key
        and (key in articles or tombstones.buried(later, [_as_known(version.file)], months))
    ]
    if versions:
        erase_selection(copy, store, Selection(versions, None))
    pages = (page for article in articles.values() for page in article.pages)
    hashes.update(filter(None, (one for p in pages for one in (p.sha256, p.colour_sha256))))
    _take_over_marks(copy, store, later, hashes)
    # These keep out what is still on the share, also if the copy has never held it.
    upsert(copy, etl_tombstone, map(dict, later.execute(select(etl_tombstone)).mappings()))
    tombstones.count_erasure(copy)
    return len(versions)


def _erased_files(connection: Connection) -> set[str]:
    """The hashes of the clippings' files that have an erased page."""
    rows = connection.execute(select(*etl_correction.c["sha256", "correction"]))
    return {sha256 for sha256, said in rows if convert(said, Correction).is_erased}


def _with_erased_pages(
    copy: Connection, later: Connection, hashes: set[str]
) -> dict[int, catalogue.Article]:
    """The same page in another dossier, where it was not erased, does not count."""
    said, keys = corrections_of(later, hashes), set[int]()
    for group in in_groups(hashes):
        pages = select(fact_page).where(fact_page.c.sha256.in_(group))
        held = {page.page_key for page in later.execute(pages)}
        keys.update(
            page.submission_key
            for page in copy.execute(pages)
            if said[page.sha256, page.frame].is_erased and page.page_key not in held
        )
    return catalogue.articles_by_key(copy, keys)


def _take_over_marks(copy: Connection, store: Store, later: Connection, hashes: set[str]) -> None:
    """Erased pages stay out, and those that merely shared an article with one may come back."""
    ours, theirs = corrections_of(copy, hashes), corrections_of(later, hashes)
    marks = {at: theirs[at] for at in {*ours, *theirs} if ours[at] != theirs[at]}
    save(copy, marks)
    for (sha256, frame), mark in marks.items():
        if frame == WHOLE_FILE and mark.is_erased:
            store.remove(file_prefix(sha256))


def erased_contents(connection: Connection, hashes: Iterable[str], months: Semesters) -> list[str]:
    """Those that an erased submission had. Another may still have them."""
    files = [File(location="", size=0, collection="", path="", sha256=one) for one in hashes]
    return [str(file.sha256) for file in tombstones.buried(connection, files, months)]


def _as_known(file: File) -> File:
    """A content is known by its bytes, even if its submitter was corrected before the erasure."""
    return structs.replace(file, labels=Labels()) if file.sha256 else file
