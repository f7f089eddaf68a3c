import io
import shutil
from types import SimpleNamespace

import pytest
from lxml import etree
from PIL import Image
from pypdf import PdfReader

from tests.dossiers.support import articles, clippings, drawn, encoded, fill, outline, page
from tests.support.archive import (
    command,
    ingest,
    pdf,
    prose,
    put,
    records,
    rows,
    snapshot,
    statuses,
)
from textspur.dossiers import listing, publishing, reading, splitting
from textspur.outcome import TextspurError
from textspur.sources.file import File
from textspur.workspace import Workspace

HARBOUR, BRIDGE, ORCHARD = "Harbour Opens Again", "New Bridge Planned", "Orchard Wins Prize"


def hits(query):
    return [hit["path"] for hit in records("search", query)]


def test_a_folder_becomes_articles_and_each_bad_page_gets_its_reason(share, tmp_path):
    """The one test with real children."""
    put(share / "port/2.tif", page("harbour", photo=True))
    put(share / "port/2.JPG", page("harbour", photo=True, format="JPEG"))
    put(share / "port/3.tif", encoded(Image.new("L", (900, 1100), "white")))
    put(share / "port/10.tif", page("continued"))
    put(share / "port/11.jpg", page("bridge", format="JPEG")[:9_000])
    put(share / "port/12.tif", encoded(Image.new("1", (40_000, 8))))
    put(share / "port/notes.txt", "Ask about the second box.")
    put(share / "port/Thumbs.db", "x")

    found = clippings(share, "--out", tmp_path / "out", "--workers", 2)

    assert [(one["file"], one["article"], one["title"], one["reason"]) for one in found] == [
        ("port/2.tif", 1, HARBOUR, None),
        ("port/3.tif", None, None, "blank"),
        ("port/10.tif", 1, None, None),
        ("port/11.jpg", None, None, "damaged"),
        ("port/12.tif", None, None, "too_large"),
        ("port/notes.txt", None, None, "unsupported"),
    ]
    assert found[0]["colour_file"] == "port/2.JPG"
    assert found[0]["pictures"] == [pytest.approx([60, 560, 660, 1000], abs=15)]
    assert statuses()["port/12.tif"]["status"] == "refused"
    assert statuses()["port/Thumbs.db"]["reason"] == "system_file"
    assert hits("lighthouse") == ["port/2.tif"]
    out = tmp_path / "out/port"
    assert "lighthouse" in PdfReader(out / "2.tif.pdf").pages[1].extract_text()
    (picture,) = etree.parse(out / "2.tif.xml").xpath("//*[local-name()='graphic']/@url")
    assert Image.open(out / picture).mode == "RGB"
    assert Image.open(out / "2.tif.title.jpg").width > 500


def test_an_unchanged_dossier_is_not_opened(share, ocr, monkeypatch):
    fill(share, "harbour", "continued", "bridge")
    put(share / "4.tif", b"")
    first, before = clippings(share), snapshot()
    monkeypatch.setattr(reading, "fetch", None)

    assert clippings(share) == first
    summary = ingest(share)
    assert [summary[name] for name in ("found", "loaded", "unchanged", "refused")] == [3, 0, 2, 1]
    assert snapshot() == before


def test_pages_come_and_go_with_no_ocr_for_known_ones(any_warehouse, share, ocr, home):
    fill(share, "harbour")
    fill(share, "bridge", first=5)
    clippings(share)
    assert hits("granite") == ["5.tif"]

    fill(share, "continued", first=2)
    fill(share, "orchard", first=5)
    assert ingest(share)["loaded"] == 2
    assert outline() == [(HARBOUR, ["1.tif", "2.tif"]), (ORCHARD, ["5.tif"])]
    assert (hits("granite"), hits("merchants"), len(ocr)) == ([], ["1.tif"], 4)

    (share / "2.tif").unlink()
    (share / "1.tif").rename(share / "7.tif")
    ingest(share)
    ingest(share)
    assert outline() == [(ORCHARD, ["5.tif"]), (HARBOUR, ["7.tif"])]
    assert (set(statuses()), len(ocr)) == ({"5.tif", "7.tif"}, 4)
    assert rows("SELECT COUNT(*) FROM dim_document") == [(2,)]
    for kept in ("originals/*/*", "clippings/tei/*/*"):
        assert len(list(home.glob(f"storage/{kept}"))) == 2


