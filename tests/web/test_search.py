import pytest

from tests.support.archive import ingest, pdf, prose, put


@pytest.fixture(autouse=True)
def archive(share):
    first = pdf(
        prose(1), "The glaze melts &lt;b&gt;fast.", title="Glazes", author="Erika Platzhalter"
    )
    put(share / "pottery/a.pdf", first)
    put(share / "pottery/b.pdf", pdf(f"Glaze. {prose(1)}", author="Erika Platzhalter"))
    put(share / "physics/copy.pdf", first)
    put(share / "physics/c.txt", "A glazier and his glaze.")
    put(share / "physics/d.txt", "Something else.")
    ingest(share, "--pattern", "{course}/*", "--no-screen")


def key(client, query):
    (hit,) = client.get("/api/search", params={"q": query}).json()["hits"]
    return hit["submission_key"]


def test_results_are_marked_escaped_and_linked_to_their_page(admin):
    page = admin.get("/search", params={"q": "melting"}).text
    assert "<mark>melts</mark> &lt;b&gt;fast" in page
    assert f'/submissions/{key(admin, "file:a")}?page=2"' in page


def test_the_api(admin):
    answer = admin.get("/api/search", params={"q": 'glaze "', "limit": 1, "format": "pdf"}).json()
    assert (answer["total"], len(answer["hits"]), list(answer["hints"])) == (3, 1, ["unbalanced"])
    assert answer["facets"]["person"] == {"Erika Platzhalter": 3}


def test_a_course_grant_holds_on_every_route(site, admin):
    eva, own, other = (
        site.client("eva", courses=["pottery"]),
        key(admin, "file:a"),
        key(admin, "copy"),
    )
    for address in (
        "/search?q=glaze",
        "/api/search?q=glaze",
        "/search/builder?field=format&value=&weight=1&need=should",
        f"/submissions/{own}/similar",
    ):
        assert "copy.pdf" in admin.get(address).text
        assert "physics" not in eva.get(address).text and "b.pdf" in eva.get(address).text
    assert admin.get("/search/suggestions?q=glazi").json() == ["glazier"]
    assert eva.get("/search/suggestions?q=glazi").json() == []
    assert eva.get(f"/submissions/{other}/similar").status_code == 404


def test_similar_by_traces_and_by_text(admin):
    traces, text = admin.get(f"/submissions/{key(admin, 'file:a')}/similar").text.split("By text")
    assert traces.index("The very same file") < traces.index("Erika Platzhalter")
    assert "b.pdf" in text and "c.txt" not in text


def test_odd_input_is_no_server_error(admin):
    for query in ("C++", "a@example.org", '"', "*", "\0", "glaze " * 1_700):
        for name in ("q", "dossier", "person"):
            assert admin.get("/search", params={name: query, "page": 1_000_000}).status_code == 200
        row = {"field": query, "value": query, "weight": 0, "need": "must"}
        assert admin.get("/search/builder", params=row).status_code == 200
    assert admin.get("/search/builder?field=title").status_code == 400
    assert admin.get("/search/builder?field=title&value=&weight=nan&need=must").status_code == 422


def test_in_a_browser(site, admin):
    with site.browser("ada") as page:
        page.goto("/search")
        page.keyboard.type("glazi")
        page.wait_for_selector("#suggestions option[value=glazier]", state="attached")
        page.fill("[name=q]", "glaze")
        page.keyboard.press("Enter")
        page.click("#facets >> text=TXT")
        page.wait_for_selector("h2:text-is('1 hit')")

        page.click("text=Query builder")
        page.locator("[name=field]").first.select_option("author")
        page.locator("[name=value]").first.fill("erika")
        page.click("text=Add a row")
        page.locator("[name=field]").nth(2).select_option("course")
        page.locator("[name=value]").nth(2).fill("physics")
        page.locator("[name=need]").nth(2).select_option("should")
        with page.expect_navigation():
            page.locator("[name=value]").nth(2).press("Enter")
        page.wait_for_selector("tbody tr:nth-child(3)")
        assert page.locator("th").all_inner_texts() == ["Document", "Score", "Author", "Course"]
        assert page.locator("td").all_inner_texts()[1:4] == ["2.0", "Erika Platzhalter", "physics"]
