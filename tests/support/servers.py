"""Real servers on free loopback ports."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import time
from contextlib import ExitStack, contextmanager, suppress

import psutil
import pytest


def need(*programs):
    """The first of the programs that is installed. Without any, skip; in CI, fail."""
    path = os.pathsep.join([os.environ["PATH"], "/usr/sbin"])
    for program in programs:
        if found := shutil.which(program, path=path):
            return found
    reason = f"{' or '.join(programs)} is not installed; `make test` installs it where it can"
    raise (pytest.fail if os.environ.get("CI") == "true" else pytest.skip).Exception(reason)


def free_ports(count):
    sockets = [socket.create_server(("127.0.0.1", 0)) for _ in range(count)]
    ports = [opened.getsockname()[1] for opened in sockets]
    for opened in sockets:
        opened.close()
    return ports


def wait_for(check, what, seconds=120, pause=0.2):
    """Call `check` until it returns something, rather than nothing or an exception."""
    deadline, last = time.monotonic() + seconds, None
    while time.monotonic() < deadline:
        try:
            if result := check():
                return result
        except Exception as error:
            last = error
        time.sleep(pause)
    raise TimeoutError(f"waited in vain for {what}: {last!r}")


@contextmanager
def running(command, log, **options):
    with open(log, "ab") as output:  # noqa: PTH123
        process = psutil.Popen(command, stdout=output, stderr=output, **options)
    try:
        yield process
    finally:
        with suppress(psutil.NoSuchProcess):
            for one in [*process.children(recursive=True), process]:
                with suppress(psutil.NoSuchProcess):
                    one.kill()
        process.wait()


class Server:
    """It keeps its ports and its data when it is stopped and started."""

    def start(self):
        """Returns once the server answers."""
        with ExitStack() as stack:
            self.process = stack.enter_context(
                running(self.command(), self.folder / "log", cwd=self.folder)
            )
            wait_for(self.answers, type(self).__name__, 240)
            self._started = stack.pop_all()

    def stop(self):
        """With SIGKILL, as a crash would. A stopped server may be stopped again."""
        self._started.close()

    @contextmanager
    def running(self):
        self.start()
        try:
            yield self.process
        finally:
            self.stop()

    @contextmanager
    def stopped(self):
        self.stop()
        try:
            yield
        finally:
            self.start()


class MySql(Server):
    def __init__(self, folder):
        self.folder, self.program = folder, need("mysqld", "mariadbd")
        (self.port,) = free_ports(1)
        self.is_mariadb = b"MariaDB" in subprocess.check_output([self.program, "--version"])
        self.base = [self.program, "--no-defaults", f"--datadir={folder}/data"]
        if os.geteuid() == 0:
            self.base.append("--user=root")
        if self.is_mariadb:
            (folder / "data").mkdir()
            self.base.append("--skip-grant-tables")
        else:
            subprocess.run([*self.base, "--initialize-insecure"], check=True, capture_output=True)
            self.base.append("--mysqlx=OFF")

    def command(self):
        return [
            *self.base,
            "--bind-address=127.0.0.1",
            f"--port={self.port}",
            f"--socket={self.folder}/socket",
            "--skip-log-bin",
            # Tables are made sooner, and a commit still outlasts a kill of the server.
            "--innodb-file-per-table=OFF",
            "--innodb-doublewrite=OFF",
            "--innodb-flush-log-at-trx-commit=2",
            "--performance-schema=OFF",
        ]

    def answers(self):
        return self.execute("SELECT 1")

    def execute(self, statement):
        import MySQLdb

        with MySQLdb.connect(host="127.0.0.1", port=self.port, user="root") as connection:
            cursor = connection.cursor()
            cursor.execute(statement)
            return cursor.fetchall()

    def new_database(self):
        """latin1, as a server with no configuration may have it."""
        name = f"test_{secrets.token_hex(4)}"
        self.execute(f"CREATE DATABASE {name} CHARACTER SET latin1")
        return f"mysql://root@127.0.0.1:{self.port}/{name}"


def seaweed_ports(ports):
    """The options for eight ports, of which S3 gets the first."""
    parts = ("s3", "master", "volume", "filer")
    names = [f"{part}.port{kind}" for part in parts for kind in ("", ".grpc")]
    return [f"-{name}={port}" for name, port in zip(names, ports, strict=True)]


class S3(Server):
    def __init__(self, folder):
        self.folder, self.program = folder, need("weed")
        self.ports = free_ports(8)
        self.options = {
            "key": secrets.token_hex(8),
            "secret": secrets.token_hex(16),
            "endpoint_url": f"http://127.0.0.1:{self.ports[0]}",
        }
        self.environment = {
            "AWS_ACCESS_KEY_ID": self.options["key"],
            "AWS_SECRET_ACCESS_KEY": self.options["secret"],
            "AWS_ENDPOINT_URL": self.options["endpoint_url"],
        }
        keys = {"accessKey": self.options["key"], "secretKey": self.options["secret"]}
        identity = {"name": "test", "credentials": [keys], "actions": ["Admin"]}
        (folder / "s3.json").write_text(json.dumps({"identities": [identity]}))

    def command(self):
        return [
            self.program,
            "server",
            f"-dir={self.folder}",
            "-ip=127.0.0.1",
            "-ip.bind=127.0.0.1",
            "-master.telemetry=false",
            "-master.volumeSizeLimitMB=256",
            "-volume.max=0",
            "-s3",
            "-s3.port.iceberg=0",
            f"-s3.config={self.folder}/s3.json",
            *seaweed_ports(self.ports),
        ]

    def answers(self):
        socket.create_connection(("127.0.0.1", self.ports[0])).close()
        self.files.pipe_file(f"{self.new_bucket()}/x", b"x")
        return True

    @property
    def files(self):
        import s3fs

        return s3fs.S3FileSystem(use_listings_cache=False, **self.options)

    def new_bucket(self):
        name = f"test-{secrets.token_hex(4)}"
        self.files.mkdir(name)
        return f"s3://{name}"
