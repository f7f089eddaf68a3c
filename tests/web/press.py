"""Two clipping collections beside the theses, and how an admin and a visitor use them."""

import re
from types import SimpleNamespace

from tests.dossiers.support import articles, fill, page
from tests.support.archive import ingest, put
from tests.web import university
from textspur.keys import key_of

# Nothing that a visitor gets may hold one of these.
HIDDEN = [*university.PERSONAL, "theses", "vault", "wallaby", "orchard", "pears"]
TERMS = {
    "address": "Archive\n1 Example Road",
    "page_price": "0.10",
    "fee": "2,5",
    "currency": "eur",
}
CUSTOMER = {"name": "Vera Visitor", "email": "vera@example.org", "address": "2 Sample Lane\nTown"}


def load(share):
    """The article on the bridge is in two dossiers of "press" and in one of "vault"."""
    keys = university.load(share)
    put(share / "press/Coast/1.tif", page("harbour", photo=True))
    fill(share / "press/Coast", "continued", "bridge", first=2)
    fill(share / "press/River", "bridge")
    fill(share / "press/Tavern", "continued")
    put(share / "vault/Wallaby/1.tif", page("orchard", photo=True))
    fill(share / "vault/Wallaby", "bridge", first=2)
    for name in ("press", "vault"):
        ingest(share / name, "--collection", name, "--kind", "clippings", "--ocr-language", "eng")
    names = "harbour bridge river_bridge note orchard vault_bridge".split()
    return SimpleNamespace(
        **dict(zip(names, articles(), strict=True)),
        keys=keys,
        key=key_of("collection", "press"),
        vault=key_of("collection", "vault"),
    )


def open_to_public(admin, key):
    assert admin.post("/admin/room", data=TERMS).status_code == 200
    assert admin.post(f"/admin/room/collections/{key}/open").status_code == 200


def add(client, kind, key):
    return client.post("/room/basket/add", data={"entry": f"{kind}{key}"})


def order_form(client):
    hidden = re.findall(r'name="(form|offer)" value="(.*?)"', client.get("/room/basket").text)
    return CUSTOMER | dict(hidden)


def order(client, article, **fields):
    add(client, "a", article.pages[0].page_key)
    return client.post("/room/basket/order", data=order_form(client) | fields)


def text_of(response):
    return " ".join(re.sub(r"<[^>]*>", " ", response.text).split())
