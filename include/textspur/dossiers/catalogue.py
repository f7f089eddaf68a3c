"""Read dossiers, articles, pages and pictures. Who may see them is the caller's business."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date

from msgspec import Struct
from sqlalchemy import ColumnElement, Connection, func, select

from textspur.dossiers import objects
from textspur.scan import Box
from textspur.warehouse.clippings_schema import dim_dossier, fact_article, fact_page, fact_picture
from textspur.warehouse.schema import dim_collection, fact_submission
from textspur.warehouse.writes import in_groups

_article, _page = fact_article.c, fact_page.c


class Dossier(Struct):
    dossier_key: int
    collection_key: int
    collection: str
    name: str
    # Of its folder within the source; empty for the source itself.
    path: str
    location: str
    articles: int
    pages: int


class Picture(Struct):
    index: int
    box: Box
    # Keys in storage.
    image: str
    thumbnail: str


class Page(Struct):
    page_key: int
    submission_key: int
    position: int
    file: str
    sha256: str
    frame: int
    colour_file: str | None
    colour_sha256: str | None
    rotation: int
    edition: str
    pictures: list[Picture]

    def object(self, name: str) -> str:
        return objects.page_object(self.sha256, self.frame, self.edition, name)

    @property
    def thumbnail(self) -> str:
        return self.object(objects.THUMBNAIL)

    @property
    def view(self) -> str:
        """The whole page, upright and large enough to read."""
        return self.object(objects.VIEW)


class Article(Struct):
    submission_key: int
    dossier_key: int
    position: int
    title: str | None
    newspaper: str | None
    published: date | None
    is_short_note: bool
    has_title_region: bool
    collection_key: int
    document_key: int
    sha256: str
    path: str
    location: str
    reason: str | None
    pages: list[Page]

    @property
    def pdf(self) -> str:
        return objects.pdf_key(self.sha256)

    @property
    def tei(self) -> str:
        return objects.tei_key(self.submission_key)

    @property
    def title_region(self) -> str | None:
        return self.pages[0].object(objects.TITLE_REGION) if self.has_title_region else None


def dossiers(connection: Connection, *where: ColumnElement[bool]) -> list[Dossier]:
    """Those that have articles. `where` may use dim_dossier and dim_collection."""
    columns = (
        *dim_dossier.c["dossier_key", "collection_key"],
        dim_collection.c.name,
        *dim_dossier.c["name", "path", "location"],
    )
    query = (
        select(*columns, func.count(), func.sum(_article.page_count))
        .select_from(dim_dossier.join(dim_collection).join(fact_article))
        .where(*where)
        .group_by(dim_dossier.c.dossier_key, dim_collection.c.collection_key)
    )
    found = [Dossier(*row[:-1], int(row[-1])) for row in connection.execute(query)]  # type: ignore[call-arg]
    return sorted(found, key=lambda one: (one.collection, one.name.casefold(), one.path))


def articles(
    connection: Connection, *where: ColumnElement[bool], offset: int = 0, limit: int | None = None
) -> list[Article]:
    """In their dossiers' order. `where` may use fact_article and fact_submission."""
    names = Article.__struct_fields__[:-1]
    query = (
        select(*((_article if name in _article else fact_submission.c)[name] for name in names))
        .join_from(fact_article, fact_submission)
        .where(*where)
        .order_by(_article.dossier_key, _article.position)
        .offset(offset or None)
        .limit(limit)
    )
    rows = connection.execute(query).mappings().all()
    held: dict[int, list[Page]] = defaultdict(list)
    for keys in in_groups(row["submission_key"] for row in rows):
        for page in pages(connection, _page.submission_key.in_(keys)):
            held[page.submission_key].append(page)
    # An article that has been replaced between the two queries has no pages any more.
    return [Article(**row, pages=its) for row in rows if (its := held[row["submission_key"]])]


def article(connection: Connection, submission_key: int) -> Article | None:
    return next(iter(articles(connection, _article.submission_key == submission_key)), None)


def pages(connection: Connection, *where: ColumnElement[bool]) -> list[Page]:
    """In their dossiers' order. `where` may use fact_page and fact_article."""
    query = (
        select(fact_page, *list(fact_picture.c)[1:])
        .select_from(fact_page.join(fact_article).outerjoin(fact_picture))
        .where(*where)
        .order_by(_article.dossier_key, _article.position, _page.position)
        .order_by(fact_picture.c.picture_index)
    )
    found: dict[int, Page] = {}
    for row in connection.execute(query):
        own = {name: getattr(row, name) for name in Page.__struct_fields__[:-1]}
        page = found.setdefault(row.page_key, Page(**own, pictures=[]))
        if (index := row.picture_index) is not None:
            image, thumbnail = (
                page.object(objects.picture_name(index, small=s)) for s in (False, True)
            )
            box = row.box_left, row.box_top, row.box_right, row.box_bottom
            page.pictures.append(Picture(index, box, image, thumbnail))
    return list(found.values())


def articles_by_key(connection: Connection, submission_keys: Iterable[int]) -> dict[int, Article]:
    """Keys that are no articles are left out."""
    return {
        one.submission_key: one
        for keys in in_groups(submission_keys)
        for one in articles(connection, _article.submission_key.in_(keys))
    }


def neighbour(connection: Connection, one: Article, *, before: bool = False) -> Article | None:
    """The next article of its dossier, or the one before."""
    at = _article.position
    query = select(_article.submission_key).filter_by(dossier_key=one.dossier_key)
    query = query.where(at < one.position if before else at > one.position)
    key = connection.scalar(query.order_by(at.desc() if before else at).limit(1))
    return None if key is None else article(connection, key)
