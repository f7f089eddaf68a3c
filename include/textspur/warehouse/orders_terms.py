"""What an admin decides about the reading room: its prices, and which collections are public."""

import msgspec
from msgspec import Struct
from sqlalchemy import Connection, delete, select

from textspur.messages.said import SaidError
from textspur.settings import Kind
from textspur.warehouse.orders_schema import app_public_collection
from textspur.warehouse.schema import app_setting, dim_collection
from textspur.warehouse.writes import upsert

_SETTING = "reading_room"


class OrderError(SaidError):
    section = "orders.error"


class Terms(Struct, frozen=True):
    address: str
    page_cents: int
    # Once for each order, as for handling and postage.
    fee_cents: int
    currency: str
    # Under the invoice: bank details, tax, when to pay.
    footer: str

    def cents(self, pages: int) -> int:
        return pages * self.page_cents + self.fee_cents


def terms(connection: Connection) -> Terms | None:
    stored = connection.scalar(select(app_setting.c.value).filter_by(name=_SETTING))
    return msgspec.json.decode(stored, type=Terms) if stored else None


def set_terms(connection: Connection, new: Terms) -> None:
    row = {"name": _SETTING, "value": msgspec.json.encode(new).decode()}
    upsert(connection, app_setting, [row])


def clipping_collections(connection: Connection) -> dict[int, str]:
    query = select(*dim_collection.c["collection_key", "name"]).filter_by(kind=Kind.CLIPPINGS)
    return dict(connection.execute(query.order_by(dim_collection.c.name)).all())


def public_collections(connection: Connection) -> frozenset[int]:
    """The kind is asked each time, since a collection can be given another."""
    query = (
        select(app_public_collection.c.collection_key)
        .join(dim_collection)
        .where(dim_collection.c.kind == Kind.CLIPPINGS)
    )
    return frozenset(connection.scalars(query))


def open_collection(connection: Connection, key: int) -> None:
    if key not in clipping_collections(connection):
        raise OrderError("not_clippings")
    if not terms(connection):
        raise OrderError("no_terms")
    upsert(connection, app_public_collection, [{"collection_key": key}])


def close_collection(connection: Connection, key: int) -> None:
    connection.execute(delete(app_public_collection).filter_by(collection_key=key))
