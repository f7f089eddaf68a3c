"""Walks every route that the app has, so a new one is covered without being listed here."""

import re

import pytest
from fastapi.routing import iter_route_contexts
from fastapi.testclient import TestClient

from tests.support.archive import snapshot
from tests.web.press import HIDDEN, add, order, text_of
from tests.web.university import PERSONAL
from textspur.web import cookies
from textspur.web.visitors import Turnstile

OPEN = {"/login", "/health", "/static/app.css", "/static/icon.svg"}


def requests(site, keys, **others):
    """Method, path and address of every route and static file, with keys that exist."""
    values = {
        "submission_key": keys["wombat"],
        "source_submission_key": keys["quokka"],
        "collection_key": keys["theses"],
        "course_key": keys["botany"],
        "ending": "pdf",
        "part": "thumbnail",
    } | others
    found = []
    for route in iter_route_contexts(site.app.routes):
        if route.path == "/static":
            names = [file.name for file in route.app.directory.iterdir()]
            found += [("GET", f"/static/{name}", f"/static/{name}") for name in names]
        else:
            address = re.sub(r"{(\w+).*?}", lambda its: str(values.get(its[1], 1)), route.path)
            found += [(method, route.path, address) for method in route.methods]
    assert len(found) > 30
    return sorted(found, key=lambda request: request[1] == "/logout")


def personal_data(response):
    return [word for word in PERSONAL if word.encode() in response.content.lower()]


@pytest.mark.parametrize("credential", ["none", "token and session swapped"])
def test_without_a_login_only_the_login_page_and_the_health_check_answer(site, keys, credential):
    site.account("ada", role="admin")
    client = site.anonymous()
    if credential != "none":
        client.cookies.set(cookies.SESSION, site.secret("ada", "token"))
        client.headers["authorization"] = f"Bearer {site.secret('ada', 'session')}"
    for method, path, address in [*requests(site, keys), ("GET", "", "/nothing/here")]:
        response = client.request(method, address, follow_redirects=False)
        assert not personal_data(response), path
        if path.startswith("/api"):
            assert response.status_code == 401, path
        elif path not in OPEN:
            assert (response.status_code, response.content) == (303, b""), path
            assert response.headers["location"].startswith("/login"), path


def test_an_examiner_with_no_grant_sees_and_changes_nothing(site, keys, examiner, admin):
    before, seen_by_admin = snapshot(), set()
    queries = {}, {"q": "the", "course": keys["botany"], "reason": "empty", "dossier": "new"}
    for method, path, address in requests(site, keys):
        for query in queries:
            response = examiner.request(method, address, params=query, follow_redirects=False)
            assert not personal_data(response), (method, path)
            assert response.status_code < 500, (method, path)
            if path.startswith("/admin"):
                assert response.status_code == 403, (method, path)
            elif "_key}" in path:
                assert response.status_code in (403, 404, 422), (method, path)
        if method == "GET" and personal_data(admin.get(address)):
            seen_by_admin.add(path)
    assert snapshot() == before
    assert {"/", "/list", "/unread"} <= seen_by_admin


def test_no_route_takes_a_form_from_elsewhere(site, keys, admin):
    client = TestClient(site.app, cookies=admin.cookies)
    forgeries = [
        {},
        {"x-csrf-token": "other"},
        {"x-csrf-token": "t", "sec-fetch-site": "same-site"},
        {"x-csrf-token": "t", "origin": "http://other.testserver"},
    ]
    for method, path, address in requests(site, keys):
        for headers in forgeries * (method not in ("GET", "HEAD")):
            assert client.request(method, address, headers=headers).status_code == 403, path


def test_every_page_has_a_strict_policy_and_needs_no_more(site, keys, admin):
    for method, path, address in requests(site, keys):
        if method != "GET":
            continue
        response = admin.get(address)
        assert response.status_code < 500, path
        is_download = "attachment" in response.headers.get("content-disposition", "")
        if "text/html" in response.headers["content-type"] and not is_download:
            policy = response.headers["content-security-policy"]
            assert "default-src 'none'" in policy, path
            assert "unsafe" not in policy, path
            assert not re.search(r"<style| style=| on[a-z]+=|<script(?![^>]* src=)", response.text)
            assert not re.search(r'(src|action|stylesheet" href)="(https?:)?//', response.text), (
                path
            )


