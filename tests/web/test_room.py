import io
import re

import pytest
from pypdf import PdfReader

from tests.dossiers.support import articles
from tests.web.press import TERMS, add, open_to_public, text_of
from textspur.settings import Kind
from textspur.sources.labelling import Source
from textspur.warehouse.sources import register_collection
from textspur.web import basket, cookies, visitors
from textspur.web.pages.room_search import tamed


def found(client, q, **more):
    page = client.get("/room/search", params={"q": q, **more})
    return set(map(int, re.findall(r"/room/articles/(\d+)", page.text))), text_of(page)


def keys_of(*some):
    return {one.submission_key for one in some}


def test_search_pictures_and_duplicates_reach_as_far_as_the_reader(press, site, admin, visitor):
    hits, text = found(visitor, "bridges")
    assert (hits, "2 articles" in text) == (keys_of(press.bridge, press.river_bridge), True)
    assert found(admin, "bridges")[0] == hits | keys_of(press.vault_bridge)
    assert found(visitor, "engin*", dossier=press.bridge.dossier_key)[0] == keys_of(press.bridge)
    for query in ["pears", "gumleaf", "collection:vault", "submitter:wombat", "status:refused"]:
        assert "Nothing found" in found(visitor, query)[1], query
    assert not found(admin, "gumleaf")[0]

    hits, text = found(visitor, "", show="pictures")
    assert (hits, "pictures of 1 article" in text) == (keys_of(press.harbour), True)
    assert found(admin, "pears", show="pictures")[0] == keys_of(press.orchard)
    assert not found(admin, "bridge", show="pictures")[0]

    address = f"/room/articles/{press.bridge.submission_key}"
    for client, expected in [(visitor, ["River"]), (admin, ["River", "Wallaby"])]:
        assert re.findall("River|Wallaby", client.get(address).text) == expected


@pytest.mark.parametrize(
    ("typed", "searched"),
    [
        ("environ* -waste*", "environ* -waste*"),
        ('"new a* b*" bridge*', '"new a b " bridge'),
        ("new-brid\N{FULLWIDTH ASTERISK} secret~2 *dge b?y a*", "new-brid secret dge b y a"),
    ],
)
def test_a_visitors_patterns_do_not_depend_on_the_whole_index(typed, searched):
    assert tamed(typed).split() == searched.split()


def test_whole_pages_and_files_need_a_grant_even_where_it_is_public(press, site, visitor, examiner):
    key, page = press.harbour.submission_key, press.harbour.pages[0].page_key
    staff = site.client("stella", collections=["press"])
    for address, start in {
        f"/clippings/articles/{key}.pdf": b"%PDF",
        f"/clippings/articles/{key}.xml": b"<?xml",
        f"/clippings/pages/{page}.jpg": b"\xff\xd8",
        f"/clippings/pages/{page}/pictures/1.jpg": b"\xff\xd8",
    }.items():
        assert staff.get(address).content.startswith(start)
        assert examiner.get(address).status_code == 404
    for client in (staff, examiner, visitor):
        shown = client.get(f"/room/articles/{key}").text
        assert ("lighthouse" in shown, "/admin/" in shown) == (client is staff, False)
        assert client.get(f"/room/images/{page}/title.jpg").status_code == 200
        assert client.get(f"/room/images/{page}/note.jpg").status_code == 404
        assert client.get(f"/room/articles/{press.orchard.submission_key}").status_code == 404
    add(examiner, "p", page)
    assert examiner.get("/clippings/basket.pdf").status_code == 403
    assert staff.get(f"/submissions/{key}").url.path == f"/room/articles/{key}"
    assert staff.get(f"/browse/{press.key}").url.path == f"/room/collections/{press.key}"


def test_a_short_note_shows_whole(press, visitor):
    image = f"/room/images/{press.note.pages[0].page_key}/note.jpg"
    for path in [f"dossiers/{press.note.dossier_key}", f"articles/{press.note.submission_key}"]:
        assert image in visitor.get(f"/room/{path}").text
    assert visitor.get(image).content.startswith(b"\xff\xd8")


def test_only_clippings_can_be_public(press, site, admin):
    def become(kind):
        source = Source("press", kind, "")
        site.workspace.warehouse.write(lambda its: register_collection(its, source))

    opening, visitor = f"/admin/room/collections/{press.key}/open", site.anonymous()
    assert "Save the prices" in admin.post(opening).text
    assert admin.post("/admin/room", data=TERMS | {"fee": "1.234"}).status_code == 422
    admin.post("/admin/room", data=TERMS)
    assert admin.post(f"/admin/room/collections/{press.keys['theses']}/open").status_code == 422
    assert visitor.get("/room").url.path == "/login"
    admin.post(opening)
    assert "Coast" in visitor.get("/room").text
    for kind in (Kind.SUBMISSIONS, Kind.CLIPPINGS):
        become(kind)
        assert visitor.get("/room").url.path == "/login"


