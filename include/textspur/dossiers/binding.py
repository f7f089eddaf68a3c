"""Searchable pages, bound into one PDF. They are Textspur's own, so no child guards this."""

import io
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import IO

from pypdf import PdfReader, PdfWriter

from textspur.dossiers import catalogue
from textspur.warehouse.clippings_schema import fact_page
from textspur.warehouse.writes import in_groups
from textspur.workspace import Workspace


def joined_pdf(pdfs: Iterable[bytes], title: str | None) -> bytes:
    writer, buffer = PdfWriter(), io.BytesIO()
    for pdf in pdfs:
        writer.append(io.BytesIO(pdf))
    writer.metadata = {"/Producer": "Textspur", **({"/Title": title} if title else {})}
    writer.write(buffer)
    return buffer.getvalue()


def bind(workspace: Workspace, page_keys: Sequence[int], out: IO[bytes]) -> int:
    """In the order given, with a bookmark an article. Returns how many of the pages still exist."""
    with workspace.warehouse.reading() as connection:
        found = {
            page.page_key: page
            for keys in in_groups(page_keys)
            for page in catalogue.pages(connection, fact_page.c.page_key.in_(keys))
        }
        articles = catalogue.articles_by_key(connection, {p.submission_key for p in found.values()})
    pages = (found[key] for key in page_keys if key in found)
    writer = PdfWriter()
    for key, group in groupby(pages, lambda page: page.submission_key):
        if article := articles.get(key):
            source = PdfReader(io.BytesIO(workspace.store.read(article.pdf)))
            indexes = [page.position - 1 for page in group]
            writer.append(source, article.title or article.pages[0].file, indexes)
    writer.metadata = {"/Producer": "Textspur"}
    writer.write(out)
    return len(writer.pages)
