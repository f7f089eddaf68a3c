"""The production topology as processes. One story, since the cluster is dear to start."""

import os
import re
from contextlib import contextmanager
from datetime import UTC, datetime

import httpx2
import psutil
import redis

from tests.deploy import compose
from tests.deploy.cluster import PATIENCE, Cluster
from tests.deploy.inboxes import Mail, Webhook, inbox
from tests.faults.state import differences, fill, undisturbed
from tests.support.archive import prose, put, records, rows
from tests.support.servers import wait_for
from tests.test_docs import examples
from tests.web.site import Site
from textspur.workspace import Workspace

# Only so that the test need not wait for minutes.
IMPATIENT = {
    "AIRFLOW__SCHEDULER__TASK_INSTANCE_HEARTBEAT_TIMEOUT": "25",
    "AIRFLOW__SCHEDULER__TASK_QUEUED_TIMEOUT": "20",
    "AIRFLOW__DAG_PROCESSOR__MIN_FILE_PROCESS_INTERVAL": "300",
}
FIRST, SECOND = "worker", "background-worker"
INGEST, SEMESTERS = "textspur_ingest", "textspur_semesters"


class Airflow:
    def __init__(self, client, password):
        self._client = client
        assert client.get("/api/v2/dags").status_code == 401
        login = client.post("/auth/token", json={"username": "admin", "password": password})
        client.headers["authorization"] = f"Bearer {login.json()['access_token']}"

    def call(self, method, path, **body):
        answer = self._client.request(method, f"/api/v2/{path}", json=body or None)
        assert answer.is_success, answer.text
        return answer.json()

    def unpause(self, dag):
        until(lambda: self.call("PATCH", f"dags/{dag}", is_paused=False), dag)

    def tasks(self, dag, run="~", **wanted):
        found = self.call("GET", f"dags/{dag}/dagRuns/{run}/taskInstances?limit=100")
        return [task for task in found["task_instances"] if wanted.items() <= task.items()]

    def ends(self, dag, kind, count):
        def ended():
            runs = self.call("GET", f"dags/{dag}/dagRuns?run_type={kind}")["dag_runs"]
            states = [run["state"] for run in runs if run["end_date"]]
            return len(states) == count and states

        return until(ended, f"the {kind} runs of {dag}")


def until(check, what):
    return wait_for(check, what, PATIENCE, pause=1)


@contextmanager
def started(cluster):
    with cluster.running():
        cluster.start_servers()
        cluster.run("init")
        cluster.start("api-server", "scheduler", "dag-processor", "web")
        cluster.wait_until_healthy("api-server", "web")
        address = f"http://127.0.0.1:{cluster.ports['api-server']}"
        with httpx2.Client(base_url=address, timeout=120, trust_env=False) as client:
            yield Airflow(client, cluster.environment("api-server")["ADMIN_PASSWORD"])
    assert cluster.processes() == []


def broker(cluster):
    return redis.from_url(cluster.environment("scheduler")["AIRFLOW__CELERY__BROKER_URL"])


def test_the_cluster_loses_nothing_to_a_dead_worker_or_broker(share, tmp_path, monkeypatch):
    assert compose.configure(tmp_path, share).returncode == 0
    night = f'nightly = "0 {(datetime.now(UTC).hour + 12) % 24} * * *"'  # not during the test
    put(
        tmp_path / "settings/textspur.toml",
        f'{night}\ncollections.theses.source = "{share}/theses"',
    )
    with inbox(Mail) as (smtp, mails), inbox(Webhook) as (chat, posts):
        services = compose.services(
            tmp_path,
            ALERT_WEBHOOK=f"http://{chat}/hook",
            ALERT_MAIL="operator@example.org",
            ALERT_SMTP=f"smtp://{smtp}?from_email=textspur@example.org&disable_ssl=true&disable_tls=true",
        )
        cluster = Cluster(tmp_path / "c", services, IMPATIENT)
        for name, value in cluster.environment("web").items():
            if name != "TEXTSPUR_HOME":
                monkeypatch.setenv(name, value)
        with started(cluster) as airflow:
            lose_the_first_message(cluster, airflow)
            check_the_services(cluster, airflow)
            # The share is not mounted yet.
            assert airflow.ends(INGEST, "scheduled", 1) == ["failed"]
            until(lambda: mails and posts, "the alerts")
            assert mails[0]["to"] == "operator@example.org" and INGEST in mails[0]["subject"]
            assert f"/dags/{INGEST}/runs/scheduled__" in posts[0]["text"]

            put(fill(share / "theses") / "SS2024/fred.txt", prose(7))
            kill_the_first_worker_in_mid_task(cluster, airflow)
            restart_redis_in_a_backfill(cluster, airflow)
            assert airflow.ends(INGEST, "manual", 1) == ["success"]
            assert airflow.ends(SEMESTERS, "backfill", 2) == ["success"] * 2
            assert airflow.tasks(INGEST, "by_hand", task_id="index")[0]["try_number"] > 1

            check_the_copy_and_its_workers(cluster)
            assert differences(undisturbed(tmp_path / "undisturbed")) == {}
            runs = rows(examples("operations", "sql")[0])
            assert sorted(run[3] for run in runs if run[2] and run[4]) == [1, 3, 4]
            assert (len(mails), len(posts)) == (1, 1)


