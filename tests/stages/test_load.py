import json
import subprocess
import sys

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory

from tests.support.archive import (
    ENGLISH,
    GERMAN,
    ingest,
    pdf,
    prose,
    put,
    records,
    rows,
    snapshot,
    statuses,
)
from textspur.warehouse import database, schema
from textspur.warehouse.migrations import configuration
from textspur.warehouse.submissions import Ledger
from textspur.workspace import Workspace


@pytest.fixture
def varied(share):
    long_title = "Müller 😀 " + "x" * 70_000
    put(share / "WS23/a.pdf", pdf(GERMAN, ENGLISH, title=long_title, author="Müller; Muller"))
    put(share / "WS23/b.txt", f"{prose(1, 60)} 100% `a` \\ 'b' ? 😀")
    put(
        share / "manifest.csv", "file,course,login,name,date\na.pdf,Ök,s1,Ada Eins,2024-01-02 10:30"
    )
    return share


def test_the_tables_are_the_same_on_sqlite_and_on_mysql(varied, mysql, s3, monkeypatch):
    ingest(varied)
    on_sqlite = snapshot()
    monkeypatch.setenv("TEXTSPUR_WAREHOUSE", mysql.new_database())
    monkeypatch.setenv("TEXTSPUR_STORAGE", f"{(bucket := s3.new_bucket())}/textspur")
    ingest(varied)
    assert snapshot() == on_sqlite
    assert len(on_sqlite["fact_chunk"]) > 4
    assert rows("SELECT count(*) FROM dim_person WHERE name = 'Muller'") == [(1,)]
    assert {path.split("/")[2] for path in s3.files.find(bucket)} == {
        "originals",
        "extractions",
        "fingerprints",
    }


def test_the_migrations_give_the_schema(any_warehouse):
    assert ScriptDirectory.from_config(configuration()).get_current_head() == database.REVISION
    with Workspace() as workspace, workspace.warehouse.reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []


def test_a_document_is_loaded_whole_or_not_at_all(varied, any_warehouse, home, monkeypatch):
    def full_disk(self):
        raise OSError("No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(Ledger, "commit", full_disk)
        assert "1 of 1 batches" in ingest(varied, code=1)["errors"][1]
    assert not any(found for name, found in snapshot().items() if name.startswith("fact_"))
    assert list(home.glob("storage/runs/*/00000/features-*/fact_chunk-00000.parquet"))
    assert ingest(varied)["loaded"] == 2
    assert rows("SELECT succeeded FROM etl_run ORDER BY succeeded") == [(0,), (1,)]
    assert list(home.glob("storage/runs/*")) == []


def test_two_runs_at_once_give_what_one_does(share, any_warehouse):
    for seed in range(12):
        put(share / f"WS23/{seed}.txt", prose(seed % 9))
    call = [sys.executable, "-m", "textspur", "ingest", share, "--json"]
    runs = [subprocess.Popen(call, stdout=subprocess.PIPE) for _ in range(2)]
    assert [json.loads(run.communicate()[0])["errors"] for run in runs] == [[], []]
    together = snapshot()
    ingest(share, "--again")
    assert snapshot() == together
    assert (len(together["fact_submission"]), len(together["dim_document"])) == (12, 9)
    changes = rows("SELECT count(*), max(change_id) FROM etl_change")[0]
    assert changes[0] == changes[1]


def test_two_workers_give_what_one_does(share, monkeypatch):
    monkeypatch.setattr("textspur.runner.ingest._BATCH_BYTES", 100_000)
    for seed in range(7):
        put(share / f"{seed}.txt", prose(seed))
    assert records("ingest", share, "--workers", 2)[0]["loaded"] == 7
    by_two = snapshot()
    ingest(share, "--again")
    assert snapshot() == by_two


def test_bad_files_get_a_reason_and_the_rest_of_the_batch_loads(share):
    good = pdf(ENGLISH, GERMAN)
    files = {
        "good.doc": (good, None),
        "empty.pdf": (b"", "empty"),
        "cut.pdf": (good[: len(good) // 2], "damaged"),
        "locked.pdf": (pdf(ENGLISH, encrypt="secret"), "encrypted"),
        "noise.pdf": (bytes(range(256)) * 9, "unsupported"),
    }
    for name, (content, _) in files.items():
        put(share / name, content)
    summary = ingest(share)
    assert (summary["loaded"], summary["refused"], summary["pages"]) == (1, 4, 2)
    found = statuses()
    assert {name: found[name]["reason"] for name in files} == {n: f[1] for n, f in files.items()}
    assert "password" in found["locked.pdf"]["advice"]


def test_a_stranger_is_flagged_until_the_name_is_frequent(share, any_warehouse):
    def hand_in(number, author):
        put(share / f"{number}-Ada_Eins.pdf", pdf(prose(number, 3), author=author))

    for number, author in enumerate(["Gustav Schreiber", "Eins, A.", "Microsoft Office User"]):
        hand_in(number, author)
    ingest(share, "--pattern", "{submitter}-{name}")
    assert [found["flags"] for found in statuses().values()] == [["author_not_submitter"], [], []]
    for number in range(3, 7):
        hand_in(number, "Gustav Schreiber")
    ingest(share)
    assert not any(found["flags"] for found in statuses().values())
