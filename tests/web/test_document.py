import io
from concurrent.futures import ThreadPoolExecutor

import pytest
from PIL import Image

from tests.report.reading import COPIED, PRIVATE, Page, archive, keys
from tests.support.archive import ingest, pdf, prose, put, rows
from textspur.outcome import Reason, Refusal
from textspur.readers.painter import Painter, Question
from textspur.settings import Limits
from textspur.warehouse.reports import report_object, reports_quoting


def test_a_document_with_its_pages_metadata_and_original(share, admin):
    base = f"/submissions/{archive(share)['first-draft']}"
    page = Page(admin.get(base, params={"page": 2}).text)
    assert COPIED in page.section("reader") and PRIVATE not in page.text
    assert "Gina Ghostwriter" in page.text and "Someone else named as author" in page.text
    assert "WS2023/copy.pdf" in page.text and len(page.tree.xpath("//polyline")) == 4
    assert page.tree.xpath("//meta[@name='DC.creator']/@content") == ["Quentin Quellmann"]
    with ThreadPoolExecutor(6) as threads:
        images = list(
            threads.map(lambda n: admin.get(f"{base}/image?page={n}").content, [1, 2, 3] * 2)
        )
    assert images[:3] == images[3:] and len(set(images)) == 3
    assert Image.open(io.BytesIO(images[0])).convert("L").getextrema()[0] < 60
    assert admin.get(f"{base}/image?page=4").status_code == 404
    assert admin.get(f"{base}/marks?spans=current-5-99999999").status_code == 422
    assert admin.get(f"{base}?page=99").status_code == 200
    original = admin.get(f"{base}/original")
    assert original.content == (share / "WS2022/first-draft.pdf").read_bytes()
    assert original.headers["content-disposition"].startswith("attachment")
    assert {row[0] for row in rows("SELECT action FROM app_access")} == {"view", "page", "download"}


def test_versions_texts_without_pages_and_unread_files(share, admin):
    put(share / "broken.pdf", b"%PDF-1.4 cut off")
    put(share / "notes.txt", prose(1))
    ingest(share)
    first = keys()["notes"]
    put(share / "notes.txt", text := f"<b>{prose(2, 110)}")
    ingest(share, "--no-screen")
    pages = [Page(admin.get(f"/submissions/{keys()['notes']}?page={n}").text) for n in (1, 2)]
    assert " ".join(one.all("//*[@id='reader']/p")[0] for one in pages) == text
    assert "not screened" in pages[0].text and f"/submissions/{first}" in pages[0].source
    assert "A later version has replaced" in admin.get(f"/submissions/{first}").text
    broken = Page(admin.get(f"/submissions/{keys()['broken']}?ui=de").text)
    assert "Beschädigt" in broken.text and "%" not in broken.text


def test_no_route_opens_a_submission_outside_the_grants(share, site):
    key = archive(share)
    eva, source = site.client("eva", courses=["Seminar"]), key["first-draft"]
    for end in ("", "/image", "/marks?spans=current-0-9", "/original", "/report"):
        assert eva.get(f"/submissions/{source}{end}").status_code == 404
        assert eva.get(f"/submissions/{key['copy']}{end}").status_code == 200
    # The submission's own metadata names her.
    assert Page(eva.get(f"/submissions/{key['copy']}").text).secrets() == ["Ghostwriter"]
    report = Page(eva.get(f"/submissions/{key['copy']}/report").text)
    assert report.secrets() == ["Ghostwriter"] and "Same author" not in report.text
    assert report.text.count(COPIED[:-1]) == 2 and "Source 1, p." not in report.text


def test_an_issued_report_is_kept_for_those_who_may_read_it(any_warehouse, share, site, admin):
    key, eva = archive(share), site.client("eva", courses=["Seminar"])
    base = f"/submissions/{key['copy']}"
    issued = admin.get(f"{base}/report").content
    assert admin.get(f"{base}/report").content == issued
    (link,) = Page(admin.get(base).text).tree.xpath("//*[@id='reports']//a/@href")
    admin.post(
        f"/findings/{key['copy']}/{key['first-draft']}",
        data={"verdict": "dismissed", "reason": "Agreed"},
    )
    assert admin.get(link).content == issued != admin.get(f"{base}/report").content
    assert eva.get(link).status_code == 404 and "ada" in Page(eva.get(base).text).section("reports")
    hers = eva.get(f"{base}/report?language=de").content
    (link,) = Page(eva.get(base).text).tree.xpath("//*[@id='reports']//a/@href")
    assert eva.get(link).content == hers
    with site.workspace.warehouse.reading() as connection:
        quoting = reports_quoting(connection, [key["first-draft"]])
    assert len(quoting) == 3 and all(site.workspace.store.exists(report_object(k)) for k in quoting)


# Python imports this when the child starts.
FAULTY_PDFIUM = """
import os, sys, time
if "textspur.readers.viewing" in sys.orig_argv:
    from textspur.readers.pdf.file import PdfFile
    real = PdfFile.__init__
    def faulty(self, data):
        time.sleep(60 * (data == b"hang"))
        real(self, os.abort() if data == b"crash" else data)
    PdfFile.__init__ = faulty
"""


def test_a_page_that_hangs_or_crashes_costs_only_itself(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(put(tmp_path / "sitecustomize.py", FAULTY_PDFIUM).parent))
    with Painter(Limits(), seconds=2) as painter:
        for fault, reason in [(b"hang", Reason.TIMEOUT), (b"crash", Reason.CRASHED)]:
            with pytest.raises(Refusal) as refused:
                painter.view(Question("bad", 1), lambda fault=fault: fault)
            assert refused.value.reason is reason
            # Only the hang needs a short limit. A busy machine must not fail the rest.
            monkeypatch.setattr(painter, "_limits", Limits())
        assert painter.view(Question("good", 1), lambda: pdf("Fine.")).image
