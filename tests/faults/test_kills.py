"""A process is killed, or gets Ctrl-C."""

import os
import signal

import psutil
import pytest

from tests.erasure.remains import remains
from tests.faults.running import have_ended
from tests.support.archive import ingest, prose, put, records, rows
from tests.support.servers import wait_for
from textspur.stages.summary import summarise
from textspur.workspace import Workspace

IN_WORKERS = (
    "write .*/originals/",
    "write .*/extract-.*/documents",
    "write .*/chunk-",
    "write .*/preprocess-",
    "write .*/features-",
    "INSERT INTO fact_chunk",
    "INSERT INTO fact_submission ",
    "write .*/load.json",
    "INSERT INTO fact_passage",
    "INSERT INTO fact_finding",
)
IN_THE_RUN_ITSELF = (
    "CREATE TABLE fact_chunk",
    "write .*/plan.json",
    "write .*/fingerprints/",
    "INSERT INTO etl_segment",
    "remove .*/plan.json",
)


def kill_at(runs, steps, *command):
    """Start the command again and again, until it has been killed at every step and succeeded."""
    runs.arm(*steps)
    for _ in range(len(steps) + 1):
        run = runs.start(*command)
        while held := runs.next_held(run):
            held.kill()
        if run.returncode == 0:
            break
    runs.finish(run)
    assert runs.armed() == []


@pytest.mark.parametrize("steps", [IN_WORKERS, IN_THE_RUN_ITSELF], ids=["workers", "run"])
def test_a_kill_in_every_stage(runs, theses, assert_undisturbed, steps):
    kill_at(runs, steps, "ingest", theses, "--workers", 2)
    if steps is IN_THE_RUN_ITSELF:
        kill_at(runs, ["write .*/search/state.json"], "search", "carries")
    assert_undisturbed()


def test_a_killed_worker_or_parser_does_not_fail_the_run(runs, theses, assert_undisturbed):
    run, held = runs.hold("write .*/originals/", "ingest", theses, "--workers", 2)
    (parser,) = held.process.children()
    parser.kill()
    runs.move_on(run, held, "INSERT INTO fact_chunk").kill()
    runs.finish(run)
    assert_undisturbed()


@pytest.mark.parametrize("how", ["Ctrl-C", "kill"])
def test_no_child_outlives_the_run(runs, theses, assert_undisturbed, how):
    run, held = runs.hold("write .*/originals/", "ingest", theses, "--workers", 2)
    children = psutil.Process(run.pid).children(recursive=True)
    assert held.process in children and len(children) >= 3
    if how == "kill":
        run.kill()
    else:
        os.killpg(run.pid, signal.SIGINT)
    runs.finish(run, -signal.SIGKILL if how == "kill" else 1)
    wait_for(lambda: have_ended(children), "the children's end", 30)
    ingest(theses)
    assert_undisturbed()


def test_the_first_migration_starts_over_on_mysql(runs, mysql, monkeypatch, share):
    monkeypatch.setenv("TEXTSPUR_WAREHOUSE", mysql.new_database())
    kill_at(runs, ["CREATE TABLE fact_chunk"], "status")
    put(share / "one.txt", prose(1))
    assert ingest(share)["loaded"] == 1
    # A warehouse that has lost its version is not taken for an unfinished one.
    database = os.environ["TEXTSPUR_WAREHOUSE"].rpartition("/")[2]
    mysql.execute(f"TRUNCATE {database}.alembic_version")
    assert records("status", code=1) == []
    assert mysql.execute(f"SELECT count(*) FROM {database}.dim_document") == ((1,),)


def test_a_summary_that_is_tried_again_gives_the_same_result(share):
    put(share / "one.txt", prose(1))
    summary = ingest(share)
    with Workspace() as workspace:
        again = summarise(workspace, *rows("SELECT name FROM etl_run")[0])
    assert (again.loaded, again.errors) == (summary["loaded"], [])


@pytest.mark.parametrize("then", ["forget", "ingest"])
def test_what_was_stored_just_before_a_kill_is_found(runs, share, home, then):
    put(share / "1001_first.txt", prose(1))
    ingest(share, "--pattern", "{submitter}_*")
    second = put(share / "1001_second.txt", f"{prose(2)} The zqxjwombat is here.")
    run, held = runs.hold("write .*/extractions/", "ingest", share)
    held.kill()
    run.wait()
    second.unlink()
    assert any("originals" in place for place in remains(home, "zqxjwombat"))
    assert records("verify") == []
    if then == "forget":
        records("forget", "--submitter", "1001", "--yes")
    else:
        ingest(share)
        assert rows("SELECT count(*) FROM dim_document") == [(1,)]
    assert remains(home, "zqxjwombat") == set()
    assert list(home.glob("storage/unfinished/*")) == []
