import re
import threading
from pathlib import Path

import msgspec
from fastapi.testclient import TestClient
from lxml import html

from tests.support.archive import rows
from tests.web.site import Site
from textspur.screening.settings import screening_settings
from textspur.settings import Screening
from textspur.warehouse.accounts import account_key
from textspur.workspace import Workspace

ERIK = f"/admin/users/{account_key('erik')}"


def test_grants_act_at_once_and_are_logged(keys, admin, examiner):
    grant = {"scope": "course", "target": "Geology"}
    assert "Saved." in admin.post(f"{ERIK}/grants", data=grant).text
    assert "Dingo" in examiner.get("/list").text
    admin.post(f"{ERIK}/grants", data=grant | {"revoke": "1"})
    assert "Dingo" not in examiner.get("/list").text
    assert (
        "not in the archive yet"
        in admin.post(f"{ERIK}/grants", data=grant | {"target": "Geolgy"}).text
    )
    log = admin.get("/admin/log?account=ada").text
    assert re.findall("Granted|Revoked a grant|Viewed a list", log) == [
        "Granted",
        "Revoked a grant",
        "Granted",
    ]


def test_bad_accounts_are_refused_in_the_viewers_language(admin, examiner):
    for form, said in [
        ({"name": "ERIK"}, "Es gibt schon"),
        ({"name": "airflow:admin"}, "bis zu 64"),
        ({"name": "eva", "password": "short"}, "mindestens 12"),
    ]:
        response = admin.post("/admin/users?ui=de", data=form)
        assert (response.status_code, said in response.text) == (400, True)
    assert "angelegt" in admin.post("/admin/users", data={"name": "eva"}).text
    mapping = {"role": "examiner", "airflow_user": "someone"}
    assert admin.post(f"{ERIK}/details", data=mapping).status_code == 200
    assert admin.post(f"/admin/users/{account_key('eva')}/details", data=mapping).status_code == 400


def test_a_token_is_shown_once_and_can_be_revoked(site, admin, examiner):
    (token,) = re.findall(r"tsp_[\w-]+", admin.post(f"{ERIK}/tokens", data={"label": "LMS"}).text)
    program = TestClient(site.app, headers={"authorization": f"Bearer {token}"})
    assert program.get("/api/openapi.json").status_code == 200
    page = admin.get(ERIK).text
    assert token not in page
    admin.post(
        f"{ERIK}/tokens/revoke", data={"token": re.search('name="token" value="(.+?)"', page)[1]}
    )
    assert program.get("/api/openapi.json").status_code == 401


def test_a_removed_account_is_out_and_no_admin_locks_themselves_out(any_warehouse, admin, examiner):
    assert admin.post(f"{ERIK}/remove").status_code == 400
    admin.post(f"{ERIK}/remove", data={"sure": "on"})
    assert examiner.get("/").url.path == "/login"
    own = f"/admin/users/{account_key('ada')}"
    assert admin.post(f"{own}/remove", data={"sure": "on"}).status_code == 400
    assert admin.post(f"{own}/details", data={"role": "examiner"}).status_code == 400
    assert rows("SELECT name, role FROM app_account") == [("ada", "admin")]


def test_findings_follow_the_settings_of_screening(site, keys, admin):
    def save(form):
        response = admin.post("/admin/screening", data=form)
        for thread in threading.enumerate():
            if thread.name == "screening":
                thread.join()
        return response.status_code, rows("SELECT COUNT(*) FROM fact_finding WHERE share > 0")[0][0]

    form = dict(html.fromstring(admin.get("/admin/screening").text).forms[-1].form_values())
    assert save(form | {"candidates": "0"}) == (422, 2)
    del form["quotations"]
    assert save(form | {"shortest_match": "5000"}) == (200, 0)
    expected = msgspec.structs.replace(Screening(), shortest_match=5000, quotations=False)
    assert screening_settings(site.workspace) == expected
    assert save({"reset": "1"}) == (200, 2)


def connection_tests(client):
    page = html.fromstring(client.get("/admin/connections").text)
    for place in page.xpath("//button[@name='place']/@value"):
        answer = client.post("/admin/connections", data={"place": place}).text
        yield html.fromstring(answer).get_element_by_id("result").text_content().strip(), answer


def test_connections_are_tested(configure, tmp_path):
    configure(f'[collections.gone]\nsource = "{tmp_path}/unmounted"')
    with Workspace() as workspace:
        results = [
            result for result, _ in connection_tests(Site(workspace).client("ada", role="admin"))
        ]
        assert not [path for path in Path(workspace.store.url).rglob("*") if path.is_file()]
    assert results[:2] == ["works", "works"]
    assert "Is it mounted?" in results[2]


def test_connections_show_no_secrets(mysql, monkeypatch):
    url = mysql.new_database()
    monkeypatch.setenv("TEXTSPUR_WAREHOUSE", url)
    secret_url = url.replace("root@", "nobody:sesame@") + "?passwd=sesame"
    monkeypatch.setenv("TEXTSPUR_CONSOLE_WAREHOUSE", secret_url)
    with Workspace() as workspace:
        results = list(connection_tests(Site(workspace).client("ada", role="admin")))
    assert [result[:13] for result, _ in results] == ["works", "works", "does not work"]
    assert not any("sesame" in page for _, page in results)
