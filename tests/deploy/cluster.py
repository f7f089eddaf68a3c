"""The compose file's services as processes, with its commands, variables and health checks.

Only paths and addresses are replaced: each service gets folders of its own, and free loopback ports.
"""

import os
import re
import subprocess
import sys
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import psutil

from tests.deploy.compose import ROOT
from tests.support.servers import MySql, free_ports, need, running, seaweed_ports, wait_for

_PRIVATE = (
    "/var/lib/textspur",
    "/var/lib/airflow",
    "/var/log/airflow",
    "/var/cache/models",
    "/data",
)
_PORTS = {"mysql": 3306, "redis": 6379, "s3": 8333, "api-server": 8080, "web": 8000}
PATIENCE = 600


class Cluster:
    def __init__(self, folder, services, variables):
        """`variables` go to every service, and outrank the file's."""
        self.folder, self.services, self._variables = folder, services, variables
        need("weed"), need("redis-server"), need("mysqladmin")
        for name in services:
            (folder / name / "data").mkdir(parents=True)
        self._mysql = MySql(folder / "mysql")
        others = [name for name in _PORTS if name != "mysql"]
        ports = free_ports(len(others) + 7)
        self.ports = {"mysql": self._mysql.port, **dict(zip(others, ports, strict=False))}
        self._seaweed = seaweed_ports([self.ports["s3"], *ports[-7:]])
        self._started = {}

    @contextmanager
    def running(self):
        try:
            yield self
        except BaseException:
            for log in sorted(self.folder.glob("*/log")):
                print(f"----- {log}\n{log.read_text(errors='replace')[-3000:]}")
            raise
        finally:
            for name in list(self._started)[::-1]:
                self.kill(name)

    def start(self, *names):
        for name in names:
            self._started[name] = stack = ExitStack()
            own = self._options(name)
            stack.callback(self._kill_orphans, name)
            stack.enter_context(running(self._command(name), own["cwd"] / "log", **own))

    def kill(self, name):
        self._started.pop(name).close()

    def start_servers(self):
        self.start("mysql", "redis", "s3")
        # What the image's entry point does.
        password = self.services["mysql"]["environment"]["MYSQL_ROOT_PASSWORD"]
        wait_for(self._mysql.answers, "MySQL", PATIENCE)
        self._mysql.execute(f"ALTER USER root@localhost IDENTIFIED BY '{password}'")
        self.wait_until_healthy("mysql", "redis", "s3")

    def run(self, name):
        own = self._options(name)
        done = subprocess.run(self._command(name), **own, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]

    def is_healthy(self, name):
        kind, *test = self._local(name, self.services[name]["healthcheck"]["test"])
        command = ["sh", "-c", *test] if kind == "CMD-SHELL" else test
        return subprocess.run(command, **self._options(name), capture_output=True).returncode == 0

    def wait_until_healthy(self, *names):
        for name in names:
            wait_for(lambda name=name: self.is_healthy(name), f"{name}'s health", PATIENCE)

    def environment(self, name):
        given = self.services[name].get("environment", {})
        return dict(zip(given, self._local(name, given.values()), strict=True)) | self._variables

    def processes(self, name=""):
        """Those that run in a service's folder, even if their parent has gone."""
        return [
            process
            for process in psutil.process_iter(["cwd"])
            if Path(process.info["cwd"] or "/").is_relative_to(self.folder / name)
        ]

    def _kill_orphans(self, name):
        def are_gone():
            for process in (left := self.processes(name)):
                with suppress(psutil.NoSuchProcess):
                    process.kill()
            return not left

        wait_for(are_gone, f"the end of {name}")

    def _command(self, name):
        command = self._local(name, self.services[name]["command"])
        if name == "mysql":
            return [*self._mysql.command(), *command]
        if name == "redis":
            return [*command, "--bind", "127.0.0.1", "--port", str(self.ports[name])]
        if name == "s3":
            return ["weed", *command, *self._seaweed]
        # Containers have host names of their own.
        return [*command, "--celery-hostname", name] if "worker" in command else command

    def _options(self, name):
        path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
        machine = {"PATH": path, "HOME": str(Path.home()), "HOSTNAME": name, "LANG": "C.UTF-8"}
        return {"cwd": self.folder / name, "env": machine | self.environment(name)}

    def _local(self, name, texts):
        mounts = self.services[name].get("volumes", ())
        places = {
            "/opt/textspur": ROOT,
            "0.0.0.0": "127.0.0.1",
            **{path: self.folder / name / path[1:] for path in _PRIVATE},
            **{its["target"]: its["source"] for its in mounts if its["type"] == "bind"},
            **{f"{host}:{port}": f"127.0.0.1:{self.ports[host]}" for host, port in _PORTS.items()},
            **{str(port): self.ports[host] for host, port in _PORTS.items()},
        }
        pattern = re.compile(rf"(?<![\w-])({'|'.join(map(re.escape, places))})\b")
        for path in _PRIVATE:
            places[path].mkdir(parents=True, exist_ok=True)
        return [pattern.sub(lambda found: str(places[found[1]]), text) for text in texts]
