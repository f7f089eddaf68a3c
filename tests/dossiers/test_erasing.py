"""Nothing of an erased page stays, whatever runs and splits have done with it."""

import shutil
from datetime import datetime
from unittest import mock

import pytest

from tests.dossiers.support import articles, clippings, fill, page
from tests.erasure.remains import remains
from tests.support.archive import command, ingest, put, rows
from textspur.dossiers.cutters import Cutters
from textspur.dossiers.objects import file_prefix
from textspur.dossiers.questions import Draw
from textspur.outcome import TextspurError
from textspur.runner import correcting, worker
from textspur.stages.erased import clear_run
from textspur.warehouse.schema import fact_decision

pytestmark = pytest.mark.usefixtures("ocr")


def fail_to_load(monkeypatch, *arguments):
    with monkeypatch.context() as patch:
        patch.setattr(worker, "load", mock.Mock(side_effect=TextspurError("Away.")))
        ingest(*arguments, code=1)


def test_a_failed_run_keeps_only_pages_that_are_still_in_their_folder(
    share, home, workspace, monkeypatch
):
    fill(share, "bridge", "orchard")
    fail_to_load(monkeypatch, share, "--kind", "clippings", "--ocr-language", "eng")
    (share / "1.tif").unlink()
    for run in workspace.store.children("runs"):
        clear_run(workspace, run)
    assert remains(home, "granite") == set()
    assert {place.split("/")[2] for place in remains(home, "pears")} == {"files"}


def test_another_split_in_a_failed_run_goes_with_its_page(share, home, monkeypatch):
    fill(share, "harbour")
    clippings(share)
    fill(share, "continued", first=2)
    fail_to_load(monkeypatch, share)
    command("forget", "1.tif", "--yes")
    assert remains(home, "merchants") == set()


def test_a_page_that_is_drawn_during_its_erasure(share, home, monkeypatch):
    fill(share, "bridge")
    clippings(share)
    folder, ask = home / "storage" / file_prefix(articles()[0].pages[0].sha256), Cutters.ask

    def overtaken(self, question, *data):
        answer = ask(self, question, *data)
        if isinstance(question, Draw) and articles():
            command("forget", "1.tif", "--yes")
        return answer

    monkeypatch.setattr(Cutters, "ask", overtaken)
    ingest(share, "--again", code=1)
    assert not folder.exists() and remains(home, "granite") == set()
    (share / "1.tif").rename(share / "renamed.tif")
    assert ingest(share, "--kind", "submissions")["skipped"] == 1


def test_a_page_that_leaves_its_folder_leaves_the_storage(share, home):
    fill(share / "Press", "bridge", "orchard")
    fill(share / "Gone", "harbour")
    clippings(share)
    (share / "Press/1.tif").unlink()
    shutil.rmtree(share / "Gone")
    ingest(share)
    assert not any(place.startswith("storage") for place in remains(home, "granite"))
    assert len(list(home.glob("storage/clippings/files/*/*"))) == 2


@pytest.mark.parametrize("change", ["split", "rescan"])
def test_a_replaced_source_goes_with_its_successor(share, home, workspace, change):
    fill(share, "harbour", "continued")
    clippings(share)
    (whole,) = articles()
    decision = {"file_key": 1, "source_file_key": whole.submission_key, "position": 1}
    decision |= {"verdict": "confirmed", "reason": "", "decided_by": "eva", "quoted": "[]"}
    insert = fact_decision.insert().values(decision | {"decided": datetime(2024, 1, 1)})
    workspace.warehouse.write(lambda db: db.execute(insert))
    if change == "split":
        correcting.split(workspace, whole.pages[1].page_key)
    else:
        (share / "2.tif").unlink()
        put(share / "1.tif", page("harbour", photo=True))
        ingest(share)
    assert rows("SELECT path FROM fact_submission WHERE NOT is_current") == [("1.tif",)]
    command("forget", articles()[-1].path, "--yes")
    assert remains(home, "lighthouse") == set()