def test_a_token_opens_only_the_api(site):
    client = site.api_client("robot", role="admin")
    assert client.get("/api/openapi.json").status_code == 200
    assert client.get("/admin/users", follow_redirects=False).status_code == 303


def of_article(article):
    return {
        "collection_key": article.collection_key,
        "dossier_key": article.dossier_key,
        "article_key": article.submission_key,
        "submission_key": article.submission_key,
        "page_key": article.pages[0].page_key,
    }


def walk_as_visitor(site, press, values):
    """Every answer, while the keys are also in the query, the form and the basket."""
    answers, client = {}, site.anonymous(follow_redirects=False)
    entries = [f"d{values['dossier_key']}", f"a{values['page_key']}", f"p{values['page_key']}"]
    queries = (
        {"q": "the"},
        {"collection": values["collection_key"], "q": "*"},
        {"dossier": values["dossier_key"], "show": "pictures"},
    )
    for method, path, address in requests(site, press.keys, **values):
        for number, query in enumerate(queries if path.startswith("/room") else queries[:1]):
            client.cookies.clear()
            client.cookies.update({cookies.CSRF: "t", cookies.BASKET: ".".join(entries)})
            form = {"entry": entries[number]} if method == "POST" else None
            answers[method, path, number] = client.request(method, address, params=query, data=form)
    return answers


def assert_is_shut(answer, path):
    if path not in OPEN:
        assert answer.status_code == (401 if path.startswith("/api") else 303), path
        assert path.startswith("/api") or answer.headers["location"].startswith("/login"), path


def test_visitors_get_only_the_reading_room_and_only_while_it_is_open(press, site, admin, visitor):
    order(visitor, press.harbour)
    answered = set()
    for (_, path, _), answer in walk_as_visitor(site, press, of_article(press.harbour)).items():
        assert not [word for word in [*HIDDEN, "vera"] if word in text_of(answer).lower()], path
        if path.startswith("/room") or path == "/static/room.css":
            answered |= {path} if answer.status_code < 400 else set()
        else:
            assert_is_shut(answer, path)
    assert answered == {
        "/room",
        "/room/collections/{collection_key}",
        "/room/dossiers/{dossier_key}",
        "/room/articles/{article_key}",
        "/room/images/{page_key}/{part}.jpg",
        "/room/images/{page_key}/pictures/{index}.jpg",
        "/room/search",
        "/room/basket",
        "/room/basket/add",
        "/room/basket/remove",
        "/static/room.css",
    }
    admin.post(f"/admin/room/collections/{press.key}/close")
    for (_, path, _), answer in walk_as_visitor(site, press, of_article(press.harbour)).items():
        assert_is_shut(answer, path)
        assert "harbour" not in answer.text.lower(), path


def test_to_a_visitor_other_collections_are_as_if_they_did_not_exist(press, site, admin, visitor):
    def seen(values):
        site.app.state.turnstile = Turnstile()
        keys = "|".join(map(str, values.values()))
        return {
            request: (
                answer.status_code,
                re.sub(rf'{keys}|name="form" value=".*?"', "", answer.text),
                re.sub(keys, "", answer.headers.get("location", "")),
                answer.cookies.get(cookies.BASKET),
            )
            for request, answer in walk_as_visitor(site, press, values).items()
        }

    closed, thesis = of_article(press.orchard), press.keys["wombat"]
    of_theses = dict.fromkeys(closed, thesis) | {"collection_key": press.keys["theses"]}
    # Having been public leaves nothing behind.
    for action in ("open", "close"):
        admin.post(f"/admin/room/collections/{press.vault}/{action}")
        is_shown = "Orchard" in add(visitor, "a", closed["page_key"]).text
        assert is_shown == (action == "open")
    unknown = seen(dict.fromkeys(closed, 1234567890123))
    assert seen(closed) == unknown
    assert seen(of_theses) == unknown
    assert not [word for word in HIDDEN if word in str(unknown).lower()]
