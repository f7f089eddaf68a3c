"""Collections, moves and versions, as the model defines them."""

import os
import shutil
import threading
import time
from functools import partial

import pytest

from tests.support.archive import command, ingest, prose, put, rows, snapshot, statuses, zipped
from textspur.sources import fetch
from textspur.sources.walk import walk
from textspur.storage.filesystems import filesystem

PATTERN = ("--pattern", "{submitter}/*")
VERSIONS = "SELECT path, version, is_current FROM fact_submission ORDER BY path, version"


def test_a_second_run_reads_nothing_and_changes_nothing(share, any_warehouse, monkeypatch):
    put(share / "a.txt", prose(1))
    put(share / "empty.pdf", b"")
    ingest(share)
    before = snapshot(without=())
    monkeypatch.setattr(fetch, "open_file", None)
    summary = ingest(share)
    assert (summary["found"], summary["unchanged"], summary["loaded"]) == (2, 2, 0)
    assert snapshot(without=()) == before


def test_a_changed_file_is_a_new_version(share, any_warehouse):
    for seed in (1, 1, 2, 1):
        put(share / "a.txt", prose(seed))
        ingest(share)
    assert rows(VERSIONS) == [("a.txt", 1, 0), ("a.txt", 2, 0), ("a.txt", 3, 1)]
    assert rows(
        "SELECT count(DISTINCT file_key), count(DISTINCT document_key) FROM fact_submission"
    ) == [(1, 2)]
    assert statuses()["a.txt"]["version"] == 3


def test_a_replacement_of_the_same_size_and_date_is_noticed(share):
    before = put(share / "a.txt", "one text").stat()
    ingest(share)
    time.sleep(0.02)
    os.utime(put(share / "a.txt", "two text"), ns=(before.st_atime_ns, before.st_mtime_ns))
    assert ingest(share)["loaded"] == 1


def test_the_same_bytes_twice_are_two_submissions_of_one_document(share):
    put(share / "1/a.txt", prose(1))
    ingest(share, *PATTERN)
    put(share / "2/a.txt", prose(1))
    assert ingest(share)["loaded"] == 1
    assert [found["submitters"] for found in statuses().values()] == [["1"], ["2"]]
    assert rows("SELECT count(*) FROM dim_document") == [(1,)]


def test_a_move_keeps_the_submission_unless_the_submitter_differs(share, any_warehouse):
    put(share / "1/a.txt", prose(1))
    ingest(share, *PATTERN)
    key = rows("SELECT submission_key FROM fact_submission")
    (share / "1/a.txt").rename(share / "1/b.txt")
    assert ingest(share)["moved"] == 1
    assert rows("SELECT submission_key FROM fact_submission") == key

    put(share / "1/a.txt", prose(1))
    assert ingest(share)["moved"] == 0
    (share / "1").rename(share / "2")
    assert ingest(share)["moved"] == 0
    assert list(statuses()) == ["1/a.txt", "1/b.txt", "2/a.txt", "2/b.txt"]


def test_a_vanished_file_stays_and_follows_new_settings(share, configure):
    put(share / "a.txt", prose(1))
    put(share / "b.txt", prose(2))
    ingest(share)
    (share / "a.txt").unlink()
    assert ingest(share)["found"] == 1
    configure("[chunks]\nsize = 50000")
    ingest(share)
    assert rows("SELECT chunk_count FROM fact_document") == [(1,), (1,)]
    assert rows("SELECT count(*) FROM fact_chunk") == [(2,)]


def test_new_settings_redo_the_later_stages_without_the_file_or_a_parser(
    share, configure, monkeypatch
):
    put(share / "a.txt", prose(1))
    ingest(share)
    configure("[features]\ndocument_ngrams = 1")
    with monkeypatch.context() as patch:
        patch.setattr(fetch, "open_file", None)
        patch.setattr("textspur.readers.parser.Parser", None)
        assert ingest(share)["loaded"] == 1
    assert rows("SELECT count(*) FROM fact_ngram") == [(6,)]
    before = snapshot()
    assert ingest(share, "--again")["loaded"] == 1
    assert snapshot() == before


