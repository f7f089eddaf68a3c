"""From the warehouse and the stored extractions to documents of the index."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import accumulate, chain, pairwise
from typing import Any

import msgspec
import tantivy
from sqlalchemy import Connection, Row, exists, select

from textspur.document import Document, Metadata
from textspur.labels import Labels
from textspur.search.links import links
from textspur.search.position import INDEXED
from textspur.search.schema import (
    ANY_LANGUAGE,
    FACETS,
    NAMED,
    PEOPLE,
    SCHEMA,
    Entry,
    field_name,
    tag,
)
from textspur.search.words import lowered, plain, spaced
from textspur.storage.contents import read_extraction
from textspur.warehouse import schema
from textspur.warehouse.clippings_schema import fact_article, fact_page, fact_picture
from textspur.warehouse.queries import entities_of
from textspur.workspace import Workspace

_submission, _chunk = schema.fact_submission.c, schema.fact_chunk.c
_IS_ARTICLE = exists().where(fact_article.c.submission_key == _submission.submission_key)
_HAS_PICTURES = exists().where(
    fact_page.c.submission_key == _submission.submission_key,
    fact_picture.c.page_key == fact_page.c.page_key,
)
# A title or a folder's name is too short to tell its language, and often not in the text's.
_USUAL_LANGUAGES = ("de", "en")
_SURE_CHARACTERS = 80
_RENAMED = {"authors": "author", "comment_authors": "commenter", "revision_authors": "reviser"}
# Tantivy drops a longer term, and its fast fields fail on one.
_LONGEST_TERM = 10_000


def documents(workspace: Workspace, keys: Sequence[int]) -> Iterator[tantivy.Document]:
    """Those of the submissions that belong in the index."""
    query = (
        select(
            *_submission["submission_key", "document_key", "collection_key", "course_key"],
            *_submission["path", "dossier", "status", "sha256", "labels", "external_id", "extras"],
            schema.dim_collection.c.name.label("collection"),
            schema.dim_document.c.extraction,
            schema.fact_document.c.language_key,
            _IS_ARTICLE.label("is_article"),
            _HAS_PICTURES.label("has_pictures"),
        )
        .join_from(schema.fact_submission, schema.dim_collection)
        .outerjoin(schema.dim_document)
        .outerjoin(schema.fact_document)
        .where(INDEXED, _submission.submission_key.in_(keys))
    )
    with workspace.warehouse.reading() as connection:
        for row in connection.execute(query).all():
            document = None
            if row.document_key:
                document = read_extraction(workspace.store, row.sha256, row.extraction)
                document = document or _from_warehouse(connection, row.document_key)
            fields = _fields(row, document, entities_of(connection, row.document_key))
            yield _indexed(row, document, fields, _foreign_parts(connection, row))


def _foreign_parts(connection: Connection, row: Row) -> Sequence[Row]:
    """Such as the English abstract of a German thesis."""
    foreign = _chunk.document_key == row.document_key, _chunk.language_key != row.language_key
    return connection.execute(select(_chunk.language_key, _chunk.text).where(*foreign)).all()


def _from_warehouse(connection: Connection, key: int) -> Document | None:
    """Without its extraction a document is still found, with page numbers to the nearest chunk."""
    stored = schema.dim_document.c
    row = connection.execute(
        select(stored.format, stored.metadata).where(stored.document_key == key)
    ).first()
    if not row:
        return None
    text, starts = "", list[int]()
    for chunk in connection.execute(
        select(*_chunk["text", "start_offset", "first_page"])
        .where(_chunk.document_key == key)
        .order_by(_chunk.chunk_index)
    ):
        starts += [chunk.start_offset] * ((chunk.first_page or 0) - len(starts))
        text += " " * (chunk.start_offset - len(text))
        text += chunk.text[len(text) - chunk.start_offset :]
    metadata = msgspec.convert(row.metadata, Metadata)
    return Document(
        format=row.format, text=text, paragraphs=[], page_starts=starts, metadata=metadata
    )


def _indexed(
    row: Row,
    document: Document | None,
    fields: dict[str, list[str]],
    foreign: Sequence[Row],
) -> tantivy.Document:
    text, page_starts = _plain_pages(document) if document else ("", [])
    values = {name: [spaced(lowered(value)) for value in found] for name, found in fields.items()}
    # A name in the text must not outrank the text, as metadata does.
    declared = (found for name, found in values.items() if name not in NAMED)
    metadata = list(dict.fromkeys(value for found in declared for value in found))
    own = [row.language_key] if row.language_key else []
    body, unsure = spaced(lowered(text)), [ANY_LANGUAGE] * (len(text) < _SURE_CHARACTERS)
    parts = [
        *((language, body) for language in {*own, *(_USUAL_LANGUAGES if unsure else ())}),
        *((language, spaced(lowered(plain(part)))) for language, part in foreign),
        *((language, " ".join(metadata)) for language in {*own, *_USUAL_LANGUAGES}),
    ]
    languages = sorted({*own, *(language for language, _ in foreign), *unsure})
    entry = Entry(
        row.submission_key, row.collection, row.path, text, page_starts, languages, fields
    )
    folders = accumulate(row.dossier.split("/"), "{}/{}".format)
    content = {
        "key": row.submission_key,
        "text": body,
        "metadata": metadata,
        "tagged": [
            " ".join(tag(name) + word for word in value.split())
            for name, found in values.items()
            for value in found
        ],
        "links": list(chain.from_iterable(links(part.split(), its) for its, part in parts)),
        "collection_key": row.collection_key,
        "course_key": [row.course_key] if row.course_key else [],
        "fields": list(fields),
        "holds": ["article"] * row.is_article + ["pictures"] * row.has_pictures,
        "dossiers": list(folders),
        "link_languages": list({language for language, _ in parts}),
        "text_languages": languages,
        **{name: [one[:_LONGEST_TERM] for one in fields.get(name, [])] for name in FACETS},
    }
    indexed = tantivy.Document.from_dict(content, SCHEMA)
    indexed.add_bytes("entry", msgspec.msgpack.encode(entry))
    return indexed


def _plain_pages(document: Document) -> tuple[str, list[int]]:
    """Page by page, because `plain` moves offsets."""
    edges = [0, *document.page_starts[1:], len(document.text)]
    pages = [plain(document.text[start:end]) for start, end in pairwise(edges)]
    starts = list(accumulate(map(len, pages[:-1]), initial=0))
    return "".join(pages), starts if document.page_starts else []


def _fields(
    row: Row, document: Document | None, entities: dict[str, dict[str, int]]
) -> dict[str, list[str]]:
    labels = msgspec.json.decode(row.labels, type=Labels)
    found: dict[str, Any] = {
        "title": None,
        "dossier": row.dossier,
        "file": row.path.rpartition("/")[2],
        "path": row.path,
        "collection": row.collection,
        "semester": labels.semester and labels.semester.name,
        "course": labels.course,
        "submitter": [one.name or one.identifier for one in labels.submitters],
        "submitter_id": [one.identifier for one in labels.submitters],
        "submitted": labels.submitted,
        "id": row.external_id,
        "status": row.status,
        "language": row.language_key,
    }
    if document:
        declared = msgspec.structs.asdict(document.metadata)
        del declared["title_source"]
        found |= {
            "format": document.format,
            "pages": len(document.page_starts) or None,
            **{_RENAMED.get(name, name): value for name, value in declared.items()},
            "traces": [trace.value for trace in document.metadata.traces],
            "flags": [flag.name for flag in document.flags],
            **msgspec.structs.asdict(document.asides),
        }
    found |= {"person": [found.get(name) for name in PEOPLE], "extras": row.extras}
    found |= {f"named_{kind}": list(names) for kind, names in entities.items()}
    fields: dict[str, dict[str, None]] = defaultdict(dict)
    for name, value in _leaves(found):
        fields[name][value] = None
    return {name: list(values) for name, values in fields.items()}


def _leaves(tree: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """Each value under its dotted name, such as `extras.supervisor.name`."""
    waiting: list[tuple[str, Any]] = [("", tree)]
    while waiting:
        name, value = waiting.pop()
        if isinstance(value, dict):
            waiting += ((f"{name}.{key}" if name else key, value[key]) for key in reversed(value))
        elif isinstance(value, list | tuple):
            waiting += ((name, item) for item in reversed(value))
        elif isinstance(value, datetime):
            yield name, value.isoformat(" ", "minutes")[:16]
        elif value is not None and (text := plain(str(value)).strip()):
            yield field_name(name), text
