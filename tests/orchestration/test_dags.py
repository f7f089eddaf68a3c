"""The DAGs in a real Airflow, by the commands that a user types."""

import json
import os
import re
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager

import psutil
import pytest

from tests.dossiers.support import drawn, encoded
from tests.support.archive import GERMAN, ingest, pdf, prose, put, rows, snapshot, statuses
from tests.support.servers import free_ports, running, wait_for

TEXTSPUR = [sys.executable, "-m", "textspur"]
pytestmark = pytest.mark.usefixtures("quick_airflow")


def call(*arguments, code=0):
    done = subprocess.run([*TEXTSPUR, *map(str, arguments)], capture_output=True, text=True)
    assert done.returncode == code, done.stdout[-3000:] + done.stderr[-3000:]
    return done


def in_airflow(home, sql):
    with closing(sqlite3.connect(home / "airflow/airflow.db", timeout=60)) as connection:
        return connection.execute(sql).fetchall()


@pytest.fixture
def semesters(share):
    for seed, folder in enumerate(["WS2022", "SoSe23", "WiSe 23-24", "2024S", "unsorted"]):
        put(share / folder / "thesis.pdf", pdf(GERMAN, prose(seed)))
    return share


def test_the_dag_loads_what_the_command_does_and_its_colour_is_true(semesters, home, monkeypatch):
    put(semesters / "empty.pdf", b"")
    assert "5 loaded (10 pages), 0 unchanged, 1 refused" in call("run", semesters).stdout
    by_dag = snapshot()
    tasks = {task for (task,) in in_airflow(home, "SELECT task_id FROM task_instance")}
    stages = ("extract", "chunk", "preprocess", "features", "load")
    assert tasks == {
        "discover",
        "hand_over",
        "index",
        "align",
        "screen",
        "summary",
        *(f"batch.{stage}" for stage in stages),
    }
    tables = in_airflow(
        home, "SELECT name FROM sqlite_master WHERE type='table' AND name LIKE 'xcom%'"
    )
    handed_over = str([in_airflow(home, f"SELECT value FROM {table}") for (table,) in tables])
    assert "parts" in handed_over and "thesis" not in handed_over

    assert "0 loaded (0 pages), 6 unchanged" in call("run", semesters).stdout
    assert "Is it mounted?" in call("run", semesters / "absent", code=1).stderr
    states = in_airflow(home, "SELECT state FROM dag_run ORDER BY id")
    assert states == [("success",), ("success",), ("failed",)]

    monkeypatch.setenv("TEXTSPUR_HOME", str(home / "other"))
    ingest(semesters)
    assert snapshot() == by_dag


def test_the_dag_loads_into_mysql_through_s3(semesters, home, mysql, s3_server, monkeypatch):
    url, bucket, keys = mysql.new_database(), s3_server.new_bucket(), s3_server.options
    storage = {
        "conn_type": "generic",
        "login": keys["key"],
        "password": keys["secret"],
        "extra": {"url": f"{bucket}/textspur", "endpoint_url": keys["endpoint_url"]},
    }
    monkeypatch.setenv("AIRFLOW_CONN_TEXTSPUR_WAREHOUSE", url)
    monkeypatch.setenv("AIRFLOW_CONN_TEXTSPUR_STORAGE", json.dumps(storage))
    put(semesters / "SoSe23/emoji.txt", "Müller 😀")
    form = {"source": str(semesters), "collection": "theses", "semester": "SS 2023"}
    call("airflow", "dags", "test", "textspur_ingest", "--conf", json.dumps(form))
    assert not (home / "warehouse.sqlite").exists() and not (home / "storage").exists()
    assert len(s3_server.files.find(f"{bucket}/textspur/originals")) == 2

    monkeypatch.setenv("TEXTSPUR_WAREHOUSE", url)
    for name, value in {**s3_server.environment, "TEXTSPUR_STORAGE": f"{bucket}/textspur"}.items():
        monkeypatch.setenv(name, value)
    assert "4 loaded (8 pages), 2 unchanged" in call("run", semesters).stdout
    assert {found["collection"] for found in statuses().values()} == {"theses"}
    assert ("Müller 😀",) in rows("SELECT text FROM fact_chunk")


@contextmanager
def airflow_up(log):
    (port,) = free_ports(1)
    with running([*TEXTSPUR, "up", "--port", str(port)], log) as process:
        password = wait_for(lambda: re.search(r"password (\S+)", log.read_text()), "Airflow", 240)
        yield process, port, password[1]


def test_a_backfill_gives_one_green_run_a_semester(semesters, home, configure, tmp_path):
    configure(f'[collections.theses]\nsource = "{semesters}"')
    put(semesters / "WS2022/thesis.pdf", encoded(drawn("bridge"), format="PDF"))
    with airflow_up(tmp_path / "up.log") as (process, _, _):
        wait_for(lambda: len(in_airflow(home, "SELECT * FROM serialized_dag")) >= 4, "the DAGs")
        dates = ("--from-date", "2022-10-01", "--to-date", "2023-10-01")
        call("airflow", "backfill", "create", "--dag-id", "textspur_semesters", *dates)
        call("airflow", "dags", "unpause", "textspur_semesters")
        ended = "SELECT state FROM dag_run WHERE run_type = 'backfill' AND end_date IS NOT NULL"
        wait_for(lambda: len(in_airflow(home, ended)) == 3, "the backfill", 400)
        assert in_airflow(home, ended) == [("success",)] * 3
        assert sorted(found["semester"] for found in statuses().values()) == [
            "SS 2023",
            "WS 2022/23",
            "WS 2023/24",
        ]
        scans = "SELECT state FROM dag_run WHERE dag_id = 'textspur_scans' AND end_date IS NOT NULL"
        assert wait_for(lambda: in_airflow(home, scans), "the scan", 400) == [("success",)]
        assert {found["status"] for found in statuses().values()} == {"ok"}
        assert rows("SELECT count(DISTINCT run_key) FROM fact_submission") == [(3,)]

        children = process.children(recursive=True)
        ours = {child.pid for child in children}
        listening = [c for c in psutil.net_connections() if c.status == "LISTEN" and c.pid in ours]
        assert {connection.laddr.ip for connection in listening} == {"127.0.0.1"}
        os.kill(process.pid, signal.SIGINT)
        assert process.wait(60) == 0
        _, alive = psutil.wait_procs(children, timeout=5)
        assert not [child for child in alive if child.status() != psutil.STATUS_ZOMBIE]