def test_a_file_may_hold_several_pages_across_stretches(share, ocr, monkeypatch):
    monkeypatch.setattr(splitting, "_STRETCH", 2)
    put(share / "a.tif", encoded(drawn("bridge"), drawn("harbour"), drawn("continued")))
    put(share / "b.pdf", page("orchard", format="PDF"))
    assert [(one["file"], one["page"], one["article"]) for one in clippings(share)] == [
        ("a.tif", 1, 1),
        ("a.tif", 2, 2),
        ("a.tif", 3, 2),
        ("b.pdf", 1, 3),
    ]
    assert list(statuses()) == ["a.tif", "a.tif#2", "b.pdf"]


def test_a_folder_is_never_loaded_half(share, ocr, monkeypatch):
    fill(share / "port", "harbour")
    with monkeypatch.context() as copying:
        copying.setattr(listing, "QUIET_SECONDS", 600)
        copying.setattr(listing.time, "sleep", lambda _: fill(share / "port", "continued", first=2))
        assert clippings(share) == []
    assert statuses()["port"]["reason"] == "changing"

    unfinished = put(share / "port/3.tif.part", page("bridge"))
    assert (clippings(share), ocr) == ([], [])

    unfinished.rename(share / "port/3.tif")
    assert len(clippings(share)) == 3
    assert list(statuses()) == ["port/1.tif", "port/3.tif"]


def test_a_page_that_comes_during_ocr_holds_the_folder_back(share, ocr, monkeypatch):
    fill(share, "harbour")
    read = reading.Reader.read

    def slowly(*arguments, **options):
        fill(share, "continued", first=2)
        return read(*arguments, **options)

    with monkeypatch.context() as copying:
        copying.setattr(reading.Reader, "read", slowly)
        assert clippings(share) == []
    assert (len(clippings(share)), len(ocr)) == (2, 2)


def test_without_the_language_the_pages_wait(share, ocr, monkeypatch, tmp_path):
    fill(share, "bridge")
    with monkeypatch.context() as bare:
        bare.setenv("TESSDATA_PREFIX", str(tmp_path))
        assert [one["reason"] for one in clippings(share)] == ["ocr_missing"]
        assert "tesseract-ocr-eng" in statuses()["1.tif"]["advice"]
    ingest(share)
    assert [one["status"] for one in statuses().values()] == ["ok"]


def test_articles_stay_while_their_pages_cannot_be_read(share, ocr, monkeypatch, tmp_path):
    fill(share / "a", "bridge")
    clippings(share)
    with monkeypatch.context() as bare:
        bare.setenv("TESSDATA_PREFIX", str(tmp_path))
        ingest(share, "--ocr-language", "deu")
        assert "tesseract-ocr-deu" in statuses()["a"]["advice"]
        assert outline() == [(BRIDGE, ["1.tif"])]
    ingest(share, "--ocr-language", "eng")
    assert list(statuses()) == ["a/1.tif"] and outline() == [(BRIDGE, ["1.tif"])]


def test_a_renamed_folder_is_the_same_dossier_and_a_vanished_one_stays(share, ocr, configure):
    fill(share / "old", "harbour", "continued")
    fill(share / "other", "bridge")
    clippings(share)
    keys = {one.submission_key for one in articles()}
    (share / "old").rename(share / "new")
    shutil.rmtree(share / "other")
    configure("[chunks]\nsize = 100\noverlap = 0")

    ingest(share)
    assert list(statuses()) == ["new/1.tif", "other/1.tif"]
    assert ({one.submission_key for one in articles()}, len(ocr)) == (keys, 3)
    assert rows("SELECT MIN(chunk_count) FROM fact_document")[0][0] > 1

    shutil.rmtree(share / "new")
    assert "mounted" in command("clippings", share, code=1).output


