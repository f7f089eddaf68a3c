"""A server is killed in the middle of a run, and comes back."""

import os
from unittest.mock import AsyncMock

import pytest

from tests.support.archive import ingest
from tests.support.servers import wait_for
from textspur.outcome import TextspurError
from textspur.storage.store import Store
from textspur.warehouse import changes
from textspur.workspace import Workspace


def take_away(server, runs, step, theses):
    run, held = runs.hold(step, "ingest", theses, "--workers", 2)
    with server.stopped():
        held.release()
        wait_for(lambda: "Waiting for up to" in runs.log() or run.poll(), "the run to notice", 300)
    runs.finish(run)


def test_the_run_waits_for_mysql(runs, mysql, monkeypatch, theses, assert_undisturbed):
    monkeypatch.setenv("TEXTSPUR_WAREHOUSE", mysql.new_database())
    take_away(mysql, runs, "write .*/features-", theses)
    assert_undisturbed()


def test_the_run_waits_for_s3(runs, s3, monkeypatch, theses, assert_undisturbed):
    monkeypatch.setenv("TEXTSPUR_STORAGE", s3.new_bucket())
    monkeypatch.setenv("AWS_MAX_ATTEMPTS", "1")  # the client's own retries would only take time
    take_away(s3, runs, "INSERT INTO fact_chunk", theses)
    assert ingest(theses)["unchanged"] == 10
    assert_undisturbed()


def test_an_object_that_s3_keeps_is_not_taken_for_deleted(s3, monkeypatch):
    store = Store(s3.new_bucket(), {})
    store.write("folder/object", b"personal")
    with monkeypatch.context() as patch:
        # As s3fs returns when the server has refused each object of a bulk deletion.
        patch.setattr("s3fs.S3FileSystem._bulk_delete", AsyncMock(return_value=[]))
        with pytest.raises(TextspurError, match="does not delete"):
            store.remove("folder")
    store.remove("folder")
    assert store.children("folder") == [] and not store.exists("folder/object")


def test_connections_that_break_within_transactions(
    runs, mysql, monkeypatch, theses, assert_undisturbed
):
    monkeypatch.setenv("TEXTSPUR_WAREHOUSE", mysql.new_database())
    runs.arm("INSERT INTO fact_chunk", "INSERT INTO etl_segment", "INSERT INTO fact_finding")
    run = runs.start("ingest", theses, "--workers", 1)
    while held := runs.next_held(run):
        cut_connections(mysql)
        held.release()
    runs.finish(run)
    assert runs.armed() == []
    assert_undisturbed()


def test_who_has_lost_a_lock_writes_no_more(mysql, monkeypatch):
    monkeypatch.setenv("TEXTSPUR_WAREHOUSE", mysql.new_database())
    with Workspace() as workspace:
        with workspace.warehouse.exclusively("index"):
            cut_connections(mysql)
            with pytest.raises(TextspurError, match="was lost"):
                workspace.warehouse.write(lambda db: changes.append(db, [(1, None)]))
        assert workspace.warehouse.write(changes.latest) == 0


def cut_connections(mysql):
    database = os.environ["TEXTSPUR_WAREHOUSE"].rpartition("/")[2]
    listing = f"SELECT id FROM information_schema.processlist WHERE db = '{database}'"
    for (number,) in mysql.execute(listing):
        mysql.execute(f"KILL {number}")
    wait_for(lambda: not mysql.execute(listing), "the connections' end")
