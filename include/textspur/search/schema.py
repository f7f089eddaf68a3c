"""The fields of the index, and the entry that it stores for each submission."""

import re
from functools import lru_cache

from msgspec import Struct
from tantivy import Schema, SchemaBuilder

from textspur.keys import digest
from textspur.search.words import lowered, plain

# Raise it when the same submission would be indexed differently. The index then rebuilds itself.
VERSION = 4
# Among the languages of a text that is too short to be sure of them.
ANY_LANGUAGE = "*"
# Who and what the text names, as the deep pass has found.
NAMED = ("named_person", "named_organisation", "named_place")
FACETS = ("collection", "semester", "language", "format", "person", *NAMED)
PEOPLE = ("submitter", "author", "last_modified_by", "commenter", "reviser", "saved_by")
# A query may name these even where no submission has them.
KNOWN_FIELDS = (
    *"text title dossier file path course submitter_id submitted id status pages".split(),
    *"subject keywords doi company application application_version producer template".split(),
    *"created modified printed editing_seconds revision_count".split(),
    *"traces flags comments deleted hidden".split(),
    *FACETS,
    *PEOPLE,
)


class Entry(Struct):
    submission_key: int
    collection: str
    path: str
    text: str
    page_starts: list[int]
    languages: list[str]
    # All metadata, by field name.
    fields: dict[str, list[str]]


def field_name(typed: str) -> str:
    return re.sub(r"[^\w.]+", "_", lowered(plain(typed[:200]))).strip("_")


@lru_cache(maxsize=1_000)
def tag(field: str) -> str:
    """What stands before each word of a field in `tagged`.

    Callers invent fields, so they cannot be in the schema, and Tantivy's JSON fields take no
    wildcards. Two hashes are too far apart for a fuzzy term to slip from one into the other.
    """
    return digest(field)[:10]


def _schema() -> Schema:
    builder = SchemaBuilder()
    builder.add_integer_field("key", indexed=True, fast=True)
    builder.add_bytes_field("entry", stored=True)
    builder.add_text_field("text", tokenizer_name="whitespace")
    builder.add_text_field("metadata", tokenizer_name="whitespace")
    builder.add_text_field("tagged", tokenizer_name="whitespace")
    builder.add_text_field("links", tokenizer_name="raw", index_option="basic")
    for name in ("collection_key", "course_key"):
        builder.add_integer_field(name, indexed=True)
    for name in ("fields", "holds", "dossiers", "link_languages", "text_languages"):
        builder.add_text_field(name, tokenizer_name="raw", index_option="basic")
    for name in FACETS:
        builder.add_text_field(name, fast=True, tokenizer_name="raw", index_option="basic")
    return builder.build()


SCHEMA = _schema()
