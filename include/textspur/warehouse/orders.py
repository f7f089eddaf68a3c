"""Visitors' orders of copies."""

from collections.abc import Collection, Sequence
from datetime import timedelta
from enum import StrEnum

from msgspec import Struct, structs
from sqlalchemy import (
    ColumnElement,
    Connection,
    Row,
    Select,
    case,
    delete,
    exists,
    extract,
    func,
    insert,
    select,
    update,
)

from textspur.keys import key_of
from textspur.warehouse.orders_schema import (
    app_order,
    app_order_customer,
    app_order_page,
    app_order_sender,
)
from textspur.warehouse.orders_terms import Terms
from textspur.warehouse.schema import app_setting
from textspur.warehouse.writes import now, upsert

# Within an hour.
MOST_FROM_AN_ADDRESS, MOST_FROM_ALL = 5, 200
_LAST_NUMBER = "last_order"
_order, _page = app_order.c, app_order_page.c
_cents = _order.pages * _order.page_cents + _order.fee_cents


class OrderStatus(StrEnum):
    NEW = "new"
    IN_PROGRESS = "in_progress"
    COMPLETED = "completed"
    CANCELLED = "cancelled"


class Customer(Struct, frozen=True):
    name: str
    email: str
    address: str
    note: str


class OrderedPage(Struct, frozen=True):
    collection_key: int
    page_key: int
    article_key: int
    dossier: str
    title: str
    # Within its article.
    page: int


class TooManyOrders(Exception):
    pass


def number_of(connection: Connection, form_key: int) -> int | None:
    return connection.scalar(select(_order.number).filter_by(form_key=form_key))


def place(
    connection: Connection,
    form_key: int,
    sender: str,
    customer: Customer,
    pages: Sequence[OrderedPage],
    terms: Terms,
) -> int:
    """Returns its number. No number is given twice, even after a deletion."""
    # Writing the counter's row makes other orders wait until this one is committed.
    upsert(connection, app_setting, [{"name": _LAST_NUMBER, "value": "0"}], keep=True)
    if known := number_of(connection, form_key):
        return known
    last = connection.scalars(select(app_setting.c.value).filter_by(name=_LAST_NUMBER)).one()
    number = int(last) + 1
    _count_sender(connection, number, key_of("sender", sender))
    upsert(connection, app_setting, [{"name": _LAST_NUMBER, "value": str(number)}])
    order = insert(app_order).values(
        number=number,
        form_key=form_key,
        placed=now(),
        status=OrderStatus.NEW,
        pages=len(pages),
        page_cents=terms.page_cents,
        fee_cents=terms.fee_cents,
        currency=terms.currency,
    )
    connection.execute(order)
    upsert(connection, app_order_customer, [{"number": number, **structs.asdict(customer)}])
    rows = [{"number": number, "position": at, **structs.asdict(p)} for at, p in enumerate(pages)]
    upsert(connection, app_order_page, rows)
    return number


def _count_sender(connection: Connection, number: int, address_key: int) -> None:
    old = app_order_sender.c.happened < now() - timedelta(hours=1)
    connection.execute(delete(app_order_sender).where(old))
    recent = list(connection.scalars(select(app_order_sender.c.address_key)))
    if recent.count(address_key) >= MOST_FROM_AN_ADDRESS or len(recent) >= MOST_FROM_ALL:
        raise TooManyOrders
    row = {"number": number, "address_key": address_key, "happened": now()}
    upsert(connection, app_order_sender, [row])


def within(collection_keys: Collection[int]) -> ColumnElement[bool]:
    """The condition that an order has pages of these collections only."""
    outside = _page.collection_key.not_in(collection_keys)
    return ~exists().where(_page.number == _order.number, outside)


def orders(*conditions: ColumnElement[bool]) -> Select:
    """The latest first. The customer's columns are NULL once they have been deleted."""
    customer = app_order_customer.c["name", "email", "address", "note"]
    query = select(app_order, _cents.label("cents"), *customer).outerjoin(app_order_customer)
    return query.where(*conditions).order_by(_order.number.desc())


def count_new(connection: Connection, *conditions: ColumnElement[bool]) -> int:
    query = select(func.count()).where(_order.status == OrderStatus.NEW, *conditions)
    return connection.scalars(query).one()


def pages_of(connection: Connection, number: int) -> list[OrderedPage]:
    query = select(*_page[OrderedPage.__struct_fields__]).filter_by(number=number)
    return [OrderedPage(*row) for row in connection.execute(query.order_by(_page.position))]


def set_status(connection: Connection, number: int, status: OrderStatus) -> None:
    """The first completion dates the invoice, for good."""
    change = update(app_order).filter_by(number=number).values(status=status)
    if status is OrderStatus.COMPLETED:
        change = change.values(completed=func.coalesce(_order.completed, now()))
    connection.execute(change)


def delete_order(connection: Connection, number: int) -> None:
    """Of a completed order only the customer goes, so that the monthly totals stay true."""
    connection.execute(delete(app_order_customer).filter_by(number=number))
    connection.execute(delete(app_order_sender).filter_by(number=number))
    is_unbilled = _order.status != OrderStatus.COMPLETED
    connection.execute(delete(app_order).filter_by(number=number).where(is_unbilled))


def monthly_totals(connection: Connection, *conditions: ColumnElement[bool]) -> Sequence[Row]:
    """By the month in which they were placed, the latest first, and without cancelled orders."""
    year, month = (extract(part, _order.placed).label(part) for part in ("year", "month"))
    is_completed = _order.status == OrderStatus.COMPLETED
    query = (
        select(year, month, _order.currency, func.count().label("orders"))
        .add_columns(func.sum(_order.pages).label("pages"), func.sum(_cents).label("cents"))
        .add_columns(func.sum(case((is_completed, _cents), else_=0)).label("completed_cents"))
        .where(_order.status != OrderStatus.CANCELLED, *conditions)
        .group_by(year, month, _order.currency)
        .order_by(year.desc(), month.desc(), _order.currency)
    )
    return connection.execute(query).all()
