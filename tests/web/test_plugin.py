"""The app inside the real Airflow UI."""

import json

import httpx2

from tests.support.archive import command
from tests.support.servers import free_ports, running, wait_for
from tests.web.press import order
from tests.web.site import chromium
from textspur.orchestration.embedded import EmbeddedAirflow


def test_airflows_login_decides_who_gets_in(press, visitor, tmp_path):
    order(visitor, press.bridge)
    airflow, (port,) = EmbeddedAirflow(), free_ports(1)
    address, passwords = f"http://127.0.0.1:{port}", tmp_path / "passwords.json"
    passwords.write_text(json.dumps({"boss": "secret", "operator": "secret"}))
    environment = airflow.environment | {
        "AIRFLOW__API__PORT": str(port),
        "AIRFLOW__CORE__SIMPLE_AUTH_MANAGER_USERS": "boss:admin,operator:op",
        "AIRFLOW__CORE__SIMPLE_AUTH_MANAGER_PASSWORDS_FILE": str(passwords),
    }
    with (
        running(airflow.command("api-server"), tmp_path / "log", env=environment),
        httpx2.Client(base_url=address, timeout=60, trust_env=False) as operator,
        chromium(base_url=address, locale="en") as page,
    ):
        wait_for(lambda: operator.get("/textspur/health").status_code == 200, "Airflow")
        assert operator.get("/textspur/list").status_code == 401
        assert "Coast" in operator.get("/textspur/room", follow_redirects=True).text
        login = operator.post("/auth/token", json={"username": "operator", "password": "secret"})
        operator.cookies.set("_token", login.json()["access_token"])
        assert operator.get("/textspur/list").status_code == 403
        assert operator.get("/textspur/room/basket").status_code == 200
        command("users", "add", "eva", "--no-password", "--course", "Geology")

        page.goto("/")
        page.fill("[name=username]", "boss")
        page.fill("[name=password]", "secret")
        page.keyboard.press("Enter")
        page.get_by_role("link", name="Textspur").click()
        app = page.frame_locator("iframe")
        app.get_by_role("link", name="Submissions").click()
        with page.expect_download() as download:
            app.get_by_role("link", name="XLSX").click()
        assert download.value.suggested_filename == "submissions.xlsx"
        app.get_by_role("link", name="Clippings").click()
        app.get_by_role("link", name="Orders").click()
        app.get_by_role("link", name="Order 1").click()
        app.get_by_role("link", name="Invoice", exact=True).click()
        with page.expect_download() as download:
            app.get_by_role("link", name="Download to print").click()
        assert download.value.suggested_filename == "invoice-1.html"
        app.get_by_role("link", name="Order 1").click()
        app.get_by_role("link", name="Admin").click()
        app.get_by_role("link", name="eva").click()
        app.get_by_label("Airflow user").fill("operator")
        app.get_by_role("button", name="Save").click()
        app.get_by_text("Saved.").wait_for()

        listed = operator.get("/textspur/list?q=Dingo").text
        assert ("Dingo" in listed, "Wombat" in listed) == (True, False)
        token = command("users", "token", "eva").stdout.strip()
        operator.cookies.clear()
        bearer = {"authorization": f"Bearer {token}"}
        assert operator.get("/textspur/api/openapi.json", headers=bearer).status_code == 200
    log = (tmp_path / "log").read_text()
    assert ("/textspur/list" in log, "Dingo" in log) == (True, False)