def test_a_higher_limit_retries_only_what_was_refused(share, configure):
    put(share / "small.txt", prose(1))
    put(share / "large.txt", "A sentence." + " " * (1 << 20))
    configure("[limits]\nmegabytes = 1")
    assert ingest(share)["reasons"] == {"too_large": 1}
    configure("")
    summary = ingest(share)
    assert (summary["loaded"], summary["unchanged"]) == (1, 1)
    assert rows(VERSIONS) == [("large.txt", 1, 1), ("small.txt", 1, 1)]


@pytest.mark.parametrize("order", [("WS23", "", "WS23/a.txt"), ("WS23/a.txt", "WS23", "")])
def test_a_file_is_one_submission_by_whichever_folder_it_is_named(share, order):
    put(share / "WS23/a.txt", prose(1))
    for place in order:
        ingest(share / place)
    assert rows(VERSIONS) == [("WS23/a.txt", 1, 1)]


def test_a_folder_with_its_own_collection_stays_there(share):
    put(share / "books/a.txt", prose(1))
    put(share / "b.txt", prose(2))
    ingest(share / "books", "--collection", "library", "--kind", "references")
    assert ingest(share)["loaded"] == 1
    assert {s["path"]: s["collection"] for s in statuses().values()} == {
        "a.txt": "library",
        "b.txt": "submissions",
    }
    assert (
        "holds references"
        in command("ingest", share, "--collection", "library", "--kind", "templates", code=1).stderr
    )


def test_two_folders_with_one_file_name_are_not_versions(share):
    put(share / "x/thesis.txt", prose(1))
    put(share / "y/thesis.txt", prose(2))
    ingest(share / "x", share / "y", "--collection", "both")
    assert rows(VERSIONS) == [("thesis.txt", 1, 1)] * 2


def test_a_share_that_is_mounted_elsewhere_keeps_its_submissions(share, tmp_path, configure):
    put(share / "a.txt", prose(1))
    configure(f'[collections.theses]\nsource = "{share}"')
    ingest()
    shutil.copytree(share, tmp_path / "new")
    configure(f'[collections.theses]\nsource = "{tmp_path}/new"')
    assert ingest()["unchanged"] == 1
    assert rows(VERSIONS) == [("a.txt", 1, 1)]


def test_an_unmounted_share_fails_the_run_and_the_others_load(share, tmp_path, configure):
    put(share / "a.txt", prose(1))
    configure(f'[collections.a]\nsource = "{tmp_path}/absent"\n[collections.b]\nsource = "{share}"')
    summary = ingest(code=1)
    assert summary["loaded"] == 1 and "absent cannot be listed" in summary["errors"][0]
    (share / "a.txt").unlink()
    assert "is empty, but has held files" in ingest("--collection", "b", code=1)["errors"][0]


def test_a_semester_selects_by_path_not_by_time(share):
    for seed, path in enumerate(["WS23/a.txt", "SS24/b.txt", "c.txt"]):
        put(share / path, prose(seed, 2))
    assert ingest(share, "--semester", "WiSe 23/24")["found"] == 1
    assert list(statuses()) == ["WS23/a.txt"]


def test_litter_links_and_odd_names(share, tmp_path):
    put(share / "U\u0308bung.TXT", prose(1, 2))
    put(share / "Übung.TXT", prose(2, 2))
    put(share / os.fsdecode(b"caf\xe9.pdf"), prose(3, 2))
    for litter in ("~$x.docx", ".DS_Store", "._x.pdf", "Thumbs.db", ".git/config"):
        put(share / litter, b"x")
    (share / "loop").symlink_to(share)
    (share / "out.txt").symlink_to(put(tmp_path / "secret.txt", "secret"))
    os.mkfifo(share / "pipe.pdf")
    summary = ingest(share)
    assert (summary["loaded"], summary["reasons"]) == (3, {"system_file": 6, "link": 2})
    assert {"Übung.TXT", "caf\\xe9.pdf"} < set(statuses())
    (share / "~$x.docx").unlink()
    assert ingest(share)["unchanged"] == 3
    assert "~$x.docx" not in statuses()


