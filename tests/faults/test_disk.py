"""The disk fills up, or loses a part of what a run has written."""

import errno
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support.archive import ingest, prose, put, records
from tests.support.servers import need
from textspur.warehouse.submissions import Ledger

# The home is a small file system that only the command sees. Afterwards it is copied to $0.
ON_A_SMALL_DISK = """
mount -t tmpfs -o size=32m tmpfs "$TEXTSPUR_HOME" && "$@"; code=$?
rm "$TEXTSPUR_HOME/filler"; cp -a "$TEXTSPUR_HOME" "$0"; exit $code
"""


@pytest.mark.parametrize("step", ["write .*/originals/", "INSERT INTO fact_chunk"])
def test_a_full_disk(runs, theses, home, tmp_path, assert_undisturbed, step):
    unshare = need("unshare"), "--map-root-user", "--mount"
    if subprocess.run([*unshare, "true"], check=False).returncode:
        pytest.skip("this machine allows no user namespaces")
    within = *unshare, "sh", "-c", ON_A_SMALL_DISK, tmp_path / "copy"
    run, held = runs.hold(step, "ingest", theses, "--workers", 1, within=within)
    with pytest.raises(OSError, match=os.strerror(errno.ENOSPC)):
        Path(f"/proc/{held.process.pid}/root{home}/filler").write_bytes(bytes(33 << 20))
    held.release()
    runs.finish(run, 1)
    assert "is full" in runs.log() or "No space left" in runs.log()
    assert list(tmp_path.glob("copy/storage/unfinished/*")) == []
    shutil.copytree(tmp_path / "copy", home, dirs_exist_ok=True)
    ingest(theses)
    assert_undisturbed()


def cut_off(path):
    path.write_bytes(path.read_bytes()[:-40])


def garble(path):
    data = path.read_bytes()
    path.write_bytes(data[: len(data) // 3] + b"garbled!" + data[len(data) // 3 + 8 :])


def test_a_batch_that_loses_an_artifact_is_done_again(runs, theses, home, assert_undisturbed):
    run, held = runs.hold("write .*/chunk-", "ingest", theses, "--workers", 1)
    Path.unlink(*home.glob("storage/runs/*/*/extract-*/files-*"))
    held = runs.move_on(run, held, "write .*/extract-.*/files")
    held = runs.move_on(run, held, "write .*/features-")
    garble(*home.glob("storage/runs/*/*/extract-*/documents-*"))
    held.release()
    runs.finish(run)
    assert_undisturbed()


def test_a_run_that_loses_its_plan_fails_and_the_next_one_succeeds(
    runs, theses, home, assert_undisturbed
):
    run, held = runs.hold("write .*/plan.json", "ingest", theses, "--workers", 1)
    cut_off(*home.glob("storage/runs/*/*/discover.parquet"))
    held = runs.move_on(run, held, "write .*/lots.json")
    cut_off(*home.glob("storage/runs/*/plan.json"))
    held.release()
    runs.finish(run, 1)
    assert "missing or cut off" in runs.log()
    ingest(theses)
    assert_undisturbed()


@pytest.mark.parametrize("damage", [Path.unlink, cut_off])
def test_a_run_rebuilds_the_texts_and_segments_that_it_needs(
    theses, home, assert_undisturbed, damage
):
    ingest(theses, "--semester", "SS2023")
    for path in [*home.glob("storage/extractions/*/*/*"), *home.glob("storage/fingerprints/*")]:
        damage(path)
    ingest(theses)
    assert_undisturbed()


def test_a_text_that_is_lost_for_now_holds_up_only_what_matches_it(share, home):
    copied = prose("copied", 12)
    put(share / "SS2023/source.txt", f"{prose(1)} {copied}")
    ingest(share)
    shutil.rmtree(home / "storage/extractions")
    shutil.rmtree(home / "storage/originals")
    put(share / "WS2023/copy.txt", f"{prose(2)} {copied}")
    put(share / "WS2023/honest.txt", prose(3))
    assert "verify --repair" in ingest(share, code=1)["errors"][0]
    shares = {one["path"]: one["share"] for one in records("status")}
    assert (shares["WS2023/copy.txt"], shares["WS2023/honest.txt"]) == (None, 0)
    ingest(share)
    assert [one["path"] for one in records("findings")] == ["WS2023/copy.txt"]
    assert records("verify") == []


def test_a_storage_that_is_not_mounted_costs_no_index(share, home):
    put(share / "one.txt", prose(1))
    ingest(share)
    (home / "storage").rename(home / "away")
    assert "Is it mounted" in ingest(share, code=1)["errors"][0]
    shutil.rmtree(home / "storage")
    (home / "away").rename(home / "storage")
    summary = ingest(share)
    assert (summary["unchanged"], summary["screened"]) == (1, 0)


def test_objects_reach_the_disk_before_rows_refer_to_them(share, home, monkeypatch):
    flushed, at_commit, commit = set(), set(), Ledger.commit
    monkeypatch.setattr(os, "fsync", lambda descriptor: flushed.add(os.fstat(descriptor).st_ino))
    monkeypatch.setattr(Ledger, "commit", lambda self: (at_commit.update(flushed), commit(self)))
    put(share / "one.txt", prose(1))
    ingest(share)
    kept = [*home.glob("storage/originals/**/*"), *home.glob("storage/extractions/**/*")]
    assert len(kept) == 5 and {path.stat().st_ino for path in kept} <= at_commit
    assert next(home.glob("storage/fingerprints/*")).stat().st_ino in flushed
