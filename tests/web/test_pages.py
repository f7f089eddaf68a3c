import io
import re
import zipfile

import openpyxl
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from lxml import html

from tests.support.archive import command, ingest, pdf, prose, put, rows
from textspur.messages import catalogue
from textspur.outcome import Reason, Status
from textspur.screening.assessment import State
from textspur.web import roster, tallies
from textspur.web.pages import lists
from textspur.web.roster import Line
from textspur.web.workbook import workbook


def table(response, number=0):
    """The text of each row."""
    assert response.status_code == 200
    tables = html.fromstring(response.text).xpath("//tbody")
    return [" ".join(" ".join(row.itertext()).split()) for row in tables[number]] if tables else []


def names(response):
    return [re.search("quokka|wombat|numbat|bilby|dingo", row)[0] for row in table(response)]


def test_every_outcome_has_its_messages():
    assert all(f"outcome.status.{status}" in catalogue() for status in Status)
    for reason in Reason:
        assert f"outcome.reason.{reason}" in catalogue()
        assert catalogue()[f"outcome.advice.{reason}"]["en"] == reason.advice


def test_empty_states_say_what_to_do(admin, examiner):
    for path in ("/", "/list", "/browse"):
        assert "textspur ingest" in admin.get(path).text
        assert "Ask an admin" in examiner.get(path).text


def test_overview(keys, admin):
    page = admin.get("/")
    assert [re.findall("Wanda|Dora|Quentin", row) for row in table(page)] == [
        ["Wanda", "Quentin"],
        ["Dora", "Quentin"],
    ]
    assert table(page, 1)[0] == f"Empty 1 refused {Reason.EMPTY.advice}"
    assert names(admin.get("/unread?reason=empty")) == ["bilby"]
    assert "No dismissed findings" in admin.get("/?review=dismissed").text


def test_an_examiner_sees_a_finding_but_not_its_source_elsewhere(site, keys):
    page = site.client("eva", courses=["BOTANY"]).get("/")
    (row,) = table(page)
    assert "Wanda Wombat" in row
    assert "not granted to you" in row
    assert not re.search("quokka|dingo|7000001|WS ?2022", page.text, re.I)


def test_a_finding_of_traces_alone_needs_sight_of_both_sides(site, share, admin):
    for name, seed in (("ours", 1), ("theirs", 2)):
        put(share / name / "a.pdf", pdf(prose(seed), author="Xaver Beispielmann"))
        ingest(share / name, "--collection", name)
    eva = site.client("eva", collections=["ours"])
    assert ["traces" in row for row in table(admin.get("/"))] == [True, True]
    assert all("To review" in row for row in table(admin.get("/list")))
    assert table(eva.get("/")) == []
    assert ["To review" in row for row in table(eva.get("/list"))] == [False]


def test_list(site, keys, admin):
    assert names(admin.get("/list")) == ["wombat", "dingo", "numbat", "bilby", "quokka"]
    page = admin.get(f"/list?course={keys['botany']}&semester=&collection=&order=student")
    assert names(page) == ["numbat", "bilby", "wombat"]
    clean, unread, copied = table(page)
    assert "screened 0 %" in clean
    assert "not screened" in unread
    assert "%" not in unread
    assert "On <b>gumleaf</b>" in copied
    assert "To review" in copied
    eva = site.client("eva", courses=["Geology"])
    assert names(eva.get("/list")) == ["dingo"]
    assert names(eva.get(f"/list?course={keys['botany']}")) == []
    assert ("eva", "list") in rows("SELECT account, action FROM app_access")


def test_pages_hold_every_submission_once_and_follow_a_new_load(share, admin, monkeypatch):
    monkeypatch.setattr(roster, "_FEW", 0)
    for number in range(53):
        put(share / f"{number:02}.txt", prose(number % 50, 4))
    ingest(share)
    for order in ("share", "student"):
        first, second = (admin.get(f"/list?order={order}&page={page}") for page in (1, 2))
        assert ('rel="next"' in first.text, 'rel="next"' in second.text) == (True, False)
        listed = [re.search(r"(\d+)\.txt", row)[1] for row in table(first) + table(second)]
        assert sorted(listed) == [f"{number:02}" for number in range(53)]
    put(share / "99.txt", prose(99, 4))
    ingest(share)
    assert "54 submissions" in admin.get("/list").text


def test_counts_and_orders_follow_each_change_without_a_new_pass(
    any_warehouse, site, keys, share, admin, monkeypatch
):
    def pages():
        paths = [
            "/",
            "/list?order=student",
            "/unread?reason=empty",
            "/browse",
            base,
            f"{base}?dossier=new",
        ]
        return [
            html.fromstring(one.get(path).text).text_content() for one in both for path in paths
        ]

    base, both = f"/browse/{keys['theses']}", (admin, site.client("eva", courses=["Botany"]))
    before = pages()
    (share / "theses/new/numbat.txt").rename(share / "theses/new/aardvark.txt")
    put(share / "theses/new/bilby.pdf", prose(8))
    put(share / "theses/newer/emu.txt", b"")
    ingest(share / "theses", "--collection", "theses")
    command("forget", "old/quokka.txt", "--yes")
    with monkeypatch.context() as patch:
        patch.delattr(tallies.Tally, "_start")
        followed = pages()
    tallies._kept.cache_clear()
    assert before != followed == pages()


