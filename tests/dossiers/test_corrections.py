import io
from datetime import date

import pytest
from pypdf import PdfReader

from tests.dossiers.support import articles, clippings, fill, outline, page
from tests.dossiers.test_loading import BRIDGE, HARBOUR, ORCHARD, hits
from tests.support.archive import command, ingest, put, rows, statuses
from textspur.dossiers.binding import bind
from textspur.runner import correcting, worker
from textspur.workspace import Workspace


@pytest.fixture
def port(share, ocr):
    put(share / "3.tif", page("harbour", photo=True))
    fill(share, "continued", "bridge", first=4)
    clippings(share)
    ocr.clear()
    return articles()


def test_corrections_show_at_once_and_outlive_reprocessing(any_warehouse, port, share, ocr):
    harbour, _ = port
    with Workspace() as workspace:
        second = correcting.split(workspace, harbour.pages[1].page_key)
        whole = correcting.merge(workspace, second)
        correcting.describe(
            workspace, whole, " Gulls &\nGranite", "Coast Courier", date(1952, 3, 4)
        )
        correcting.remove_picture(workspace, harbour.pages[0].page_key, 1)
        correcting.rename(workspace, harbour.dossier_key, "Waterfront")

        def check():
            first, last = articles()[-2:]
            assert outline()[-2:] == [(HARBOUR, ["3.tif"]), ("Gulls & Granite", ["4.tif", "5.tif"])]
            assert first.pages[0].pictures == []
            assert b"graphic" not in workspace.store.read(first.tei)
            for said in ("Gulls &amp; Granite", "Coast Courier", "1952-03-04", "Waterfront"):
                assert said in workspace.store.read(last.tei).decode()
            pdf = PdfReader(io.BytesIO(workspace.store.read(last.pdf)))
            assert (pdf.metadata.title, len(pdf.pages)) == ("Gulls & Granite", 2)
            assert hits("lighthouse pillars courier waterfront") == ["4.tif"]

        check()
        command("verify")
        assert ingest(share)["loaded"] == 0
        assert ingest(share, "--again")["loaded"] == 2
        assert ocr == []
        fill(share, "orchard")
        ingest(share)
        check()


def test_an_empty_title_brings_back_the_one_that_was_read(port, workspace):
    for given, shown in ("Crossing", "Crossing"), ("Crossing", "Crossing"), ("", BRIDGE):
        correcting.describe(workspace, port[1].submission_key, given, "", None)
        assert articles()[1].title == shown


def test_a_run_that_is_under_way_does_not_undo_a_correction(port, share, workspace, monkeypatch):
    load = worker.load

    def overtaken(*arguments):
        monkeypatch.setattr(worker, "load", load)
        correcting.merge(workspace, port[0].submission_key)
        return load(*arguments)

    monkeypatch.setattr(worker, "load", overtaken)
    fill(share, "orchard", first=6)
    ingest(share)
    merged = (HARBOUR, ["3.tif", "4.tif", "5.tif"])
    assert outline() == [merged]
    assert rows("SELECT COUNT(*) FROM dim_document") == [(1,)]
    ingest(share)
    assert outline() == [merged, (ORCHARD, ["6.tif"])]


def test_what_cannot_be_corrected_is_named(port, workspace):
    harbour, bridge = port
    for name, correct, *arguments in (
        ("first_page", correcting.split, harbour.pages[0].page_key),
        ("gone", correcting.split, 1),
        ("last_article", correcting.merge, bridge.submission_key),
        ("too_long", correcting.describe, bridge.submission_key, "", "x" * 256, None),
        ("gone", correcting.remove_picture, bridge.pages[0].page_key, 1),
        ("empty", correcting.rename, bridge.dossier_key, " \n"),
    ):
        with pytest.raises(correcting.NotCorrected, match=name):
            correct(workspace, *arguments)
    assert articles() == port


def test_any_pages_are_bound_into_one_pdf(port, workspace):
    keys = [port[1].pages[0].page_key, 1, port[0].pages[1].page_key]
    out = io.BytesIO()
    assert bind(workspace, keys, out) == 2
    first, second = (page.extract_text() for page in PdfReader(out).pages)
    assert "granite" in first
    assert "lighthouse" in second


def test_an_erased_article_leaves_nothing_and_does_not_come_back(port, share, home, ocr):
    command("forget", "3.tif", "--yes")
    (share / "3.tif").rename(share / "2.tif")
    fill(share, "orchard", first=3)
    ingest(share)

    assert list(statuses()) == ["3.tif", "5.tif"]
    assert (hits("lighthouse"), len(ocr)) == ([], 1)
    for kept in ("originals/*/*", "clippings/tei/*/*", "clippings/files/*/*"):
        assert len(list(home.glob(f"storage/{kept}"))) == 2
