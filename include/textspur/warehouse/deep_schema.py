"""How far the deep pass has come with each document."""

from sqlalchemy import Boolean, Column, Integer

from textspur.warehouse.schema import Code, _part_of, _required, _table, dim_document

etl_deep = _table(
    "etl_deep",
    _part_of(dim_document),
    # The text that the stored vectors were made from, and the model that made them.
    _required("extraction", Code),
    _required("recipe", Code),
    _required("sentences", Integer),
    Column("segment", Code),
    _required("is_aligned", Boolean),
)
