"""Take the pages of articles out of storage, and keep them from coming back."""

from collections.abc import Iterable

from msgspec import structs
from sqlalchemy import Connection

from textspur.dossiers import catalogue, objects
from textspur.dossiers.corrections import WHOLE_FILE, Content, Correction, corrections_of, save
from textspur.storage.store import Store
from textspur.warehouse.clippings_schema import fact_page
from textspur.warehouse.writes import in_groups

_page = fact_page.c


def erase_pages(connection: Connection, store: Store, submission_keys: Iterable[int]) -> None:
    """Within the erasure's transaction, before its rows go. Other submissions are passed over."""
    articles = catalogue.articles_by_key(connection, submission_keys)
    pages = [page for article in articles.values() for page in article.pages]
    contents = {content for page in pages for content in _contents(page)}
    hashes = {sha256 for sha256, _ in contents}
    held = {
        content
        for group in in_groups(hashes)
        for column in (_page.sha256, _page.colour_sha256)
        for page in catalogue.pages(connection, column.in_(group))
        if page.submission_key not in articles
        for content in _contents(page)
    }
    gone = hashes - {sha256 for sha256, _ in held}
    before = corrections_of(connection, hashes)
    marks = {
        content: structs.replace(
            before[content] if content in held else Correction(), is_erased=True
        )
        for content in (*contents, *((sha256, WHOLE_FILE) for sha256 in gone))
    }
    save(connection, marks)
    # The objects go first: nothing would lead to them once their rows are gone.
    for prefix in (
        *map(objects.tei_key, articles),
        *(objects.page_prefix(*content) for content in contents - held),
        *map(objects.file_prefix, gone),
    ):
        store.remove(prefix)


def _contents(page: catalogue.Page) -> list[Content]:
    return [(sha256, page.frame) for sha256 in (page.sha256, page.colour_sha256) if sha256]