def test_a_dismissed_finding_of_a_source_elsewhere_stays_listed(site, keys):
    eva = site.client("eva", courses=["Botany"])
    decision = {"verdict": "dismissed", "reason": "Set text"}
    eva.post(f"/findings/{keys['wombat']}/{keys['quokka']}", data=decision)
    assert names(eva.get("/?review=dismissed")) == ["wombat"]


def test_a_confirmed_finding_stays_listed_when_a_clean_version_follows(keys, share, admin):
    admin.post(f"/findings/{keys['dingo']}/{keys['quokka']}", data={"verdict": "confirmed"})
    put(share / "theses/new/dingo.txt", prose(4, 40))
    ingest(share / "theses", "--collection", "theses")
    assert names(admin.get("/?review=confirmed")) == ["dingo"]


def test_in_the_spreadsheet_text_stays_text_and_unread_work_has_no_share(site, keys):
    response = site.client("eva", courses=["Botany"]).get(
        "/list/submissions.xlsx?order=student&ui=de"
    )
    head, *lines = openpyxl.load_workbook(io.BytesIO(response.content)).active.rows
    formula, unread, copied = (
        {h.value: cell for h, cell in zip(head, line, strict=True)} for line in lines
    )
    cell = formula["Eingereicht von"]
    assert (cell.value, cell.data_type) == ("=SUM(1,2)", "s")
    assert (unread["Prüfung"].value, unread["Anteil"].value) == ("nicht geprüft", None)
    assert 0.4 < copied["Anteil"].value < 0.7
    assert copied["Anteil"].number_format == "0.0%"


@settings(max_examples=15)
@given(st.text("=+-@{}<>/r &'A1", min_size=1))
@example("{=SUM(1,2)}")
@example("http://example.test")
@example("<r><t>a</t> & </r>")
def test_any_text_comes_back_from_the_spreadsheet_as_it_was(text):
    empty = dict.fromkeys(Line.__struct_fields__)
    line = Line(**empty | {"title": text, "submitters": (), "state": State.NOT})
    sheet = openpyxl.load_workbook(io.BytesIO(workbook([line], "en"))).active
    assert (sheet["H2"].value, sheet["H2"].data_type, sheet["H2"].hyperlink) == (text, "s", None)


def test_the_zip_has_a_report_for_each_submission(site, keys, monkeypatch):
    eva = site.client("eva", courses=["Botany"])
    archive = zipfile.ZipFile(io.BytesIO(eva.get("/list/reports.zip").content))
    assert archive.namelist() == [
        "001_SUM_1_2_numbat.html",
        "002_Bea_Bilby_bilby.html",
        "003_Wanda_Wombat_wombat.html",
    ]
    report = archive.read("003_Wanda_Wombat_wombat.html").lower()
    assert (b"wombat" in report, b"quokka" in report) == (True, False)
    assert len(rows("SELECT 1 FROM app_access WHERE action = 'report'")) == 3
    monkeypatch.setattr(lists, "MOST_REPORTS", 2)
    assert "at most 2 reports" in eva.get("/list/reports.zip").text


def test_browse(site, keys, admin):
    base = f"/browse/{keys['theses']}"
    assert table(admin.get("/browse")) == ["theses Submissions 5"]
    assert table(admin.get(base)) == ["new 4 files", "old 1 file"]
    entries = [row.split()[0] for row in table(admin.get(f"{base}?dossier=new"))]
    assert entries == ["Äsche", "bilby.pdf", "dingo.txt", "numbat.txt"]
    assert table(admin.get(f"{base}?dossier=new&letter=A")) == ["Äsche 1 file"]
    assert names(admin.get(f"{base}?dossier=new/Äsche")) == ["wombat"]
    eva = site.client("eva", courses=["Geology"])
    assert table(eva.get(base)) == ["new 1 file"]
    assert eva.get(f"{base}?dossier=old").status_code == 404


@pytest.mark.parametrize("any_warehouse", ["mysql"], indirect=True)
def test_the_pages_query_mysql_too(any_warehouse, site, keys, admin):
    eva = site.client("eva", courses=["Botany"])
    assert [len(table(client.get("/"))) for client in (admin, eva)] == [2, 1]
    assert names(eva.get("/list")) == ["wombat", "numbat", "bilby"]
    assert names(eva.get("/unread")) == ["bilby"]
    assert table(eva.get(f"/browse/{keys['theses']}")) == ["new 3 files"]
    assert len(table(admin.get("/admin/log?account=eva"))) == 4


@pytest.mark.parametrize(
    ("path", "status"),
    [
        (f"/browse/{2**63}", 404),
        ("/browse/x", 404),
        (f"/list?course={2**64}", 422),
        ("/list?page=0", 422),
        ("/list?page=1000000", 200),
        ("/unread?reason=x", 422),
        ("/admin/log?account=%00%ff", 200),
        ("/logout", 405),
    ],
)
def test_odd_addresses_get_a_page(admin, path, status):
    response = admin.get(path)
    assert (response.status_code, "<h1>" in response.text) == (status, True)


def test_help_for_admins_is_for_admins(admin, examiner):
    assert ["For admins" in client.get("/help").text for client in (admin, examiner)] == [
        True,
        False,
    ]