def test_an_unreadable_folder_is_reported_and_the_walk_goes_on(share, monkeypatch):
    put(share / "locked/a.txt", prose(1, 2))
    put(share / "b.txt", prose(2, 2))
    scandir = os.scandir

    def refusing(path):  # permissions do not hold for root
        if str(path).endswith("locked"):
            raise PermissionError(13, "Permission denied")
        return scandir(path)

    with monkeypatch.context() as patch:
        patch.setattr(os, "scandir", refusing)
        assert ingest(share)["reasons"] == {"unreadable": 1}
    ingest(share)
    assert list(statuses()) == ["b.txt", "locked/a.txt"]


def test_a_file_that_is_being_copied_is_left_for_the_next_run(share):
    put(share / "a.txt", prose(1))
    ingest(share)
    stop = threading.Event()

    def copy():
        with (share / "a.txt").open("w") as file:
            while not stop.wait(0.01):
                print("More words.", file=file, flush=True)

    (copier := threading.Thread(target=copy)).start()
    try:
        time.sleep(0.05)
        assert ingest(share)["reasons"] == {"changing": 1}
    finally:
        stop.set()
        copier.join()
    assert ingest(share)["loaded"] == 1
    assert rows(VERSIONS) == [("a.txt", 1, 0), ("a.txt", 2, 1)]


def test_an_s3_prefix_is_a_source(s3):
    bucket = s3.new_bucket()
    s3.files.pipe(
        {
            f"{bucket}/in/WS23/a.txt": prose(1).encode(),
            f"{bucket}/in/manifest.csv": b"file,login\na.txt,s1",
            f"{bucket}/input/other.txt": prose(2).encode(),
        }
    )
    assert ingest(f"{bucket}/in/")["loaded"] == 1
    assert ingest(f"{bucket}/in")["unchanged"] == 1
    s3.files.mv(f"{bucket}/in/WS23/a.txt", f"{bucket}/in/SS24/a.txt")
    assert ingest(f"{bucket}/in")["moved"] == 1
    assert [(s["semester"], s["submitters"]) for s in statuses().values()] == [("SS 2024", ["s1"])]
    assert "cannot be listed" in ingest(f"{bucket}/absent", code=1)["errors"][0]


def test_sources_are_compared_a_few_files_at_a_time(share, monkeypatch):
    """Teams, manifest rows and ZIPs reach across those pages."""
    monkeypatch.setattr("textspur.stages.packed._PAGE", 2)
    monkeypatch.setattr("textspur.stages.inventory._AT_A_TIME", 2)
    team = {f"Team 1/Roe_{name}_{name.lower()}_7/a.txt": b"" for name in ("Al", "Bo", "Cy")}
    put(share / "class.zip", zipped(team))
    for name in ("a.txt", "b.txt", "sub/c.txt"):
        put(share / name, b"")
    put(share / "manifest.csv", "file,login\nc.txt,s1\nabsent.txt,s2")
    ingest(share)
    found = {path: sorted(one["submitters"]) for path, one in statuses().items()}
    assert found["sub/c.txt"] == ["s1"]
    assert [found[f"class.zip/{path}"] for path in team] == [["al", "bo", "cy"]] * 3
    before = snapshot(without=())
    monkeypatch.setattr(fetch, "open_file", None)
    assert ingest(share)["found"] == 6 and snapshot(without=()) == before


def test_an_s3_listing_is_read_to_its_end(s3, monkeypatch):
    bucket, files = s3.new_bucket(), filesystem("s3://", {})
    urls = [f"{bucket}/in/{name}" for name in ("a", "b/c", "d")]
    s3.files.pipe(dict.fromkeys(urls, b"x"))
    monkeypatch.setattr(files, "call_s3", partial(files.call_s3, MaxKeys=2))
    for place in (bucket, f"{bucket}/in"):
        assert sorted(file.location for file in walk(place, {})) == urls
    assert [file.location for file in walk(urls[0], {})] == urls[:1]
