"""A document's rows. Writing them replaces all that the warehouse held for it."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from typing import Any

import msgspec
from sqlalchemy import Connection, Table, delete

from textspur.document import Document, Metadata
from textspur.keys import key_of_hash
from textspur.traces import all_traces
from textspur.warehouse import schema
from textspur.warehouse.dimensions import Dimensions, cut
from textspur.warehouse.writes import Row, in_groups, insert_columns, upsert

_TEXT_COLUMN = 10_000
# MariaDB takes 16 MB in a statement and 32 levels of JSON. The stored extraction has no limit.
_ASIDE_PIECE = 1_000_000
_JSON_BYTES, _JSON_DEPTH = 4 << 20, 24
_PARTS = (
    schema.fact_document,
    schema.fact_chunk,
    schema.fact_ngram,
    schema.fact_aside,
    schema.fact_trace,
    schema.fact_flag,
    schema.bridge_document_person,
)


class DocumentRows:
    """Built before the transaction starts, so that the transaction is short."""

    def __init__(self, dimensions: Dimensions) -> None:
        self._dimensions = dimensions
        self._rows: dict[Table, list[Row]] = defaultdict(list)
        self._columns: dict[Table, dict[str, list[Any]]] = {}

    def add_measures(self, table: Table, columns: dict[str, list[Any]]) -> None:
        self._columns[table] = columns
        for code in set(columns.get("language_key", ())):
            self._dimensions.language(code)

    def add(self, sha256: str, document: Document) -> None:
        key = key_of_hash(sha256)
        self._rows[schema.dim_document].append(self._document(key, sha256, document))
        for table, row in self._parts(document):
            self._rows[table].append({"document_key": key, **row})

    def write(self, connection: Connection) -> None:
        # This locks the documents, so a second loader of the same content waits here.
        upsert(connection, schema.dim_document, self._rows[schema.dim_document])
        for keys in in_groups(row["document_key"] for row in self._rows[schema.dim_document]):
            for table in _PARTS:
                connection.execute(delete(table).where(table.c.document_key.in_(keys)))
        for table in _PARTS:
            upsert(connection, table, self._rows[table])
        for table, columns in self._columns.items():
            insert_columns(connection, table, columns)

    def _document(self, key: int, sha256: str, document: Document) -> Row:
        found = document.metadata
        texts = ("title", "subject", "doi", "company", "template")
        return {
            "document_key": key,
            "sha256": sha256,
            "format": document.format,
            "pages": len(document.page_starts) or None,
            **{name: cut(getattr(found, name), _TEXT_COLUMN) for name in texts},
            "keywords": cut("; ".join(found.keywords), _TEXT_COLUMN),
            "title_source": found.title_source,
            "application_key": self._dimensions.application(found),
            "created": _wall_clock(found.created),
            "modified": _wall_clock(found.modified),
            "printed": _wall_clock(found.printed),
            "created_date_key": self._dimensions.date(found.created),
            "modified_date_key": self._dimensions.date(found.modified),
            "editing_seconds": _big_integer(found.editing_seconds),
            "revision_count": _big_integer(found.revision_count),
            "metadata": _metadata_json(found),
            "extraction": document.extraction,
        }

    def _parts(self, document: Document) -> Iterator[tuple[Table, Row]]:
        for role, names in _people(document.metadata).items():
            for position, name in enumerate(dict.fromkeys(names), 1):
                person = self._dimensions.person(name)
                row = {"person_key": person, "role": role, "position": position}
                yield schema.bridge_document_person, row
        for kind, texts in msgspec.structs.asdict(document.asides).items():
            pieces = (
                text[start : start + _ASIDE_PIECE]
                for text in texts
                for start in range(0, len(text), _ASIDE_PIECE)
            )
            for position, piece in enumerate(pieces, 1):
                yield schema.fact_aside, {"kind": kind, "position": position, "text": piece}
        for trace in all_traces(document):
            yield (
                schema.fact_trace,
                {"trace_key": trace.key, "kind": trace.kind, "value": cut(trace.value) or ""},
            )
        for flag in document.flags:
            name = self._dimensions.flag(flag.name)
            yield (
                schema.fact_flag,
                {"flag_key": name, "count": flag.count, "pages": str(flag.pages)},
            )


def _people(metadata: Metadata) -> dict[str, list[str]]:
    return {
        "author": metadata.authors,
        "last_editor": [metadata.last_modified_by] if metadata.last_modified_by else [],
        "commenter": metadata.comment_authors,
        "reviser": metadata.revision_authors,
        "saver": metadata.saved_by,
    }


def _wall_clock(moment: datetime | None) -> datetime | None:
    return moment and moment.replace(tzinfo=None, microsecond=0)


def _big_integer(number: int | None) -> int | None:
    return number if number is not None and abs(number) < 2**63 else None


def _metadata_json(metadata: Metadata) -> str:
    values = msgspec.to_builtins(msgspec.structs.replace(metadata, traces=[]))
    del values["traces"]
    length = _JSON_BYTES
    while len(encoded := msgspec.json.encode(_bounded(values, length, _JSON_DEPTH))) > _JSON_BYTES:
        length //= 4
    return encoded.decode()


def _bounded(value: Any, length: int, depth: int) -> Any:
    """Strings, lists and objects cut to `length`, and nothing below `depth`."""
    if isinstance(value, str):
        return value[:length]
    if isinstance(value, dict):
        items = list(value.items())[: length if depth else 0]
        return {key[:_TEXT_COLUMN]: _bounded(item, length, depth - 1) for key, item in items}
    if isinstance(value, list | tuple):
        return [_bounded(item, length, depth - 1) for item in value[: length if depth else 0]]
    return value
