"""What is stored of the articles of clipping collections."""

import os
from collections.abc import Collection, Iterator

from sqlalchemy import select

from textspur.dossiers import catalogue, objects
from textspur.settings import Kind
from textspur.sources.file import File, Work
from textspur.sources.labelling import Source
from textspur.sources.walk import walk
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
    """As a run with --again would take them, unless that would drop an article."""
    holding = select(fact_article.c.dossier_key).join(fact_submission)
    holding = holding.where(_document_key.in_(document_keys)).correlate(None)
    with workspace.warehouse.reading() as connection:
        dossiers = catalogue.dossiers(connection, dim_dossier.c.dossier_key.in_(holding))
    keys = {one.location: one.dossier_key for one in dossiers}
    roots = {(one.collection, one.location.removesuffix(one.path).rstrip("/")) for one in dossiers}
    for collection, root in sorted(roots):
        scan = Scan(Source(collection, Kind.CLIPPINGS, root), root, frozenset())
        for file in due_dossiers(workspace, Request(again=True, scans=True), scan, Summary()):
            key = keys.get(file.location) if file.work is Work.DOSSIER else None
            if key is not None and _has_its_pages(workspace, file, key):
                yield file


def _has_its_pages(workspace: Workspace, dossier: File, dossier_key: int) -> bool:
    """In the folder, or in storage if that has vanished. Else a PDF may be a page's last copy."""
    with workspace.warehouse.reading() as connection:
        pages = catalogue.pages(connection, fact_article.c.dossier_key == dossier_key)
    if dossier.address:
        present = {file.location for file in walk(os.fsdecode(dossier.address), workspace.s3)}
        return all(f"{dossier.location}/{page.file}" in present for page in pages)
    return all(workspace.store.size(key) for page in pages for key in _files(page))


def _files(page: catalogue.Page) -> Iterator[str]:
    return map(objects.file_key, filter(None, (page.sha256, page.colour_sha256)))


def _keys(article: catalogue.Article) -> Iterator[str]:
    yield from filter(None, (article.pdf, article.tei, article.title_region))
    for page in article.pages:
        yield from (page.thumbnail, page.view)
        yield from _files(page)
        for picture in page.pictures:
            yield from (picture.image, picture.thumbnail)
