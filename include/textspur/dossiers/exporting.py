"""What `textspur clippings` prints and writes."""

from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct
from sqlalchemy import Connection, select

from textspur.dossiers import catalogue, objects
from textspur.dossiers.catalogue import Article
from textspur.dossiers.model import joined, natural_order, page_name
from textspur.outcome import Reason, Status, TextspurError
from textspur.scan import Box
from textspur.sources.file import is_within, relative
from textspur.warehouse.clippings_schema import dim_dossier, fact_article
from textspur.warehouse.schema import fact_submission
from textspur.workspace import Workspace

_submission = fact_submission.c


class PageRecord(Struct, kw_only=True):
    # Relative to the folder that was asked for.
    file: str
    # In its file, from 1.
    page: int = 1
    # Counts through all dossiers, from 1. None for a page that is in no article.
    article: int | None = None
    rotation: int = 0
    short_note: bool = False
    title: str | None = None
    pictures: list[Box] = []
    colour_file: str | None = None
    status: Status = Status.OK
    reason: Reason | None = None


def page_records(workspace: Workspace, place: str) -> Iterator[PageRecord]:
    """In the order of the files."""
    number = 0
    for path, dossier_key, articles in _dossiers_at(workspace, place):
        with workspace.warehouse.reading() as connection:
            records = list(_left_out(connection, dossier_key, path))
        for article in articles:
            number += 1
            reason = Reason(article.reason) if article.reason else None
            records += (
                PageRecord(
                    file=joined(path, page.file),
                    page=page.frame + 1,
                    article=number,
                    rotation=page.rotation,
                    short_note=article.is_short_note,
                    title=article.title if page.position == 1 else None,
                    pictures=[picture.box for picture in page.pictures],
                    colour_file=page.colour_file and joined(path, page.colour_file),
                    status=reason.status if reason else Status.OK,
                    reason=reason,
                )
                for page in article.pages
            )
        yield from sorted(records, key=lambda one: (natural_order(one.file), one.page))


def write_articles(workspace: Workspace, place: str, out: Path) -> int:
    """In folders like the dossiers', each under the name of its first page. Returns how many."""
    count = 0
    for path, _, articles in _dossiers_at(workspace, place):
        folder = out / path
        if not folder.resolve().is_relative_to(out.resolve()):  # a key on S3 may hold ".."
            raise TextspurError(f"The dossier {path} would lie outside of {out}.")
        for article in articles:
            folder.mkdir(parents=True, exist_ok=True)
            for name, key in _files_of(article):
                (folder / name).write_bytes(workspace.store.read(key))
        count += len(articles)
    return count


def _files_of(article: Article) -> Iterator[tuple[str, str]]:
    names = [page_name(page.file, page.frame) for page in article.pages]
    stem = objects.exported_name(names[0])
    yield f"{stem}.xml", article.tei
    yield f"{stem}.pdf", article.pdf
    if article.title_region:
        yield f"{stem}.{objects.TITLE_REGION}", article.title_region
    for name, page in zip(names, article.pages, strict=True):
        yield f"{objects.exported_name(name)}.{objects.THUMBNAIL}", page.thumbnail
        for picture in page.pictures:
            yield objects.exported_picture(name, picture.index), picture.image


def _dossiers_at(workspace: Workspace, place: str) -> Iterator[tuple[str, int, list[Article]]]:
    query = select(*dim_dossier.c["location", "dossier_key"])
    query = query.where(dim_dossier.c.location.startswith(place, autoescape=True))
    with workspace.warehouse.reading() as connection:
        found = [
            (relative(at, place), key)
            for at, key in connection.execute(query)
            if is_within(at, place)
        ]
    for path, key in sorted(found, key=lambda one: [*map(natural_order, one[0].split("/"))]):
        with workspace.warehouse.reading() as connection:
            articles = catalogue.articles(connection, fact_article.c.dossier_key == key)
        yield path, key, articles


def _left_out(connection: Connection, dossier_key: int, path: str) -> Iterator[PageRecord]:
    query = select(*_submission["status", "reason", "extras"])
    for row in connection.execute(query.filter_by(file_key=dossier_key)):
        yield PageRecord(
            file=joined(path, row.extras["file"]),
            page=row.extras["page"],
            status=Status(row.status),
            reason=Reason(row.reason),
        )
