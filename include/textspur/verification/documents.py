"""Each document's original, extraction and rows, a few hundred documents at a time."""

import hashlib
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from sqlalchemy import Row, exists, func, select

from textspur import settings
from textspur.screening.lost_texts import LOST
from textspur.stages.recipes import Recipes
from textspur.storage.contents import extraction_key, original_key, read_extraction
from textspur.storage.scans import stored_scans
from textspur.verification.articles import incomplete_articles
from textspur.verification.faults import Check, Fault, Kind
from textspur.verification.reloading import Reloading
from textspur.warehouse import schema
from textspur.workspace import Workspace

_AT_A_TIME = 500
# Each holds one original in memory.
_READERS = 4
_submission = schema.fact_submission.c


def checks(workspace: Workspace) -> Iterator[Check]:
    key, last, reloading = _submission.document_key, -1, Reloading(workspace)
    while True:
        query = select(key).where(key > last).distinct().order_by(key).limit(_AT_A_TIME)
        with workspace.warehouse.reading() as connection:
            keys = connection.scalars(query).all()
        if not keys:
            return
        yield Check(partial(_find, workspace, keys), reloading.mend)
        last = keys[-1]


def _find(workspace: Workspace, keys: Sequence[int]) -> list[Fault]:
    rows = _rows(workspace, keys)
    with ThreadPoolExecutor(_READERS) as threads:
        found = dict(zip(rows, threads.map(partial(_kinds, workspace), rows.values()), strict=True))
    for key in incomplete_articles(workspace, [k for k, row in rows.items() if row.is_article]):
        found[key] = [Kind.ARTICLE_INCOMPLETE]
    # What has been erased or loaded anew meanwhile was not looked at as it is now.
    now = _rows(workspace, [key for key, kinds in found.items() if kinds])
    return [
        Fault(kind, row.path, row.collection, key)
        for key, row in now.items()
        if row == rows[key]
        for kind in found[key]
    ]


def _rows(workspace: Workspace, keys: Sequence[int]) -> dict[int, Row]:
    """One statement, which sees a load whole or not at all. A latest version names a document."""
    key, measures = _submission.document_key, schema.fact_document.c
    chunks = select(func.count()).where(schema.fact_chunk.c.document_key == key).scalar_subquery()
    has_ngrams = exists().where(schema.fact_ngram.c.document_key == key)
    is_whole = (measures.chunk_count == chunks) & (has_ngrams | (measures.token_count == 0))
    is_article = schema.dim_collection.c.kind == settings.Kind.CLIPPINGS.value
    query = (
        select(key, *_submission["sha256", "path", "recipe", "is_current"])
        .add_columns(schema.dim_collection.c.name.label("collection"))
        .add_columns(schema.dim_document.c.extraction)
        .add_columns(is_whole.label("is_whole"), is_article.label("is_article"))
        .join_from(schema.fact_submission, schema.dim_collection)
        .outerjoin(schema.dim_document)
        .outerjoin(schema.fact_document, measures.document_key == key)
        .where(key.in_(keys))
        .order_by(_submission.is_current, _submission.submission_key)
    )
    with workspace.warehouse.reading() as connection:
        return {row.document_key: row for row in connection.execute(query)}


def _kinds(workspace: Workspace, row: Row) -> list[Kind]:
    store, kinds = workspace.store, []
    if not (row.extraction and row.is_whole):
        kinds.append(Kind.ROWS_MISSING)
    text = read_extraction(store, row.sha256, row.extraction) if row.extraction else None
    if (row.extraction and not text) or (row.is_current and row.recipe == LOST):
        kinds.append(Kind.TEXT_MISSING)
    if row.is_article:  # it is named by its pages, not by the bytes of its PDF
        return [Kind.ARTICLE_INCOMPLETE] if kinds and row.is_current else []
    if text and text.scanned_pages and not stored_scans(store, row.sha256):
        # Once OCR has read it, a document has another extraction beside the plain one.
        plain = Recipes(workspace.settings).extract
        if row.extraction != plain and store.exists(extraction_key(row.sha256, plain)):
            kinds.append(Kind.SCANS_MISSING)
    try:
        if hashlib.sha256(store.read(original_key(row.sha256))).hexdigest() != row.sha256:
            kinds.append(Kind.ORIGINAL_DAMAGED)
    except FileNotFoundError:
        kinds.append(Kind.ORIGINAL_MISSING)
    return kinds
