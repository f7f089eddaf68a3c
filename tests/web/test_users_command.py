import socket
import sys
from urllib.request import urlopen

from click.testing import CliRunner

from tests.support.archive import command, records
from tests.support.servers import free_ports, running, wait_for
from textspur.cli import main


def test_accounts_are_managed_on_the_command_line(site):
    added = CliRunner().invoke(main, "users add eva --course Botany", input="twelve chars\n" * 2)
    assert added.exit_code == 0
    login = site.anonymous().post("/login", data={"name": "eva", "password": "twelve chars"})
    assert login.url.path == "/"
    command("users", "grant", "eva", "--collection", "theses", "--course", "Geology")
    command("users", "revoke", "eva", "--course", "botany")
    command("users", "map", "eva", "e.example")
    command("users", "role", "eva", "admin")
    assert command("users", "token", "eva", "--label", "LMS").stdout.startswith("tsp_")
    (record,) = records("users")
    (token,) = record.pop("tokens")
    assert record == {
        "name": "eva",
        "role": "admin",
        "collections": ["theses"],
        "courses": ["Geology"],
        "airflow_user": "e.example",
    }
    assert f"{token['id']} LMS" in command("users").stdout
    command("users", "revoke", "eva", "--token", token["id"])
    assert records("users")[0]["tokens"] == []
    short = CliRunner().invoke(main, "users password eva --password-stdin", input="short\n")
    assert (short.exit_code, "at least 12" in short.output) == (1, True)
    command("users", "grant", "eva", code=2)
    command("users", "remove", "eva")
    assert "no account" in command("users", "remove", "eva", code=1).output


def test_serve_listens_on_loopback_only(tmp_path):
    (port,) = free_ports(1)
    serve = [sys.executable, "-m", "textspur", "serve", "--port", str(port)]
    with running(serve, tmp_path / "log") as server:
        wait_for(lambda: urlopen(f"http://127.0.0.1:{port}/health").status == 200, "the server")
        listening = [its.laddr for its in server.net_connections() if its.status == "LISTEN"]
    assert listening == [("127.0.0.1", port)]
    assert "textspur users add" in (tmp_path / "log").read_text()


def test_a_port_in_use_is_said():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "in use" in command("serve", "--port", taken.getsockname()[1], code=1).output
