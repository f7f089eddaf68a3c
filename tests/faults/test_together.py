"""Several runs over the same files, at once or in any order."""

import os
import random
import time
from unittest import mock

import pytest

from tests.faults.state import differences, undisturbed
from tests.support.archive import ingest, prose, put, records, statuses
from tests.support.servers import wait_for
from textspur import readers
from textspur.runner.adding import Adding
from textspur.runner.upload import Upload
from textspur.runner.upload_paths import locate
from textspur.sources.file import Given
from textspur.warehouse.writes import now
from textspur.workspace import Workspace


def test_a_nightly_run_a_manual_run_a_backfill_an_upload_and_verify(
    runs, any_warehouse, configure, theses, assert_undisturbed
):
    configure(f'[collections.submissions]\nsource = "{theses}"')
    calls = (), (theses, "--again"), ("--semester", "WS2023")
    runs.arm(*["write .*/features-.*/fact_document"] * len(calls))
    started = [runs.start("ingest", *call, "--workers", 1) for call in calls]
    wait_for(lambda: len(runs.held()) == len(calls), "all runs to have work", 300)
    for held in runs.held():
        held.release()
    upload = Upload(collection="submissions", given=Given(), account="eva", received=now())
    with Workspace() as workspace:
        for path in ("SS2023/anna.pdf", "WS2023/class.zip"):
            assert Adding(workspace, upload).from_source(locate(workspace, "submissions", path))
    while any(run.poll() is None for run in started):
        assert not any(one["is_damage"] for one in records("verify"))
        time.sleep(0.3)
    for run in started:
        runs.finish(run)
    ingest()
    assert_undisturbed()


def test_a_bad_file_waits_for_a_change_of_itself_or_of_the_reader(share, monkeypatch):
    put(share / "bad.pdf", b"%PDF-1.7 and nothing else")
    assert ingest(share)["refused"] == 1
    assert ingest(share)["unchanged"] == 1
    monkeypatch.setattr(readers, "VERSION", readers.VERSION + 1)
    assert ingest(share)["refused"] == 1
    put(share / "bad.pdf", prose(1))
    assert ingest(share)["loaded"] == 1
    assert statuses()["bad.pdf"]["status"] == "ok"


@pytest.mark.parametrize("seed", range(2))
def test_the_order_of_loading_does_not_matter(tmp_path, seed):
    """Up to twelve works share each long passage. Beyond that, docs/screening.md promises less."""
    chance, folder = random.Random(seed), tmp_path
    passages = [prose(f"{seed} {number}", chance.randint(5, 12)) for number in range(4)]
    files = [
        put(
            folder / f"share/{chance.choice(['SS2023', 'WS2023', 'other'])}/{number}.txt",
            "\n\n".join(
                [prose(seed + number % 10, 8), *chance.sample(passages, chance.randint(0, 3))]
            ),
        )
        for number in range(12)
    ]
    expected = undisturbed(folder / "at-once", folder / "share")
    chance.shuffle(files)
    with mock.patch.dict(os.environ, TEXTSPUR_HOME=str(folder / "in-turn")):
        # The source is known before its files come, so that their paths are the same.
        ingest(folder / "share", "--semester", "SS1999")
        for turn in range(3):
            ingest(*files[turn::3], *["--no-screen"] * (turn < 2 and chance.random() < 0.3))
        assert differences(expected) == {}
