import io
import re
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime

from fastapi import FastAPI
from fastapi.testclient import TestClient
from pypdf import PdfReader

from tests.web.press import CUSTOMER, TERMS, add, open_to_public, order, order_form, text_of
from textspur.warehouse import orders
from textspur.warehouse.orders import Customer, OrderedPage, OrderStatus
from textspur.warehouse.orders_terms import Terms
from textspur.web import cookies
from textspur.web.app import create_app
from textspur.web.gate import AirflowUser


def test_an_order_keeps_its_prices_and_its_text_stays_text(press, admin, visitor):
    sent = order(visitor, press.harbour, name="<i>Vera</i>\u202e\0", note="{{ 7 * 7 }}")
    assert "the number 1." in sent.text
    assert "The basket is empty" in visitor.get("/room/basket").text
    admin.post("/admin/room", data=TERMS | {"page_price": "9"})
    order(visitor, press.bridge)
    for path in ["/orders", "/orders/1", "/orders/1/invoice"]:
        page = admin.get(path)
        assert "&lt;i&gt;Vera&lt;/i&gt;" in page.text and "2.70 EUR" in text_of(page), path
        assert "\u202e" not in page.text
    assert "{{ 7 * 7 }}" in admin.get("/orders/1").text
    assert "2 Seiten zu je 0,10 EUR" in text_of(admin.get("/orders/1/invoice?ui=de"))
    assert len(PdfReader(io.BytesIO(admin.get("/orders/1/pages.pdf").content)).pages) == 2
    admin.post("/orders/2/status", data={"status": "completed"})
    assert "2 3 14.20 EUR 11.50 EUR" in text_of(admin.get("/orders/totals?ui=en"))


def test_an_order_is_taken_once_and_only_as_it_was_shown(press, admin, visitor, monkeypatch):
    def send(**changes):
        return visitor.post("/room/basket/order", data=form | changes)

    add(visitor, "d", press.harbour.dossier_key)
    form = order_form(visitor)
    for changes in [{"name": " "}, {"email": "vera@example"}, {"note": "x" * 801}]:
        refused = send(**changes)
        assert (refused.status_code, "2 Sample Lane" in refused.text) == (422, True)
    admin.post("/admin/room", data=TERMS | {"fee": "3"})
    assert send().status_code == 409
    form = order_form(visitor)
    assert ["the number 1." in send().text for _ in range(2)] == [True, True]
    monkeypatch.setattr(orders, "MOST_FROM_AN_ADDRESS", 1)
    assert order(visitor, press.bridge).status_code == 429
    assert "Order 2" not in admin.get("/orders").text


def test_staff_see_only_the_orders_of_their_collections(press, site, admin, visitor, examiner):
    open_to_public(admin, press.vault)
    order(visitor, press.harbour)
    add(visitor, "d", press.orchard.dossier_key)
    order(visitor, press.harbour, name="Otto Other")
    staff = site.client("stella", collections=["press"])
    for client, expected in [(admin, [1, 2]), (staff, [1]), (examiner, [])]:
        assert [n for n in (1, 2) if f"Order {n}" in client.get("/orders").text] == expected
        assert re.findall(r"(\d) new order", client.get("/").text) == list(map(str, expected[-1:]))
        for path in ["", "/pages.pdf", "/invoice"]:
            assert [n for n in (1, 2) if client.get(f"/orders/{n}{path}").is_success] == expected
    assert "1 2 2.70 EUR" in text_of(staff.get("/orders/totals"))
    assert staff.post("/orders/2/delete", data={"sure": "on"}).status_code == 404
    assert staff.post("/orders/2/status", data={"status": "cancelled"}).status_code == 404


def test_deleting_leaves_no_personal_data_but_the_totals(press, admin, visitor, home):
    def stored():
        return b"".join(path.read_bytes() for path in home.glob("warehouse.sqlite*"))

    order(visitor, press.harbour)
    order(visitor, press.bridge)
    admin.post("/orders/1/status", data={"status": "completed"})
    assert b"Vera Visitor" in stored()
    for number in (1, 2):
        admin.post(f"/orders/{number}/delete", data={"sure": "on"})
    assert not [value for value in CUSTOMER.values() if value.encode() in stored()]
    assert [admin.get(f"/orders/{path}").status_code for path in (1, "1/invoice", 2)] == [
        200,
        404,
        404,
    ]
    assert "1 2 2.70 EUR 2.70 EUR" in text_of(admin.get("/orders/totals"))
    assert "the number 3." in order(visitor, press.bridge).text


def test_orders_at_the_same_time_keep_to_the_limit_and_sum_up(any_warehouse, site, monkeypatch):
    def place(form, sender="one", currency="EUR"):
        customer, pages = Customer("N", "E", "A", ""), [OrderedPage(1, 1, 1, "D", "T", 1)] * 3
        terms = Terms("A", 10, 7, currency, "")
        try:
            return warehouse.write(
                lambda db: orders.place(db, form, sender, customer, pages, terms)
            )
        except orders.TooManyOrders:
            return 0

    warehouse = site.workspace.warehouse
    monkeypatch.setattr(orders, "now", lambda: datetime(2030, 12, 31, 23, 59, 59))
    with ThreadPoolExecutor(4) as threads:
        assert sorted(threads.map(place, range(8))) == [0, 0, 0, 1, 2, 3, 4, 5]
    monkeypatch.setattr(orders, "now", lambda: datetime(2031, 1, 1, 1))
    assert [place(8), place(9, currency="CHF")] == [6, 7]
    for number, status in [(1, OrderStatus.CANCELLED), (2, OrderStatus.COMPLETED)]:
        warehouse.write(lambda db, n=number, s=status: orders.set_status(db, n, s))
    with warehouse.reading() as connection:
        assert orders.monthly_totals(connection, orders.within([1])) == [
            (2031, 1, "CHF", 1, 3, 37, 0),
            (2031, 1, "EUR", 1, 3, 37, 0),
            (2030, 12, "EUR", 4, 12, 148, 37),
        ]


def test_under_airflows_prefix_and_login(press, site, visitor):
    async def login(request):
        name = request.headers.get("user")
        return AirflowUser(name, is_admin=name == "boss") if name else None

    airflow = FastAPI()
    airflow.mount("/textspur", create_app(site.workspace, login))
    for user, refusal in [("", 401), ("operator", 403)]:
        client = TestClient(
            airflow,
            "http://testserver/textspur",
            cookies={cookies.CSRF: "t"},
            headers={"x-csrf-token": "t", "user": user},
        )
        assert "Coast" in client.get("/room").text
        form = {"entry": f"d{press.harbour.dossier_key}", "back": "/textspur/room/search"}
        assert client.post("/room/basket/add", data=form).url.path == form["back"]
        assert "Thank you" in client.post("/room/basket/order", data=order_form(client)).text
        assert client.get("/orders").status_code == refusal
        assert client.get(f"/room/articles/{press.orchard.submission_key}").status_code == 404
    client.headers["user"] = "boss"
    assert "Download to print" in client.get("/orders/2/invoice").text
    saved = client.get("/orders/2/invoice?download=true")
    assert "attachment" in saved.headers["content-disposition"]
    assert ("@page" in saved.text, "/textspur" in saved.text) == (True, False)
