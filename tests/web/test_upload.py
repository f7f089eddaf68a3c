import threading

from tests.dossiers.support import PAGES
from tests.dossiers.support import page as scanned
from tests.erasure.remains import remains
from tests.support.archive import command, ingest, prose, put, statuses, zipped
from tests.support.servers import wait_for
from textspur.web import accepting

COPIED = prose("copied", 12)
SOURCE, COPY = f"{prose('source')} {COPIED}", f"{prose('copy')} {COPIED} zqxjwombat"
DROP = """([name, text]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], name));
  document.querySelector("#drop").dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
}"""


def test_check_then_add_then_erase_in_chromium(site, admin, share, home):
    put(share / "WS2019/source.txt", SOURCE)
    ingest(share)
    with site.browser("ada") as page:
        page.goto("/upload")
        page.evaluate(DROP, ["copy.txt", COPY])
        page.get_by_role("button", name="Check (1)").click()
        with page.expect_download() as download:
            page.get_by_text("Download the report").click()
        assert "source.txt" in download.value.path().read_text()
        assert remains(home, "zqxjwombat") == set()

        page.get_by_label("Add to a collection").check()
        page.locator("[name=collection]").fill("essays")
        with page.expect_file_chooser() as chooser:
            page.get_by_role("button", name="Choose files").press("Enter")
        files = {"copy.txt": COPY.encode(), "cut.pdf": b"%PDF-1.4"}
        chooser.value.set_files(
            [{"name": name, "mimeType": "text/plain", "buffer": b} for name, b in files.items()]
        )
        page.get_by_role("button", name="Add (2)").press("Enter")
        page.get_by_text("2 of 2 done").wait_for()
        assert "damaged or cut off" in page.inner_text("#rows")
        assert statuses()["copy.txt"]["share"] > 0.2

        page.evaluate(DROP, ["twin.txt", COPY])
        page.get_by_role("button", name="Add (1)").click()
        page.locator("[data-key]").first.get_by_text("100").wait_for()
        command("forget", "twin.txt", "--yes")

        page.goto("/admin/forget?submission=copy.txt")
        page.locator("[name=submission]").press("Enter")
        page.get_by_label("I understand").check()
        page.get_by_role("button", name="Erase for good").click()
        page.get_by_text("Erased.").wait_for()
    assert remains(home, "zqxjwombat") == set()


def test_the_order_of_dropping_accuses_nobody(admin):
    for name, text in (("a.txt", SOURCE), ("b.txt", COPY)):
        admin.post("/upload/add", data={"collection": "essays"}, files={"file": (name, text)})
    found = admin.get("/api/findings").json()["findings"]
    assert [one["direction"] for one in found] == ["unknown"] * 2
    assert admin.get("/api/documents").json()["documents"][0]["submitted"].endswith("T00:00:00")


def test_a_checks_report_does_not_name_a_source_elsewhere(site, share):
    put(share / "secret.txt", SOURCE)
    ingest(share)
    eva = site.client("eva", collections=["essays"])
    rows = eva.post("/upload/check", files={"file": ("<b>.txt", COPY)}).text
    assert "data-report" in rows
    assert "secret" not in rows
    assert "<b>" not in rows
    assert 'value="submissions"' not in eva.get("/upload").text


def test_only_what_was_previewed_is_erased(admin, share):
    put(share / "WS2019/a.txt", SOURCE)
    ingest(share)
    preview = admin.post("/admin/forget", data={"semester": "WS2019"}).text
    seal = preview.partition('name="seal" value="')[2].partition('"')[0]
    put(share / "WS2019/b.txt", COPY)
    ingest(share)
    answer = admin.post("/admin/forget", data={"semester": "WS2019", "seal": seal})
    assert "changed since the preview" in answer.text
    assert len(statuses()) == 2


def test_a_check_reads_scans_up_to_its_limit(admin, monkeypatch):
    monkeypatch.setattr(accepting, "MOST_SCANNED_PAGES", 1)
    scans = zipped({"1.tif": scanned("bridge"), "2.tif": scanned("orchard")})
    answer = admin.post("/upload/check", files={"file": ("scans.zip", scans)})
    _, read, left = answer.text.split("<tr")
    assert (">checked<" in read, "a check reads at most" in left) == (True, True)


def test_an_added_scan_is_read_and_screened_after_the_answer(admin, share):
    put(share / "WS2019/source.txt", f"{prose('source')} {PAGES['bridge'][1]}")
    ingest(share)
    files = {"file": ("old.tif", scanned("bridge"))}
    assert admin.post("/upload/add", data={"collection": "essays"}, files=files).status_code == 200
    wait_for(lambda: all(one.name != "ocr" for one in threading.enumerate()), "the end of OCR")
    scan = statuses()["old.tif"]
    assert (scan["status"], scan["screening"], scan["share"] > 0.5) == ("ok", "screened", True)
