"""What is stored of the articles of clipping collections."""

from collections.abc import Collection, Iterator

from sqlalchemy import select

from textspur.dossiers import catalogue, objects
from textspur.settings import Kind
from textspur.sources.file import File, Work
from textspur.sources.labelling import Source
from textspur.stages.counts import Summary
from textspur.stages.dossiers import due_dossiers
from textspur.stages.scope import Request, Scan
from textspur.warehouse.clippings_schema import dim_dossier, fact_article
from textspur.warehouse.schema import fact_submission
from textspur.workspace import Workspace

_document_key = fact_submission.c.document_key


def incomplete_articles(workspace: Workspace, document_keys: Collection[int]) -> set[int]:
    with workspace.warehouse.reading() as connection:
        articles = catalogue.articles(connection, _document_key.in_(document_keys))
    return {one.document_key for one in articles if not all(map(workspace.store.size, _keys(one)))}


def dossiers_of(workspace: Workspace, document_keys: Collection[int]) -> Iterator[File]:
    """As a run with --again would take them."""
    holding = select(fact_article.c.dossier_key).join(fact_submission)
    holding = holding.where(_document_key.in_(document_keys)).correlate(None)
    with workspace.warehouse.reading() as connection:
        dossiers = catalogue.dossiers(connection, dim_dossier.c.dossier_key.in_(holding))
    locations = {one.location for one in dossiers}
    roots = {(one.collection, one.location.removesuffix(one.path).rstrip("/")) for one in dossiers}
    for collection, root in sorted(roots):
        scan = Scan(Source(collection, Kind.CLIPPINGS, root), root, frozenset())
        for file in due_dossiers(workspace, Request(again=True, scans=True), scan, Summary()):
            if file.work is Work.DOSSIER and file.location in locations:
                yield file


def _keys(article: catalogue.Article) -> Iterator[str]:
    yield from filter(None, (article.pdf, article.tei, article.title_region))
    for page in article.pages:
        yield from (page.thumbnail, page.view)
        yield from map(objects.file_key, filter(None, (page.sha256, page.colour_sha256)))
        for picture in page.pictures:
            yield from (picture.image, picture.thumbnail)
