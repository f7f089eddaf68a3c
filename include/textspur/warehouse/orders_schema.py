"""Which clipping collections are open to the public, and what visitors have ordered."""

from sqlalchemy import BigInteger, Column, DateTime, Integer, String, Text

from textspur.warehouse.schema import (
    Code,
    Name,
    _key,
    _part_of,
    _required,
    _table,
    dim_collection,
)

app_public_collection = _table("app_public_collection", _part_of(dim_collection))
# Amounts are whole cents.
app_order = _table(
    "app_order",
    _key("number", Integer),
    # Of the form that was sent, so that sending it twice makes one order.
    _required("form_key", BigInteger, index=True, unique=True),
    _required("placed", DateTime, index=True),
    _required("status", Code),
    Column("completed", DateTime),
    _required("pages", Integer),
    _required("page_cents", Integer),
    _required("fee_cents", Integer),
    _required("currency", String(3)),
)
# All of an order that is personal.
app_order_customer = _table(
    "app_order_customer",
    _part_of(app_order),
    _required("name", Name),
    _required("email", Name),
    _required("address", Text),
    _required("note", Text),
)
# With no foreign keys, and with the names of its day: an order outlasts changes to the archive.
app_order_page = _table(
    "app_order_page",
    _part_of(app_order),
    _key("position", Integer),
    _required("collection_key", BigInteger),
    _required("page_key", BigInteger),
    _required("article_key", BigInteger),
    _required("dossier", Text),
    _required("title", Text),
    _required("page", Integer),
)
# Apart from the orders, and kept only as long as the limit on them needs it.
app_order_sender = _table(
    "app_order_sender",
    _key("number", Integer),
    _required("address_key", BigInteger),
    _required("happened", DateTime),
)
