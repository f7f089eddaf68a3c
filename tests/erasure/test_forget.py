import os

import pytest
from sqlalchemy import insert

from tests.erasure.remains import remains
from tests.support.archive import command, ingest, pdf, prose, put, records, rows, statuses, zipped
from textspur.erasure import leftovers
from textspur.outcome import TextspurError
from textspur.runner.worker import process
from textspur.screening import asking
from textspur.screening.decisions import Verdict
from textspur.screening.index import live_segments
from textspur.search.index import Index
from textspur.stages import load as loading
from textspur.stages.batching import Batching
from textspur.stages.discover import discover
from textspur.stages.extract import extract
from textspur.stages.scope import Request
from textspur.warehouse.accounts_schema import app_access
from textspur.warehouse.reports import app_report, app_report_file, report_object
from textspur.warehouse.writes import now
from textspur.workspace import Workspace

MARK = "zqxjwombat"
COPIED = prose("copied", 12)
OWN = f"{prose('own')} The {MARK} is here. {COPIED}"
PATH = f"WS2019/1001_{MARK}.txt"


@pytest.fixture
def theses(share, configure):
    configure(f'[collections.theses]\nsource = "{share}"\npattern = "{{semester}}/{{submitter}}_*"')
    put(share / "WS2023/1002_copy.txt", f"{prose('copy')} {COPIED}")
    return share


def forget(*arguments, code=0):
    return records("forget", *arguments, "--yes", code=code)


def key_of(path):
    sql = "SELECT submission_key FROM fact_submission WHERE path = :path AND is_current"
    return rows(sql, path=path)[0][0]


def leave_marks(workspace, home):
    """A decision, a report, a line in the access log and a search index, as use leaves them."""
    erased, other = key_of(PATH), key_of("WS2023/1002_copy.txt")
    works = asking.find_work(workspace, other), asking.find_work(workspace, erased)
    asking.decide(workspace, *works, [COPIED], Verdict.CONFIRMED, f"From {MARK}.", "eva")
    workspace.store.write(report_object(7), MARK.encode())
    put(home / "reports/index.html", MARK)
    report = {"issued": now(), "issued_by": "eva", "language": "en", "is_pseudonymised": False}
    seen = {"happened": now(), "account": "eva", "action": "view", "detail": MARK}
    for statement in (
        insert(app_report).values(report_key=7, submission_key=other, **report),
        insert(app_report_file).values(report_key=7, submission_key=erased, needs_grant=True),
        insert(app_access).values(source_key=erased, **seen),
    ):
        workspace.warehouse.write(lambda db, statement=statement: db.execute(statement))
    Index(workspace).catch_up()


def test_no_byte_is_left_and_no_night_brings_it_back(any_warehouse, theses, home):
    put(theses / PATH, f"{prose('draft')} {MARK}")
    put(
        theses / f"WS2020/1001_{MARK}.pdf", pdf(prose("pdf"), author=MARK, creator=MARK, title=MARK)
    )
    put(theses / "manifest.csv", f"file,submitter,name,course\n{PATH},1001,Erika {MARK},{MARK}\n")
    # It stays open, as a server's does, so that SQLite keeps its log.
    with Workspace() as workspace:
        assert workspace.warehouse
        ingest()
        put(theses / PATH, OWN)
        ingest()
        leave_marks(workspace, home)
        discover(workspace, "killed", Request(again=True), Batching(1, 1, 1, 9))
        before = " ".join(remains(home, MARK))
        for place in "originals extractions runs/ search/ reports/ dim_person dim_submit".split():
            assert place in before
        assert statuses()["WS2023/1002_copy.txt"]["share"] > 0.2

        assert [one["version"] for one in forget("--submitter", "01001")] == [1, 2, 1]

        assert remains(home, MARK) == set()
        assert [(path, one["share"]) for path, one in statuses().items()] == [
            ("WS2023/1002_copy.txt", 0)
        ]
        assert sum(len(segment.keys) for segment in live_segments(workspace).values()) == 1
        assert rows("SELECT COUNT(*) FROM etl_erasure") == [(0,)]
        os.utime(theses / PATH, (1, 1))
        for options in ((), ("--again",)):
            assert ingest(*options)["skipped"] == 2
        (theses / PATH).unlink()
        assert ingest()["missing"] == 0
        assert remains(home, MARK) == set()
        assert len(records("search", "the")) == 1


def test_the_storage_may_be_on_s3(s3, theses, home, monkeypatch):
    monkeypatch.setenv("TEXTSPUR_STORAGE", s3.new_bucket())
    put(theses / PATH, OWN)
    ingest()
    assert any("originals" in place for place in remains(home, MARK))
    forget(PATH)
    assert remains(home, MARK) == set()


def test_nothing_goes_without_a_yes_or_by_a_name(theses):
    put(theses / PATH, OWN)
    ingest()
    assert "1 finding of another submission" in command("forget", PATH).output
    assert [one["erased"] for one in records("forget", "--semester", "WS19")] == [False]
    assert "name is not enough" in command("forget", "--submitter", "Erika M", code=1).output
    assert "Nothing in the archive" in command("forget", "nothing.txt", "--yes", code=1).output
    for odd in ("~nobody-at-all", "a\0", "9" * 30, "²", "\udcff"):
        command("forget", odd, "--yes", code=1)
    command("forget", PATH, "--semester", "WS19", "--yes", code=2)
    assert len(statuses()) == 2


