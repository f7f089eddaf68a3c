"""The vectors in object storage, under the content's hash, and the table that lists them."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

from sqlalchemy import Connection, delete, select

from textspur.deep.vectors import Vectors
from textspur.keys import digest
from textspur.outcome import TextspurError
from textspur.storage.store import Store
from textspur.warehouse.deep_schema import etl_deep
from textspur.warehouse.schema import dim_document
from textspur.workspace import Workspace


class Stored(NamedTuple):
    document_key: int
    extraction: str
    vectors: Vectors


def vectors_folder(sha256: str) -> str:
    return f"vectors/{sha256[:2]}/{sha256}"


def vectors_key(sha256: str, extraction: str, recipe: str) -> str:
    return f"{vectors_folder(sha256)}/{digest(extraction, recipe)}.parquet"


def write_vectors(store: Store, sha256: str, made: tuple[str, str], vectors: Vectors) -> None:
    """`made` are the extraction and the recipe. A content has the vectors of one of each."""
    store.remove(vectors_folder(sha256))
    store.write_table(vectors_key(sha256, *made), vectors.table())


def read_vectors(
    workspace: Workspace, recipe: str, document_keys: Iterable[int]
) -> Iterator[Stored]:
    """Of those that have any. A document whose vectors are lost becomes due again."""
    query = select(dim_document.c.sha256, etl_deep.c.extraction).join_from(dim_document, etl_deep)
    for key in document_keys:
        with workspace.warehouse.reading() as connection:
            row = connection.execute(
                query.where(etl_deep.c.document_key == key, etl_deep.c.recipe == recipe)
            ).first()
        if row is None:
            continue
        try:
            table = workspace.store.read_table(vectors_key(row.sha256, row.extraction, recipe))
        except TextspurError:
            workspace.warehouse.write(partial(_unlist, key=key))
        else:
            yield Stored(key, row.extraction, Vectors.from_table(table))


def _unlist(connection: Connection, key: int) -> None:
    connection.execute(delete(etl_deep).filter_by(document_key=key))
