"""Filling the basket, and sending it as an order."""

import re
import secrets
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response
from msgspec import structs
from sqlalchemy import Connection

from textspur.keys import digest, key_of
from textspur.messages import translate
from textspur.warehouse import orders
from textspur.warehouse.orders import Customer, OrderedPage
from textspur.warehouse.orders_terms import Terms, terms
from textspur.web.basket import MOST_PAGES, Basket, basket_of, entries_in, keep, pages_in
from textspur.web.context import SharedWorkspace
from textspur.web.forms import Line, Lines
from textspur.web.pages.room import render_in_room
from textspur.web.problem import Problem
from textspur.web.rendering import redirect
from textspur.web.room import CurrentRoom, Room, room_of
from textspur.web.visitors import sender

router = APIRouter(prefix="/room/basket")
LONGEST = {"name": 120, "email": 254, "address": 300, "note": 800}
_EMAIL = re.compile(r"[^@\s]+@[^@\s.]+(\.[^@\s.]+)+")
_IN_ROOM = re.compile(r"/room/[!-~]*")


async def _customer(
    name: Line = "", email: Line = "", address: Lines = "", note: Lines = ""
) -> Customer:
    return Customer(name, email, address, note)


@router.get("")
def show(
    request: Request,
    room: CurrentRoom,
    workspace: SharedWorkspace,
    ordered: Annotated[int, Query(ge=0, lt=2**31)] = 0,
) -> Response:
    with workspace.warehouse.reading() as connection:
        return _page(request, connection, room, Customer("", "", "", ""), ordered=ordered)


@router.post("/add")
def add(
    request: Request,
    room: CurrentRoom,
    workspace: SharedWorkspace,
    entry: Line = "",
    back: Line = "",
) -> Response:
    added = entries_in(entry)[:1]
    with workspace.warehouse.reading() as connection:
        basket = basket_of(request, connection, room, added)
    basket.require_limits()
    return keep(request, _return(request, back), basket.entries)


@router.post("/remove")
def remove(
    request: Request,
    room: CurrentRoom,
    workspace: SharedWorkspace,
    entry: Line = "",
    back: Line = "",
) -> Response:
    with workspace.warehouse.reading() as connection:
        entries = basket_of(request, connection, room).entries
    kept = [one for one in entries if entry not in (str(one), "all")]
    return keep(request, _return(request, back), kept)


@router.post("/order")
def order(
    request: Request,
    room: CurrentRoom,
    workspace: SharedWorkspace,
    customer: Annotated[Customer, Depends(_customer)],
    form: Line = "",
    offer: Line = "",
) -> Response:
    form_key = key_of("order", request.state.csrf, form, offer, customer)

    def place(connection: Connection) -> int:
        if known := orders.number_of(connection, form_key):
            return known
        # Asked again inside the transaction, and as a visitor: only what is public is for sale.
        public = room_of(connection, None)
        pages = pages_in(connection, public, basket_of(request, connection, public))
        prices = terms(connection)
        if not (pages and prices and offer == _offer(pages, prices)):
            raise Problem(409, "orders.error.changed")
        return orders.place(connection, form_key, sender(request), customer, pages, prices)

    try:
        _check(request.state.language, customer)
        number = workspace.warehouse.write(place)
        return keep(request, redirect(request, "/room/basket", ordered=number), [])
    except orders.TooManyOrders:
        refusal = Problem(429, "orders.error.too_many")
    except Problem as problem:
        refusal = problem
    with workspace.warehouse.reading() as connection:
        return _page(request, connection, room, customer, refusal)


def _check(language: str, customer: Customer) -> None:
    for name, value in structs.asdict(customer).items():
        label = translate(language, f"orders.form.{name}")
        if len(value) > LONGEST[name]:
            raise Problem(422, "orders.error.too_long", field=label, most=LONGEST[name])
        if not value and name != "note":
            raise Problem(422, "orders.error.required", field=label)
    if not _EMAIL.fullmatch(customer.email):
        raise Problem(422, "orders.error.email")


def _offer(pages: list[OrderedPage], prices: Terms) -> str:
    """An order is taken only for the pages and the amount that its form has shown."""
    return digest([page.page_key for page in pages], prices.cents(len(pages)), prices.currency)


def _page(
    request: Request,
    connection: Connection,
    room: Room,
    customer: Customer,
    refusal: Problem | None = None,
    ordered: int = 0,
) -> Response:
    basket, prices = basket_of(request, connection, room), terms(connection)
    offer = ""
    if prices and _is_for_sale(basket, room):
        offer = _offer(pages_in(connection, room, basket), prices)
    return render_in_room(
        request,
        connection,
        room,
        "basket.html",
        refusal.status if refusal else 200,
        basket=basket,
        terms=prices,
        offer=offer,
        form=secrets.token_urlsafe(12),
        customer=customer,
        longest=LONGEST,
        most_pages=MOST_PAGES,
        refusal=refusal,
        ordered=ordered,
    )


def _is_for_sale(basket: Basket, room: Room) -> bool:
    return 0 < basket.size <= MOST_PAGES and basket.collections <= room.public


def _return(request: Request, back: str) -> Response:
    path = back.removeprefix(request.scope.get("root_path", ""))
    return redirect(request, path if _IN_ROOM.fullmatch(path) else "/room/basket")
