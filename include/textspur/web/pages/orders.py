"""Orders for the staff: their status, their pages as one PDF, the invoice and monthly totals."""

from itertools import groupby
from operator import attrgetter
from pathlib import Path
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Form, Request, Response
from sqlalchemy import Connection, Row, select, true

from textspur.erasure.leftovers import scrub
from textspur.warehouse import orders
from textspur.warehouse.clippings_schema import fact_page
from textspur.warehouse.orders import OrderedPage, OrderStatus
from textspur.warehouse.orders_schema import app_order
from textspur.warehouse.orders_terms import terms
from textspur.warehouse.writes import now
from textspur.web.context import CurrentViewer, Key, SharedWorkspace, log_access
from textspur.web.downloads import attachment
from textspur.web.pages.room import render_in_room
from textspur.web.pages.room_files import one_pdf
from textspur.web.paging import PageNumber, paginate
from textspur.web.problem import Problem
from textspur.web.rendering import redirect, render
from textspur.web.room import CurrentRoom

router = APIRouter(prefix="/orders")
_INVOICE_STYLE = Path(__file__).parents[1] / "static" / "invoice.css"


def _order(workspace: SharedWorkspace, viewer: CurrentViewer, order_key: Key) -> Row:
    with workspace.warehouse.reading() as connection:
        query = orders.orders(app_order.c.number == order_key, viewer.sees_order())
        if found := connection.execute(query).first():
            return found
    raise Problem(404)


Order = Annotated[Any, Depends(_order)]


@router.get("")
def listing(
    request: Request,
    room: CurrentRoom,
    workspace: SharedWorkspace,
    viewer: CurrentViewer,
    status: OrderStatus | None = None,
    page: PageNumber = 1,
) -> Response:
    query = orders.orders(viewer.sees_order(), app_order.c.status == status if status else true())
    with workspace.warehouse.reading() as connection:
        listed = paginate(connection, query, page)
        values = {"orders": listed, "status": status, "statuses": list(OrderStatus)}
        response = render_in_room(request, connection, room, "orders.html", **values)
    if listed.rows:
        log_access(request, "orders")
    return response


@router.get("/totals")
def totals(
    request: Request, room: CurrentRoom, workspace: SharedWorkspace, viewer: CurrentViewer
) -> Response:
    with workspace.warehouse.reading() as connection:
        months = orders.monthly_totals(connection, viewer.sees_order())
        return render_in_room(request, connection, room, "totals.html", months=months)


@router.get("/{order_key}")
def show(request: Request, room: CurrentRoom, workspace: SharedWorkspace, order: Order) -> Response:
    log_access(request, "order", detail=str(order.number))
    with workspace.warehouse.reading() as connection:
        pages = orders.pages_of(connection, order.number)
        present = _articles_now(connection, pages)
        return render_in_room(
            request,
            connection,
            room,
            "order.html",
            order=order,
            articles=_by_article(pages),
            present=present,
            missing=len(pages) - len(present),
            statuses=list(OrderStatus),
        )


@router.get("/{order_key}/pages.pdf")
def pdf(request: Request, workspace: SharedWorkspace, order: Order) -> Response:
    with workspace.warehouse.reading() as connection:
        keys = [page.page_key for page in orders.pages_of(connection, order.number)]
    response = one_pdf(workspace, keys, f"order-{order.number}.pdf")
    log_access(request, "order_pdf", detail=str(order.number))
    return response


@router.get("/{order_key}/invoice")
def invoice(
    request: Request, workspace: SharedWorkspace, order: Order, download: bool = False
) -> Response:
    """Airflow's frame forbids printing, so the invoice also comes as a file that stands alone."""
    if order.name is None:
        raise Problem(404)
    with workspace.warehouse.reading() as connection:
        archive, pages = terms(connection), orders.pages_of(connection, order.number)
    response = render(
        request,
        "room/invoice.html",
        order=order,
        archive=archive,
        date=order.completed or now(),
        articles=_by_article(pages),
        style=_INVOICE_STYLE.read_text("utf-8") if download else "",
    )
    if download:
        response.headers.update(attachment(f"invoice-{order.number}.html"))
    log_access(request, "invoice", detail=str(order.number))
    return response


@router.post("/{order_key}/status")
def change_status(
    request: Request,
    workspace: SharedWorkspace,
    order: Order,
    status: Annotated[OrderStatus, Form()],
) -> Response:
    workspace.warehouse.write(lambda its: orders.set_status(its, order.number, status))
    log_access(request, "order_status", detail=f"{order.number}: {status}")
    return redirect(request, f"/orders/{order.number}", "web.saved")


@router.post("/{order_key}/delete")
def delete(
    request: Request, workspace: SharedWorkspace, order: Order, sure: Annotated[bool, Form()]
) -> Response:
    if not sure:
        raise Problem(422)
    workspace.warehouse.write(lambda connection: orders.delete_order(connection, order.number))
    log_access(request, "order_delete", detail=str(order.number))
    scrub(workspace.warehouse)
    return redirect(request, "/orders", "orders.delete.done")


def _by_article(pages: list[OrderedPage]) -> list[list[OrderedPage]]:
    return [list(its) for _, its in groupby(pages, attrgetter("article_key"))]


def _articles_now(connection: Connection, pages: list[OrderedPage]) -> dict[int, int]:
    """For each page that is still in the archive, the article that it belongs to today."""
    query = select(*fact_page.c["page_key", "submission_key"])
    rows = connection.execute(query.where(fact_page.c.page_key.in_(p.page_key for p in pages)))
    return dict(rows.all())
