"""Take the pages of articles out of storage, and keep them from coming back."""

from collections.abc import Collection, Container, Iterable

from msgspec import structs
from sqlalchemy import Connection, select

from textspur.dossiers import catalogue, objects
from textspur.dossiers.corrections import WHOLE_FILE, Content, Correction, corrections_of, save
from textspur.sources.file import File
from textspur.storage.store import Store
from textspur.warehouse import tombstones
from textspur.warehouse.clippings_schema import etl_article_page, fact_page
from textspur.warehouse.schema import fact_submission
from textspur.warehouse.submissions import location_key
from textspur.warehouse.writes import in_groups

_page = fact_page.c


def predecessors(connection: Connection, submission_keys: Collection[int]) -> set[int]:
    """What earlier splits, or a load as single files, have left on record of these articles."""
    articles = catalogue.articles_by_key(connection, submission_keys).values()
    contents = {one for article in articles for page in article.pages for one in _contents(page)}
    submission, past = fact_submission.c, etl_article_page.c
    old = select(submission.submission_key).where(~submission.is_current)
    found = set[int]()
    for hashes in in_groups({sha256 for sha256, _ in contents}):
        found.update(connection.scalars(old.where(submission.sha256.in_(hashes))))
        pages = old.join(etl_article_page).add_columns(past.sha256, past.frame)
        rows = connection.execute(pages.where(past.sha256.in_(hashes)))
        found.update(key for key, sha256, frame in rows if (sha256, frame) in contents)
    # A page that was scanned anew is known only by its place.
    for places in in_groups(location_key("", article.location) for article in articles):
        found.update(connection.scalars(old.where(submission.location_key.in_(places))))
    return found


def erase_pages(connection: Connection, store: Store, submission_keys: Collection[int]) -> None:
    """Within the erasure's transaction, before its rows go. Other submissions are passed over."""
    articles = catalogue.articles_by_key(connection, submission_keys)
    pages = [page for article in articles.values() for page in article.pages]
    contents = {content for page in pages for content in _contents(page)}
    hashes = {sha256 for sha256, _ in contents}
    held = held_pages(connection, hashes, but_in=articles)
    gone = hashes - {sha256 for sha256, _ in held}
    before = corrections_of(connection, hashes)
    marks = {
        content: structs.replace(
            before[content] if content in held else Correction(), is_erased=True
        )
        for content in (*contents, *((sha256, WHOLE_FILE) for sha256 in gone))
    }
    save(connection, marks)
    # Or they would come back if the folder were loaded as single files.
    tombstones.bury(connection, (File(location="", sha256=sha256) for sha256 in gone))
    # The objects go first: nothing would lead to them once their rows are gone.
    _remove(store, marks.keys() - held)
    key = etl_article_page.c.submission_key
    for group in in_groups(submission_keys):
        for article in connection.scalars(select(key).where(key.in_(group)).distinct()):
            store.remove(objects.tei_key(article))


def remove_erased(connection: Connection, store: Store, hashes: Iterable[str]) -> None:
    """What a run has written of these files while some of their pages were being erased."""
    erased = {at for at, said in corrections_of(connection, hashes).items() if said.is_erased}
    _remove(store, erased - held_pages(connection, {sha256 for sha256, _ in erased}))


def held_pages(
    connection: Connection, hashes: Iterable[str], but_in: Container[int] = ()
) -> set[Content]:
    """The pages of these files that an article has."""
    return {
        (sha256, frame)
        for group in in_groups(hashes)
        for column in (_page.sha256, _page.colour_sha256)
        for sha256, frame, article in connection.execute(
            select(column, _page.frame, _page.submission_key).where(column.in_(group))
        )
        if article not in but_in
    }


def _remove(store: Store, contents: Iterable[Content]) -> None:
    for sha256, frame in contents:
        is_file = frame == WHOLE_FILE
        store.remove(objects.file_prefix(sha256) if is_file else objects.page_prefix(sha256, frame))


def _contents(page: catalogue.Page) -> list[Content]:
    return [(sha256, page.frame) for sha256 in (page.sha256, page.colour_sha256) if sha256]
