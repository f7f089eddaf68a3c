"""Scans in a run: they wait for the second phase, are read once, and follow their language."""

import io
import shutil

import pypdfium2
import pytest

from tests.dossiers.support import PAGES, drawn, encoded
from tests.support.archive import command, ingest, pdf, prose, put, records, rows, statuses
from textspur.readers.scan.languages import data_folder
from textspur.runner import ingest as runner
from textspur.stages.scope import Request
from textspur.workspace import Workspace


def scan(*names):
    return encoded(*map(drawn, names))


def stored(home):
    return {path: path.stat().st_mtime_ns for path in home.glob("storage/scans/*/*")}


def text():
    return " ".join(" ".join(chunk for (chunk,) in rows("SELECT text FROM fact_chunk")).split())


@pytest.fixture
def languages(tmp_path, monkeypatch):
    """A machine with no OCR language, and a way to install one."""
    source, folder = data_folder(), tmp_path / "tessdata"
    folder.mkdir()
    monkeypatch.setenv("TESSDATA_PREFIX", str(folder))
    return lambda name: shutil.copy(source / f"{name}.traineddata", folder)


def test_a_scan_waits_for_the_other_files_and_is_then_like_any_other(share, home, configure):
    put(share / "WS1990/old.tif", scan("harbour", "continued"))
    put(share / "WS2023/new.txt", f"{prose(1)}\n\n{PAGES['continued'][1]}\n\n{prose(2)}")
    before_ocr = {}

    def progress(step, done, total):
        if step == "Reading scans" and not done:
            before_ocr.update(statuses())

    with Workspace() as workspace:
        summary = runner.ingest(workspace, Request((str(share),)), 1, progress)
    assert before_ocr["WS1990/old.tif"]["reason"] == "ocr_pending"
    assert before_ocr["WS2023/new.txt"]["screening"] == "screened"
    assert (summary.found, summary.loaded, summary.partial, summary.reasons) == (2, 2, 0, {})
    assert statuses()["WS1990/old.tif"]["status"] == "ok"
    assert [(hit["path"], hit["page"]) for hit in records("search", "pier")] == [
        ("WS1990/old.tif", 1)
    ]
    assert [(one["path"], one["source_path"]) for one in records("findings")] == [
        ("WS2023/new.txt", "WS1990/old.tif")
    ]

    read = stored(home)
    assert ingest(share)["unchanged"] == 2
    configure("[chunks]\nsize = 200\noverlap = 20")
    put(share / "WS1990/copy.tif", scan("harbour", "continued"))
    assert ingest(share, "--again")["loaded"] == 3
    assert stored(home) == read and len(read) == 1
    assert {one["status"] for one in statuses().values()} == {"ok"}

    command("forget", "--semester", "WS1990", "--yes")
    assert stored(home) == {}


def test_a_scan_is_picked_up_once_its_language_is_installed(share, languages):
    put(share / "old.tif", scan("bridge"))
    assert ingest(share, "--ocr-language", "eng")["reasons"] == {"ocr_missing": 1}
    assert "apt-get install tesseract-ocr-eng" in statuses()["old.tif"]["advice"]
    assert ingest(share)["unchanged"] == 1
    languages("eng")
    assert ingest(share)["recognised"] == 1
    assert statuses()["old.tif"]["status"] == "ok" and "five pillars of granite" in text()

    assert ingest(share, "--ocr-language", "frk")["reasons"] == {"ocr_missing": 1}
    assert "tesseract-ocr-frk" in statuses()["old.tif"]["advice"]
    assert "Use deu" in command("ingest", share, "--ocr-language", "de", code=2).stderr


def test_a_thesis_with_one_scanned_page_is_partial_without_ocr_until_it_is_read(share, languages):
    thesis, whole = pypdfium2.PdfDocument(pdf(*map(prose, range(6)))), io.BytesIO()
    thesis.import_pages(pypdfium2.PdfDocument(encoded(drawn("orchard"), format="PDF")))
    thesis.save(whole)
    put(share / "thesis.pdf", whole.getvalue())
    assert ingest(share)["reasons"] == {"ocr_missing": 1} and "county prize" not in text()
    assert records("inspect", share)[0]["advice"] == statuses()["thesis.pdf"]["advice"]
    languages("eng")
    summary = ingest(share)
    assert (summary["loaded"], summary["recognised"]) == (1, 0) and "county prize" in text()
    assert statuses()["thesis.pdf"]["status"] == "ok"


def test_a_lost_original_is_taken_from_the_source_again(share, home):
    put(share / "a.txt", prose(1))
    ingest(share)
    for folder in ("originals", "extractions"):
        shutil.rmtree(home / "storage" / folder)
    (home / "textspur.toml").write_text("[chunks]\nsize = 500")
    assert ingest(share)["loaded"] == 1
    assert len(list(home.glob("storage/originals/*/*"))) == 1
