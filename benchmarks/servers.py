"""A MySQL and a `textspur serve` of the benchmark's own, on loopback."""

import secrets
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx2 as httpx
import psutil
import pytest

from benchmarks.running import TEXTSPUR, textspur
from tests.support.servers import MySql, free_ports, running, wait_for
from textspur.web import cookies

_PATIENCE_SECONDS = 300


@contextmanager
def mysql(*options: str) -> Iterator[MySql]:
    with TemporaryDirectory() as folder:
        try:
            server = MySql(Path(folder))
        except pytest.skip.Exception as missing:
            raise SystemExit(missing.msg) from None
        server.base += options
        with server.running():
            yield server


@contextmanager
def serving(folder: Path, clients: int = 1) -> Iterator[tuple[httpx.Client, psutil.Process]]:
    """Serves the current home. The client is an admin, for the pages and the JSON API alike."""
    login = {"name": "benchmark", "password": secrets.token_hex()}
    add = [*TEXTSPUR, "users", "add", login["name"], "--role", "admin", "--password-stdin"]
    subprocess.run(add, input=login["password"], text=True, check=True, stdout=subprocess.DEVNULL)
    token = textspur("users", "token", login["name"]).output.strip()
    (port,) = free_ports(1)
    client = httpx.Client(
        base_url=f"http://127.0.0.1:{port}",
        headers={"authorization": f"Bearer {token}"},
        limits=httpx.Limits(max_connections=clients, keepalive_expiry=1),
        timeout=_PATIENCE_SECONDS,
        trust_env=False,
    )
    with client, running([*TEXTSPUR, "serve", "--port", str(port)], folder / "serve.log") as server:
        wait_for(lambda: client.get("/login").is_success, "textspur serve")
        client.headers["x-csrf-token"] = client.cookies[cookies.CSRF]
        client.post("/login", data=login)
        yield client, server


def cpu_seconds(server: psutil.Process) -> float:
    """So far, with its children, living and dead."""
    return sum(sum(one.cpu_times()[:4]) for one in [server, *server.children(recursive=True)])