def test_a_basket_holds_no_page_twice_and_becomes_one_pdf(press, admin, monkeypatch):
    def texts():
        pages = PdfReader(io.BytesIO(admin.get("/clippings/basket.pdf").content)).pages
        return [re.search("Harbour|lighthouse|Bridge|Orchard", p.extract_text())[0] for p in pages]

    first, second = (page.page_key for page in press.harbour.pages)
    assert admin.get("/clippings/basket.pdf").status_code == 404
    for entry in [("p", second), ("a", press.orchard.pages[0].page_key), ("p", second)]:
        add(admin, *entry)
    assert texts() == ["lighthouse", "Orchard"]
    for entry in [("d", press.harbour.dossier_key), ("a", first)]:
        add(admin, *entry)
    assert texts() == ["Orchard", "Harbour", "lighthouse", "Bridge"]
    monkeypatch.setattr(basket, "MOST_PAGES", 4)
    assert add(admin, "d", press.river_bridge.dossier_key).status_code == 422
    form = {"entry": f"d{press.harbour.dossier_key}", "back": "//example.org"}
    assert admin.post("/room/basket/remove", data=form).url.path == "/room/basket"
    assert texts() == ["Orchard"]


def test_a_full_basket_fits_into_a_cookie_and_a_spoilt_one_is_empty(visitor):
    assert basket.MOST_ENTRIES * len(f"{basket.Entry('p', 2**63)}.") < 4_000
    visitor.cookies.set(cookies.BASKET, f"p{2**63}.x1..a-1.d{'9' * 5_000}")
    assert "The basket is empty" in visitor.get("/room/basket").text


def test_visitors_requests_are_limited_in_size_and_rate(site, admin, visitor, monkeypatch):
    assert visitor.post("/room/basket/add", data={"entry": "x" * 20_000}).status_code == 413
    assert visitor.get("/room/search", params={"q": "x" * 201}).status_code == 422
    assert visitor.post("/room/basket/add", headers={"x-csrf-token": "no"}).status_code == 403
    monkeypatch.setattr(visitors, "PAGES_A_MINUTE", 1)
    monkeypatch.setattr(visitors, "monotonic", lambda: 0)
    hosts = "2001:db8::1", "2001:db8::2", "2001:db8:1::1", "::ffff:192.0.2.1", "::ffff:192.0.2.2"
    clients = [*(site.anonymous(client=(host, 1)) for host in hosts), admin, admin]
    statuses = [client.get("/room/basket").status_code for client in clients]
    assert statuses == [200, 429, 200, 200, 200, 200, 200]
    monkeypatch.setattr(visitors, "monotonic", lambda: 60)
    assert clients[1].get("/room/basket").status_code == 200


def test_an_admin_corrects_a_dossier(press, admin, visitor):
    def correct(path, **form):
        return admin.post(f"/admin/clippings/{path}", data=form)

    first, second = (page.page_key for page in press.harbour.pages)
    add(visitor, "p", second)
    assert "already starts" in correct(f"pages/{first}/split").text
    assert "This is the new article" in correct(f"pages/{second}/split").text
    assert [len(one.pages) for one in articles()[:3]] == [1, 1, 1]
    assert "1 page" in visitor.get("/room/basket").text
    assert "2 pages" in correct(f"articles/{articles()[0].submission_key}/merge").text
    key, said = articles()[0].submission_key, {"title": "<b>Quay</b>", "newspaper": "Daily Example"}
    correct(f"articles/{key}/describe", **said, published="1961-03-04")
    correct(f"pages/{first}/pictures/1/remove")
    correct(f"dossiers/{press.harbour.dossier_key}/rename", name="Seaside")
    shown = text_of(visitor.get(f"/room/articles/{key}"))
    assert "Seaside &lt;b&gt;Quay&lt;/b&gt; Daily Example · 1961-03-04 · 2 pages" in shown
    assert visitor.get(f"/room/images/{first}/pictures/1.jpg").status_code == 404
    assert found(visitor, "quay seaside daily")[0] == {key}
    assert "Nothing found" in found(visitor, "", show="pictures")[1]
    assert "Removed a picture" in admin.get("/admin/log").text


def test_submissions_stay_out_of_sight_where_their_collection_has_become_clippings(
    press, site, admin, visitor
):
    source = Source("theses", Kind.CLIPPINGS, "")
    site.workspace.warehouse.write(lambda its: register_collection(its, source))
    open_to_public(admin, press.keys["theses"])
    assert "2 articles" in found(visitor, "gumleaf OR bridges")[1]
