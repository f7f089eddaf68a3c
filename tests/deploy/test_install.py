"""Textspur in new virtual environments that know nothing of the checkout."""

import json
import os
import shutil
import subprocess
import sys

import httpx2
import pytest

from tests.deploy.compose import ROOT
from tests.support.archive import pdf, prose, put
from tests.support.servers import free_ports, need, running, wait_for

UV = [sys.executable, "-m", "uv", "--quiet"]
LOAD = """
import json
from airflow.dag_processing.dagbag import DagBag
from airflow.plugins_manager import get_fastapi_plugins
bag = DagBag()
apps = [app["url_prefix"] for app in get_fastapi_plugins()[0]]
print(json.dumps([sorted(bag.dag_ids), bag.import_errors, apps]))
"""


def call(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    return done.stdout


@pytest.fixture
def source(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    copy = tmp_path / "source"
    for name in ("include", "dags"):
        shutil.copytree(ROOT / name, copy / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, copy)
    return copy


def install(requirement, source):
    """The source is gone afterwards."""
    venv = source.with_name("venv")
    call(*UV, "venv", "--python", sys.executable, venv)
    call(*UV, "pip", "install", "--python", venv, "-c", ROOT / "requirements.txt", requirement)
    shutil.rmtree(source)
    return venv


def use(textspur, share):
    copied = prose("copied", 12)
    put(share / "first.pdf", pdf(f"A wombat is here. {prose(1)}", copied))
    suspect = put(share.with_name("second.txt"), f"{prose(2)}\n\n{copied}")
    assert json.loads(call(textspur, "ingest", share, "--json"))["loaded"] == 1
    found = call(textspur, "check", suspect, "--report", "report.html", "--json")
    assert json.loads(found)["source_path"] == "first.pdf"
    assert "first.pdf" in share.with_name("report.html").read_text()
    assert json.loads(call(textspur, "search", "wombat", "--json"))["path"] == "first.pdf"
    (port,) = free_ports(1)
    with (
        running([textspur, "serve", "--port", str(port)], "serve.log"),
        httpx2.Client(base_url=f"http://127.0.0.1:{port}", timeout=60, trust_env=False) as client,
    ):
        wait_for(lambda: client.get("/health").is_success, "the web app", 300)
        assert "password" in client.get("/login").text
        assert client.get("/static/icon.svg").is_success


def test_from_a_git_url_without_airflow(source, share):
    git = [need("git"), "-C", source, "-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "--message", "All"]):
        call(*git, *step)
    venv = install(f"textspur @ git+{source.as_uri()}", source)
    assert not (venv / "bin/airflow").exists()
    use(venv / "bin/textspur", share)


def test_from_a_wheel_and_in_an_airflow_of_its_own(source, share, tmp_path):
    call(*UV, "build", "--wheel", "--out-dir", "wheels", source)
    (wheel,) = tmp_path.glob("wheels/*.whl")
    venv = install(f"{wheel}[airflow]", source)
    use(venv / "bin/textspur", share)

    (carried,) = venv.glob("lib/*/site-packages/textspur/dags")
    shutil.copytree(carried, tmp_path / "airflow/dags")
    own = {"AIRFLOW_HOME": str(tmp_path / "airflow"), "AIRFLOW__CORE__LOAD_EXAMPLES": "false"}
    loaded = call(venv / "bin/python", "-c", LOAD, env=os.environ | own).splitlines()[-1]
    dags = [f"textspur_{name}" for name in ("deep", "ingest", "scans", "semesters")]
    assert json.loads(loaded) == [dags, {}, ["/textspur"]]
