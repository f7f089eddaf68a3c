"""Walks every route that the app has, so a new one is covered without being listed here."""

import re

import pytest
from fastapi.routing import iter_route_contexts
from fastapi.testclient import TestClient

from tests.support.archive import snapshot
from tests.web.university import PERSONAL
from textspur.web import cookies

OPEN = {"/login", "/health", "/static/app.css", "/static/icon.svg"}


def requests(site, keys):
    """Method, path and address of every route and static file, with keys that exist."""
    values = {
        "submission_key": keys["wombat"],
        "source_submission_key": keys["quokka"],
        "collection_key": keys["theses"],
        "course_key": keys["botany"],
    }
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
