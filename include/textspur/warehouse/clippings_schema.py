"""Dossiers, their articles, pages and pictures, and what an admin has corrected."""

from sqlalchemy import JSON, BigInteger, Boolean, Column, Date, ForeignKey, Integer, String, Text

from textspur.warehouse.schema import (
    Code,
    LongText,
    Name,
    _key,
    _part_of,
    _required,
    _table,
    _to,
    dim_collection,
    fact_submission,
)

dim_dossier = _table(
    "dim_dossier",
    _key("dossier_key"),
    _to(dim_collection, nullable=False),
    # The folder's name, until an admin gives it another.
    _required("name", Name),
    _required("is_renamed", Boolean),
    _required("path", LongText),
    _required("location", LongText),
)
# What discover compares with the folder.
etl_dossier = _table(
    "etl_dossier",
    _part_of(dim_dossier),
    _required("location_key", BigInteger, index=True),
    # Empty if the folder must be looked at again in any case.
    _required("stamp", Code),
    _required("recipe", Code),
    # Counts corrections, so that articles which were cut before the latest one are not loaded.
    _required("revision", Integer),
    # Its files with their hashes, and the stamps that recur on its pages, as JSON.
    _required("contents", LongText),
)
# Only the articles of the latest split. Each is a submission.
fact_article = _table(
    "fact_article",
    _part_of(fact_submission),
    _to(dim_dossier, nullable=False, index=True),
    # The number of its first page in the dossier, from 1.
    _required("position", Integer),
    Column("title", Text),
    Column("newspaper", Name),
    Column("published", Date),
    _required("is_short_note", Boolean),
    _required("has_title_region", Boolean),
    _required("page_count", Integer),
    # Changes whenever its text, PDF or images would.
    _required("recipe", Code),
)
fact_page = _table(
    "fact_page",
    # It stays as it is when the dossier is split anew, or when files are renamed.
    _key("page_key"),
    Column(
        "submission_key",
        BigInteger,
        ForeignKey(fact_article.c.submission_key, ondelete="CASCADE"),
        nullable=False,
        index=True,
    ),
    # In the article, from 1.
    _required("position", Integer),
    _required("file", Text),
    _required("sha256", String(64), index=True),
    # The page's index in the file.
    _required("frame", Integer),
    # The colour scan that belongs to it, if there is one.
    Column("colour_file", Text),
    Column("colour_sha256", String(64), index=True),
    _required("rotation", Integer),
    # Names, in storage, what was read on it and the images that were made of it.
    _required("edition", Code),
)
fact_picture = _table(
    "fact_picture",
    _part_of(fact_page),
    _key("picture_index", Integer),
    # In the pixels of the file.
    *(_required(f"box_{side}", Integer) for side in ("left", "top", "right", "bottom")),
)
# An article that stays on record after a new split has no pages, and an erasure must still find it.
etl_article_page = _table(
    "etl_article_page",
    _part_of(fact_submission),
    Column("sha256", String(64), primary_key=True, index=True),
    _key("frame", Integer),
)
# Tied to a page's content, so it holds whatever comes before or after, and wherever the page lies.
etl_correction = _table(
    "etl_correction",
    _key("sha256", String(64)),
    _key("frame", Integer),
    _required("correction", JSON),
)
# Articles that a new split has replaced, and that may still have objects in storage.
etl_replaced = _table("etl_replaced", _key("submission_key"), _required("sha256", String(64)))