def test_a_moved_or_saved_again_file_stays_out(share, home):
    put(share / "other.txt", prose("other"))
    put(share / "a.txt", OWN)
    ingest(share)
    forget(share / "a.txt")
    put(share / "moved/b.txt", OWN)
    put(share / "a.txt", OWN + " Saved again.")
    summaries = ingest(share), ingest(share)
    assert [(one["found"], one["skipped"]) for one in summaries] == [(3, 2), (3, 2)]
    assert list(statuses()) == ["other.txt"]
    assert remains(home, MARK) == set()
    put(share / "moved/b.txt", prose("another work in its place"))
    assert ingest(share)["loaded"] == 1


def test_the_same_bytes_of_another_student_stay_and_may_move(theses, home):
    put(theses / "WS2019/1001_a.txt", OWN)
    put(theses / "WS2021/1003_a.txt", OWN)
    ingest()
    forget("WS2019/1001_a.txt")
    assert statuses()["WS2021/1003_a.txt"]["share"] == 0
    (theses / "WS2021/1003_a.txt").rename(theses / "unlabelled.txt")
    put(theses / "WS2022/1004_a.txt", OWN)
    assert ingest()["moved"] == 1
    assert set(statuses()) == {"unlabelled.txt", "WS2022/1004_a.txt", "WS2023/1002_copy.txt"}
    forget("unlabelled.txt")
    assert remains(home, MARK)
    forget("--submitter", "1004")
    assert remains(home, MARK) == set()


def test_group_work_goes_for_all_and_later_work_is_screened(theses):
    put(theses / "WS2019/1001+1003_group.txt", OWN)
    put(theses / "WS2019/1003_alone.txt", prose("alone"))
    ingest()
    assert "1 is group work" in command("forget", "--submitter", "1001", "--yes").output
    put(theses / "WS2018/1001_found_late.txt", prose("late"))
    put(theses / "WS2098/1001_master.txt", prose("master"))
    ingest()
    assert [path for path in statuses() if "1002" not in path] == [
        "WS2019/1003_alone.txt",
        "WS2098/1001_master.txt",
    ]


def test_a_file_that_another_student_overwrote_is_no_version_of_theirs(share):
    for student, content in (("1001", OWN), ("1002", prose("second"))):
        put(share / "essay.txt", content)
        put(share / "manifest.csv", f"file,submitter\nessay.txt,{student}\n")
        ingest(share)
    assert [one["version"] for one in forget("--submitter", "1001")] == [1]
    assert ingest(share)["unchanged"] == 1


def test_a_member_of_a_zip_and_its_manifest_row(share, home):
    members = {f"{MARK}/a.txt": OWN, "other/b.txt": prose("other")}
    put(share / "class.zip", zipped(members))
    put(share / "manifest.csv", f"file,submitter\n{MARK}/A,1001\n")
    ingest(share)
    forget(f"class.zip/{MARK}/a.txt")
    assert ingest(share)["skipped"] == 1
    put(share / "class.zip", zipped({"other/b.txt": prose("other")}))
    assert ingest(share)["missing"] == 0
    assert list(statuses()) == ["class.zip/other/b.txt"]
    assert remains(home, MARK) == set()


def test_an_erasure_in_the_middle_of_a_load(any_warehouse, theses, home, monkeypatch):
    put(theses / "WS2019/1001_first.txt", prose("first"))
    ingest()
    put(theses / f"WS2019/1003_{MARK}.pdf", pdf(OWN, author=MARK))
    put(theses / "WS2023/1004_new.txt", prose("new"))
    waiting = [lambda: forget("--semester", "WS2019")]

    def erasing_first(*arguments):
        # The loader has read its artifacts and has found no tombstone.
        while waiting:
            waiting.pop()()
        return original(*arguments)

    original = loading._load_part
    monkeypatch.setattr(loading, "_load_part", erasing_first)
    monkeypatch.setattr(leftovers, "drop_erased_artifacts", lambda workspace: None)
    with Workspace() as workspace:
        (batch,) = discover(workspace, "night", Request(), Batching(1 << 30, 1, 1, 1)).batches
        assert process(workspace, batch) == ""
    assert list(statuses()) == ["WS2023/1002_copy.txt", "WS2023/1004_new.txt"]
    assert remains(home, MARK) == set()


def test_what_a_killed_run_has_extracted_but_not_loaded_goes_too(theses, home):
    put(theses / "WS2019/1001_first.txt", prose("first"))
    ingest()
    put(theses / PATH, OWN)
    with Workspace() as workspace:
        (batch,) = discover(workspace, "killed", Request(), Batching(1 << 30, 1, 1, 1)).batches
        extract(workspace, batch)
    assert any("originals" in place for place in remains(home, MARK))
    forget("--submitter", "1001")
    assert remains(home, MARK) == set()


@pytest.mark.parametrize("step", ["drop_contents", "drop_from_index", "catch_up"])
def test_an_interrupted_erasure_is_completed_by_the_same_command(theses, home, monkeypatch, step):
    put(theses / PATH, OWN)
    ingest()

    def fail(*_):
        raise TextspurError("Interrupted.")

    with monkeypatch.context() as patch:
        patch.setattr(leftovers, step, fail)
        forget(PATH, code=1)
    forget(PATH)
    assert remains(home, MARK) == set()
    assert statuses()["WS2023/1002_copy.txt"]["share"] == 0
    forget(PATH, code=1)