def test_duplicates_are_listed_and_are_no_findings(share, ocr):
    fill(share / "a", "harbour", "continued", "bridge")
    put(share / "b/1.jpg", page("harbour", format="JPEG"))
    fill(share / "b", "orchard", "bridge", first=2)

    found = clippings(share, "--duplicates")

    assert [(one["file"], one["other_file"]) for one in found] == [
        (str(share / "a/1.tif"), str(share / "b/1.jpg")),
        (str(share / "a/3.tif"), str(share / "b/3.tif")),
    ]
    assert min(one["share"] for one in found) > 0.9
    assert records("findings") == []


def test_a_dossier_on_s3(s3, ocr, monkeypatch):
    bucket = s3.new_bucket()
    monkeypatch.setenv("TEXTSPUR_STORAGE", f"{bucket}/storage")
    s3.files.pipe_file(f"{bucket}/scans/port/1.tif", page("bridge"))
    with Workspace() as workspace:
        assert [one["title"] for one in clippings(f"{bucket}/scans")] == [BRIDGE]
        assert len(PdfReader(io.BytesIO(workspace.store.read(articles()[0].pdf))).pages) == 1


def test_wrong_calls(share):
    fill(share, "bridge")
    assert "by the folder" in command("clippings", share / "1.tif", code=1).output
    assert "taken for pages" in command("clippings", share, "--out", share / "out", code=2).output


def test_a_short_note_is_cut_out_whole(share, ocr, workspace):
    sheet = Image.new("L", (1650, 2340), "white")
    sheet.paste(drawn("bridge").crop((0, 170, 900, 460)), (300, 500))
    put(share / "1.tif", encoded(sheet))
    assert [one["short_note"] for one in clippings(share)] == [True]
    region = Image.open(io.BytesIO(workspace.store.read(articles()[0].title_region)))
    assert region.size == pytest.approx((730, 255), abs=50)


def test_submissions_become_clippings_only_through_the_settings(share, ocr, configure):
    put(share / "theses/WS1990/old.pdf", pdf(prose(1)))
    ingest(share / "theses", "--collection", "theses")
    for folder in ("theses", "theses/WS1990"):
        assert "holds submissions" in command("clippings", share / folder, code=1).output
    assert ingest(share / "theses")["unchanged"] == 1

    fill(share / "port", "bridge")
    assert [one["title"] for one in clippings(share)] == [BRIDGE]
    (error,) = ingest(share / "theses", "--kind", "clippings", code=1)["errors"]
    assert "holds submissions" in error and len(articles()) == 1

    configure(f'[collections.press]\nsource = "{share}/theses"\nkind = "clippings"')
    ingest()
    assert len(articles()) == 2


def test_a_run_that_breaks_off_leaves_no_article_in_storage(share, ocr, home, monkeypatch):
    def break_off(*_):
        raise TextspurError("Broken off.")

    fill(share, "bridge")
    with monkeypatch.context() as broken:
        broken.setattr(publishing.Publisher, "closing", break_off)
        assert "Broken off" in command("clippings", share, "--workers", 1, code=1).output
    fill(share, "orchard")
    clippings(share)
    assert len(list(home.glob("storage/originals/*/*"))) == 1


@pytest.mark.parametrize(
    ("ages", "waits"),
    [([2, 7, 12], [13]), ([0, 0, 0], [1]), ([2, 50, 50, 50], []), ([20, 900, 1_800], [40])],
)
def test_a_slow_copy_is_given_time_by_its_own_pace(monkeypatch, ages, waits):
    files = [File(location="/a/1", address=b"1", stamp=f"1:1:{-age * 10**9}") for age in ages]
    slept = []
    monkeypatch.setattr(listing, "walk", lambda *_: files)
    monkeypatch.setattr(listing, "time", SimpleNamespace(time=lambda: 0, sleep=slept.append))
    assert listing.settled_files(File(location="/a"), {}, ()) == files
    assert slept == waits