def lose_the_first_message(cluster, airflow):
    airflow.unpause(INGEST)  # which starts last night's run
    with broker(cluster) as queue:
        until(lambda: queue.llen("default"), "a message")
        queue.flushall()
    cluster.start(FIRST)


def check_the_services(cluster, airflow):
    cluster.wait_until_healthy("scheduler", "dag-processor", FIRST)
    ours = {process.pid for process in cluster.processes()}
    listening = [c for c in psutil.net_connections() if c.status == "LISTEN" and c.pid in ours]
    assert {connection.laddr.ip for connection in listening} == {"127.0.0.1"}
    stranger = httpx2.get(f"{os.environ['AWS_ENDPOINT_URL']}/textspur", trust_env=False)
    assert stranger.status_code == 403
    with Workspace() as workspace:
        admin = Site(workspace).client("boss", role="admin")
    for table, status in (("fact_chunk", 200), ("app_account", 400)):
        answer = httpx2.post(
            f"http://127.0.0.1:{cluster.ports['web']}/admin/sql",
            data={"sql": f"SELECT * FROM {table}"},
            headers={"x-csrf-token": "t"},
            cookies=dict(admin.cookies),
            timeout=120,
            trust_env=False,
        )
        assert answer.status_code == status, answer.text
    dags = {INGEST: "default", "textspur_scans": "background", "textspur_deep": "background"}
    for dag, queue in dags.items():
        tasks = until(lambda dag=dag: airflow.call("GET", f"dags/{dag}/tasks")["tasks"], dag)
        assert {task["queue"] for task in tasks} == {queue}


def kill_the_first_worker_in_mid_task(cluster, airflow):
    # The task `index` waits for this lock, as if it had hours of work.
    with Workspace() as workspace, workspace.warehouse.exclusively("index"):
        form = {"dag_run_id": "by_hand", "logical_date": None, "conf": {"semester": "SS2023"}}
        airflow.call("POST", f"dags/{INGEST}/dagRuns", **form)
        until(lambda: airflow.tasks(INGEST, "by_hand", task_id="index", state="running"), "index")
        cluster.start(SECOND)
        with broker(cluster) as queue:
            until(lambda: not queue.hlen("unacked"), "Redis to have nothing to deliver again")
        cluster.kill(FIRST)


def restart_redis_in_a_backfill(cluster, airflow):
    dates = {"from_date": "2023-10-01T00:00:00Z", "to_date": "2024-04-01T00:00:00Z"}
    airflow.call("POST", "backfills", dag_id=SEMESTERS, **dates)
    airflow.unpause(SEMESTERS)
    until(lambda: airflow.tasks(SEMESTERS, task_id="discover", state="success"), "the backfill")
    log = cluster.folder / "scheduler/log"
    log.write_text("")
    cluster.kill("redis")
    until(lambda: re.search("Try 2 of|Error sending", log.read_text()), "a failed send")
    assert "Error sending" not in log.read_text()  # which would have cost the task a try
    cluster.start("redis")


def check_the_copy_and_its_workers(cluster):
    pairs = {(found["path"], found["source_path"]) for found in records("findings")}
    assert ("WS2023/carl.txt", "SS2023/anna.pdf") in pairs
    sql = "SELECT name FROM fact_submission JOIN etl_run USING (run_key) WHERE path = :path"
    for path, worker in (("SS2023/anna.pdf", FIRST), ("WS2023/carl.txt", SECOND)):
        dag, run = rows(sql, path=path)[0][0].split()
        # A task's log is written where it ran.
        logs = cluster.folder.glob(f"*/var/log/airflow/dag_id={dag}/run_id={run}/task_id=batch.*")
        assert [log.relative_to(cluster.folder).parts[0] for log in logs] == [worker] * 5
