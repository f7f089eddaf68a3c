"""What clears up takes all that was erased, and nothing that is live."""

import os
import shutil
from datetime import datetime
from unittest import mock

import pytest
from sqlalchemy import update

from tests.dossiers.conftest import ocr  # noqa: F401
from tests.dossiers.support import articles, clippings, fill, outline, page
from tests.erasure.remains import remains
from tests.support.archive import command, ingest, prose, put, records
from textspur.dossiers.objects import file_key
from textspur.outcome import TextspurError
from textspur.readers.parser import Parser
from textspur.runner import correcting, worker
from textspur.warehouse.reports import app_report, report_object
from textspur.warehouse.runs import run_key, start_run
from textspur.warehouse.schema import etl_run
from textspur.workspace import Workspace

pytestmark = pytest.mark.usefixtures("ocr")


def kinds(*options, code=0):
    return {one["kind"] for one in records("verify", *options, code=code) if one["is_damage"]}


def test_an_old_run_keeps_its_artifacts_while_it_writes(share, home):
    put(share / "one.txt", prose(1))
    with Workspace() as workspace:
        workspace.warehouse.write(lambda db: start_run(db, "long"))
        long_ago = update(etl_run).values(started=datetime(2020, 1, 1))
        workspace.warehouse.write(lambda db: db.execute(long_ago))
    artifact = put(home / f"storage/runs/{run_key('long')}/00000/load.json", "{}")
    ingest(share)
    assert artifact.exists()
    os.utime(artifact, (0, 0))
    ingest(share)
    assert not artifact.exists()


def test_an_erasure_during_ocr_leaves_no_text(share, home, monkeypatch):
    scan, recognise = put(share / "scan.tif", page("bridge")), Parser.recognise

    def overtaken(*arguments):
        found = list(recognise(*arguments))
        if scan.exists():
            command("forget", "scan.tif", "--yes")
            scan.unlink()
        return found

    monkeypatch.setattr(Parser, "recognise", overtaken)
    ingest(share, "--ocr-language", "eng")
    assert not scan.exists() and remains(home, "granite") == set()


def test_scans_and_vectors_of_no_submission_are_named(home):
    put(home / f"storage/scans/aa/{'a' * 64}.json.zst", "text")
    put(home / f"storage/vectors/bb/{'b' * 64}/one.parquet", "numbers")
    assert [one["kind"] for one in records("verify", code=1)] == ["stray_content"] * 2


def test_articles_on_their_way_are_no_strays(share, monkeypatch):
    fill(share, "bridge")
    seen, load = [], worker.load
    monkeypatch.setattr(worker, "load", lambda *job: (seen.append(kinds()), load(*job))[1])
    clippings(share)
    assert seen == [set()]


def test_an_erased_article_leaves_a_failed_run(share, home, monkeypatch):
    fill(share, "bridge", "orchard")
    clippings(share)
    with monkeypatch.context() as patch:
        patch.setattr(worker, "load", mock.Mock(side_effect=TextspurError("Away.")))
        ingest(share, "--again", code=1)
    command("forget", "1.tif", "--yes")
    assert remains(home, "granite") == set() and remains(home, "pears")


def test_a_repair_keeps_the_last_copy_of_a_page(share, home):
    fill(share / "Gone", "bridge")
    fill(share / "Here", "orchard")
    clippings(share)
    before = articles()
    shutil.rmtree(share / "Gone")
    for article in before:
        (home / "storage" / file_key(article.pages[0].sha256)).unlink()
    found = records("verify", "--repair", code=1)
    assert articles() == before and (home / "storage" / before[0].pdf).exists()
    assert [one["repaired"] for one in sorted(found, key=lambda one: one["path"])] == [False, True]


def test_a_backup_keeps_what_storage_has_lost(share, home, tmp_path):
    fill(share, "bridge")
    clippings(share)
    row = {"report_key": 7, "submission_key": 1, "issued": datetime(2024, 1, 1)}
    row |= {"issued_by": "eva", "language": "en", "is_pseudonymised": False}
    with Workspace() as workspace:
        workspace.warehouse.write(lambda db: db.execute(app_report.insert().values(row)))
        workspace.store.write(report_object(7), b"issued")
        command("backup", tmp_path / "backup")
        workspace.store.remove("reports")
        workspace.store.remove("clippings")
    command("backup", tmp_path / "backup")
    shutil.rmtree(home)
    command("restore", tmp_path / "backup")
    assert kinds() == set()


def test_erased_pages_stay_out_of_an_older_backup(share, home, tmp_path):
    fill(share, "harbour", "continued")
    clippings(share)
    command("backup", tmp_path / "old")
    with Workspace() as workspace:
        correcting.split(workspace, articles()[0].pages[1].page_key)
    fill(share, "bridge", first=3)
    ingest(share)
    for name in ("2.tif", "3.tif"):
        command("forget", name, "--yes")
    command("backup", tmp_path / "new")
    before = outline()
    shutil.rmtree(home)
    command("restore", tmp_path / "old", "--erasures-from", tmp_path / "new")
    assert remains(home, "lighthouse") == set()
    clippings(share)
    assert outline() == before == [("Harbour Opens Again", ["1.tif"])]
    assert remains(home, "granite") == set() and kinds() == set()
