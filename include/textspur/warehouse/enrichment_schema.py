"""Entities and tone. Their rows go with their chunk, so a new chunking leaves none behind."""

from typing import Any

from sqlalchemy import Column, Double, ForeignKeyConstraint, Integer, Table

from textspur.warehouse.schema import (
    Code,
    Name,
    _key,
    _part_of,
    _required,
    _table,
    _to,
    fact_chunk,
    fact_document,
)


def _of_chunk(name: str, *columns: Column[Any]) -> Table:
    owner = list(fact_chunk.primary_key)
    table = _table(name, *(_key(key.name, key.type) for key in owner), *columns)
    table.append_constraint(
        ForeignKeyConstraint([key.name for key in owner], owner, ondelete="CASCADE")
    )
    return table


dim_entity = _table(
    "dim_entity", _key("entity_key"), _required("kind", Code), _required("name", Name)
)
fact_entity = _of_chunk(
    "fact_entity", _to(dim_entity, primary_key=True, index=True), _required("mentions", Integer)
)
fact_sentiment = _of_chunk(
    "fact_sentiment",
    _required("sentiment", Double),
    _required("positive_words", Integer),
    _required("negative_words", Integer),
)
# What has been done. A load replaces the document's measures, and these rows go with them.
etl_enrichment = _table(
    "etl_enrichment", _part_of(fact_document), _key("job", Code), _required("recipe", Code)
)
