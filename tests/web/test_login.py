from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from fastapi import FastAPI
from fastapi.testclient import TestClient

from tests.support.archive import rows
from textspur.warehouse import accounts, accounts_secrets
from textspur.web import cookies
from textspur.web.app import create_app
from textspur.web.gate import AirflowUser

PASSWORD = "correct horse battery"


@pytest.fixture(autouse=True)
def cheap_hashes(monkeypatch):
    monkeypatch.setattr(accounts_secrets, "_COST", (16, 8, 1))


def log_in(client, password=PASSWORD, name="eva", **more):
    form = {"name": name, "password": password, **more}
    return client.post("/login", data=form, follow_redirects=False)


def later(monkeypatch, **time):
    then = accounts_secrets.now() + timedelta(**time)
    monkeypatch.setattr(accounts_secrets, "now", lambda: then)


def is_in(client):
    return client.get("/help", follow_redirects=False).status_code == 200


def test_a_new_installation_has_no_account(site):
    assert "textspur users add" in site.anonymous().get("/").text
    assert site.anonymous().get("/health").json() == {"status": "ok"}
    assert rows("SELECT name FROM app_account") == []


def test_a_session_lasts_until_logout_and_no_secret_is_stored(any_warehouse, site):
    site.account("Eva", password=PASSWORD)
    client = site.anonymous()
    response = log_in(client, next="/help?x=1")
    assert response.headers["location"] == "/help?x=1"
    assert "HttpOnly" in response.headers["set-cookie"]
    assert is_in(client)
    secret = client.cookies[cookies.SESSION]
    stored = str(rows("SELECT * FROM app_account") + rows("SELECT * FROM app_credential"))
    assert "scrypt$" in stored
    assert PASSWORD not in stored
    assert secret not in stored
    assert rows("SELECT account, action FROM app_access") == [("Eva", "login")]
    assert "You are logged out" in client.post("/logout").text
    client.cookies.set(cookies.SESSION, secret)
    assert not is_in(client)


def test_a_session_expires(examiner, monkeypatch):
    assert is_in(examiner)
    later(monkeypatch, hours=13)
    assert not is_in(examiner)


@pytest.mark.parametrize("password", ["", "wrong", "\0", "ü" * 2_000])
def test_wrong_passwords_and_accounts_without_one(site, password):
    site.account("eva", password=PASSWORD)
    site.account("robot")
    for name in ("eva", "robot", "nobody", ""):
        assert log_in(site.anonymous(), password, name).status_code == 401


def test_a_stranger_cannot_send_much(site):
    assert log_in(site.anonymous(), "x" * 20_000).status_code == 413


@pytest.mark.parametrize(
    "target", ["//other.test", "/\\other.test", "/\t/other.test", "http://other.test"]
)
def test_a_login_leads_to_no_other_site(site, target):
    site.account("eva", password=PASSWORD)
    assert log_in(site.anonymous(), next=target).headers["location"] == "/"


def test_guessing_is_throttled_but_locks_nobody_else_out(site, monkeypatch):
    site.account("eva", password=PASSWORD)
    guesser, elsewhere = site.anonymous(), site.anonymous(client=("192.0.2.7", 1))
    for name in ("eva", "nobody"):
        answers = [log_in(guesser, "guess", name).status_code for _ in range(6)]
        assert answers == [401] * 5 + [429]
    assert log_in(guesser).status_code == 429
    assert log_in(elsewhere).status_code == 303
    later(monkeypatch, minutes=16)
    assert log_in(guesser).status_code == 303


def test_the_addresses_of_one_ipv6_subscriber_are_throttled_as_one(site, monkeypatch):
    senders = []
    monkeypatch.setattr(accounts_secrets, "check_password", lambda *its: senders.append(its[-1]))
    for host in ("2001:db8::1", "2001:db8::2"):
        log_in(site.anonymous(client=(host, 1)))
    assert senders == ["2001:db8::/64"] * 2


def test_guesses_at_once_do_not_slip_past_the_throttle(any_warehouse, site):
    site.account("eva", password=PASSWORD)
    with ThreadPoolExecutor(12) as pool:
        answers = list(pool.map(lambda _: log_in(site.anonymous(), "guess").status_code, range(24)))
    assert answers.count(429) >= 24 - 5


def test_guessing_from_many_addresses_or_at_many_names_is_throttled(site):
    def attempts_until_throttled(attempt):
        for number in range(100):
            try:
                accounts_secrets.check_password(site.workspace.warehouse, *attempt(number))
            except accounts_secrets.Throttled:
                return number
        return None

    assert attempts_until_throttled(lambda number: ("eva", "guess", f"host{number}")) == 25
    assert attempts_until_throttled(lambda number: (f"user{number}", "guess", "host")) == 50


def test_a_new_password_needs_the_old_one_and_ends_other_sessions(site):
    other, client = site.client("eva", password=PASSWORD), site.anonymous()
    log_in(client)
    form = {"current": PASSWORD, "password": "a" * 12, "repeated": "a" * 12}
    for fault in ({"current": "wrong"}, {"repeated": "b" * 12}, {"password": "a", "repeated": "a"}):
        assert client.post("/account", data=form | fault).status_code == 400
    assert "has been changed" in client.post("/account", data=form).text
    assert (is_in(client), is_in(other)) == (True, False)
    assert [log_in(other, one).status_code for one in (PASSWORD, "a" * 12)] == [401, 303]


def test_the_language_follows_the_browser_until_one_is_chosen(examiner):
    examiner.headers["accept-language"] = "fr-CH, de-DE;q=0.8, en;q=0.5"
    assert '<html lang="de">' in examiner.get("/help").text
    examiner.get("/help?ui=en")
    assert '<html lang="en">' in examiner.get("/help").text


def test_a_fault_shows_a_page_and_logs_no_text(site, examiner, caplog):
    text = "a student's words"

    @site.app.get("/fault")
    def fault():
        raise ValueError(text)

    site.app.debug = False
    response = examiner.get("/fault")
    assert (response.status_code, "Something went wrong" in response.text) == (500, True)
    assert "ValueError" in caplog.text
    assert text not in caplog.text + response.text


def test_airflow_users_see_nothing_until_mapped(site, keys):
    async def from_header(request):
        name = request.headers.get("user")
        return name and AirflowUser(name, is_admin=name == "boss")

    def get(user, path="/list"):
        return client.get(f"/textspur{path}", headers={"user": user} if user else {})

    airflow = FastAPI()
    airflow.mount("/textspur", create_app(site.workspace, from_header))
    client = TestClient(airflow)
    # An account of the same name is no mapping, and the app's own session does not count here.
    site.account("eva", courses=["Geology"])
    client.cookies.set(cookies.SESSION, site.secret("eva", "session"))
    assert [get(user).status_code for user in (None, "eva", "boss")] == [401, 403, 200]
    site.workspace.warehouse.write(lambda its: accounts.map_airflow_user(its, "eva", "eva"))
    page = get("eva").text
    assert ("Dingo" in page, "Wombat" in page, "Wombat" in get("boss").text) == (True, False, True)
    assert page.count('href="/') == page.count('href="/textspur/')
    assert [get(user, "/admin/users").status_code for user in ("eva", "boss")] == [403, 200]
