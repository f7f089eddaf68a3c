"""What can be checked of the compose file and the Dockerfile without a Docker engine."""

import re
import stat

import pytest
from dotenv import dotenv_values

from tests.deploy.compose import ROOT, configure, resolve, services
from textspur.settings import load_settings


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "the $archive #1").mkdir()
    assert configure(tmp_path, "the $archive #1").returncode == 0
    return tmp_path


def test_no_generated_value_has_a_default(folder):
    lines = (folder / ".env").read_text().splitlines()
    for line in lines:
        (folder / ".env").write_text("\n".join(set(lines) - {line}))
        done = resolve(folder)
        assert done.returncode and line.partition("=")[0] in done.stderr


def test_secrets_are_new_private_and_never_replaced(folder, share, monkeypatch):
    first = dotenv_values(folder / ".env")
    assert stat.S_IMODE((folder / ".env").stat().st_mode) == 0o600
    assert configure(folder, share).returncode == 1 and dotenv_values(folder / ".env") == first
    assert "is no folder" in configure(share, share / "absent").stderr
    configure(share, share)
    shared = set(first.values()) & set(dotenv_values(share / ".env").values())
    assert shared == {first["ARCHIVE_GROUP"]}
    monkeypatch.setenv("TEXTSPUR_SETTINGS", str(folder / "settings/textspur.toml"))
    assert load_settings().collections["theses"].source == "/archive"


def test_only_the_web_ports_are_published_and_the_host_is_read_only(folder):
    found = services(folder)
    ports = [(p["host_ip"], p["published"]) for its in found.values() for p in its.get("ports", ())]
    assert sorted(ports) == [("127.0.0.1", "8000"), ("127.0.0.1", "8080")]
    binds = [v for its in found.values() for v in its["volumes"] if v["type"] == "bind"]
    assert {(bind["source"], bind["read_only"]) for bind in binds} == {
        (str(folder / "settings"), True),
        (str(folder / "the $archive #1"), True),
    }
    root = dotenv_values(folder / ".env")["MYSQL_ROOT_PASSWORD"]
    assert {name for name, its in found.items() if root in str(its)} == {"mysql", "init"}


def test_services_are_watched_restarted_and_scalable(folder):
    found = services(folder, WORKERS="5", DEEP="true")
    assert found.pop("init")["build"]["args"] == {"DEEP": "true"}
    assert found["worker"]["deploy"]["replicas"] == 5
    for service in found.values():
        assert service["healthcheck"]["test"] and service["restart"] == "unless-stopped"
        assert "container_name" not in service
        assert re.fullmatch(r"textspur|(\w+/)?\w+:[\d.]+", service["image"])


def test_the_image_has_its_files_and_does_not_run_as_root(folder):
    dockerfile = (ROOT / "Dockerfile").read_text()
    copied = {
        name
        for line in re.findall(r"^COPY ([^-].*) \S+$", dockerfile, re.M)
        for name in line.split()
    }
    assert copied == set(re.findall(r"^!(.+)", (ROOT / ".dockerignore").read_text(), re.M))
    assert all((ROOT / name).exists() for name in copied)
    assert re.findall(r"^USER (.+)", dockerfile, re.M) == ["textspur"]
    owned = re.search(r"install -d .*", dockerfile.replace("\\\n", ""))[0].split()
    for service in services(folder).values():
        if service["image"] == "textspur":
            assert all(v["target"] in owned for v in service["volumes"] if v["type"] == "volume")


def test_the_image_installs_only_the_extras_that_it_names():
    assert re.findall(r"(-\S+) requirements.txt", (ROOT / "Dockerfile").read_text()) == [
        "--constraint"
    ]
