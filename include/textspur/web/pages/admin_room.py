"""The reading room's prices and address, and opening a clipping collection to the public."""

import re

from fastapi import APIRouter, Request, Response

from textspur.warehouse import orders_terms
from textspur.warehouse.orders_terms import Terms
from textspur.web.context import Key, SharedWorkspace, log_access
from textspur.web.forms import Line, Lines
from textspur.web.money import cents_of, money
from textspur.web.problem import Problem
from textspur.web.rendering import redirect, render
from textspur.workspace import Workspace

router = APIRouter(prefix="/admin/room")
_LONGEST = 1_000


@router.get("")
def settings(request: Request, workspace: SharedWorkspace) -> Response:
    with workspace.warehouse.reading() as connection:
        terms = orders_terms.terms(connection) or Terms("", 0, 0, "EUR", "")
    typed = {
        "address": terms.address,
        "page_price": money(request.state.language, terms.page_cents),
        "fee": money(request.state.language, terms.fee_cents),
        "currency": terms.currency,
        "footer": terms.footer,
    }
    return _page(request, workspace, typed)


@router.post("")
def save(
    request: Request,
    workspace: SharedWorkspace,
    address: Lines = "",
    page_price: Line = "",
    fee: Line = "",
    currency: Line = "",
    footer: Lines = "",
) -> Response:
    page_cents, fee_cents = cents_of(page_price), cents_of(fee)
    if page_cents is None or fee_cents is None:
        error = "amount"
    elif not re.fullmatch("[A-Za-z]{3}", currency):
        error = "currency"
    elif not address or max(len(address), len(footer)) > _LONGEST:
        error = "archive"
    else:
        terms = Terms(address, page_cents, fee_cents, currency.upper(), footer)
        workspace.warehouse.write(lambda connection: orders_terms.set_terms(connection, terms))
        prices = (money("en", cents, terms.currency) for cents in (page_cents, fee_cents))
        log_access(request, "prices", detail=", ".join(prices))
        return redirect(request, "/admin/room", "web.saved")
    typed = {"address": address, "page_price": page_price, "fee": fee, "currency": currency}
    return _page(request, workspace, typed | {"footer": footer}, f"orders.error.{error}")


@router.post("/collections/{collection_key}/open")
def open_to_public(request: Request, workspace: SharedWorkspace, collection_key: Key) -> Response:
    name = _name(workspace, collection_key)
    workspace.warehouse.write(lambda its: orders_terms.open_collection(its, collection_key))
    log_access(request, "open", detail=name)
    return redirect(request, "/admin/room", "orders.admin.opened")


@router.post("/collections/{collection_key}/close")
def close(request: Request, workspace: SharedWorkspace, collection_key: Key) -> Response:
    name = _name(workspace, collection_key)
    workspace.warehouse.write(lambda its: orders_terms.close_collection(its, collection_key))
    log_access(request, "close", detail=name)
    return redirect(request, "/admin/room", "orders.admin.closed")


def _name(workspace: Workspace, key: int) -> str:
    with workspace.warehouse.reading() as connection:
        if name := orders_terms.clipping_collections(connection).get(key):
            return name
    raise Problem(422, "orders.error.not_clippings")


def _page(
    request: Request, workspace: Workspace, typed: dict[str, str], error: str = ""
) -> Response:
    with workspace.warehouse.reading() as connection:
        values = {
            "collections": orders_terms.clipping_collections(connection),
            "public": orders_terms.public_collections(connection),
            "has_terms": bool(orders_terms.terms(connection)),
        }
    status = 422 if error else 200
    return render(
        request, "admin/room.html", status, typed=typed, error=error, longest=_LONGEST, **values
    )
