"""What the API has said about files, and what is left of the erased ones."""

from sqlalchemy import BigInteger, Column, DateTime, String

from textspur.warehouse.schema import LongText, _key, _required, _table

# Labels that outrank those of a file's path and manifest, in all of its versions.
etl_given = _table(
    "etl_given",
    _key("file_key"),
    _required("labels", LongText),
    # Set for a file of one collection's source that was added to another collection.
    Column("source_collection_key", BigInteger),
)
# Hashes only. `owner_key` stands for a submitter of what was erased, or is 0.
etl_tombstone = _table(
    "etl_tombstone", _key("mark_key"), _key("owner_key"), _required("erased", DateTime)
)
# Gone from the warehouse, but perhaps not yet from storage and indexes.
etl_erasure = _table(
    "etl_erasure",
    _key("submission_key"),
    Column("document_key", BigInteger),
    Column("sha256", String(64)),
)
