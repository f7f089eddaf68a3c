"""Run the embedded Airflow's UI, scheduler and DAG processor until they are stopped.

`airflow standalone` would open its log ports on every interface.
"""

import signal
import socket
import subprocess
import time
from collections.abc import Callable
from contextlib import suppress
from http.client import HTTPConnection

import psutil

from textspur.orchestration.embedded import EmbeddedAirflow
from textspur.outcome import TextspurError

HOST = "127.0.0.1"
_SERVICES = (("api-server",), ("scheduler", "--skip-serve-logs"), ("dag-processor",))
_STOP_SECONDS = 20


def serve(airflow: EmbeddedAirflow, port: int, on_ready: Callable[[str], None]) -> None:
    try:
        socket.create_server((HOST, port)).close()
    except OSError as error:
        raise TextspurError(f"Port {port} cannot be used: {error.strerror}.") from None
    url = f"http://{HOST}:{port}"
    environment = airflow.environment | {
        "AIRFLOW__API__HOST": HOST,
        "AIRFLOW__API__PORT": str(port),
        "AIRFLOW__API__BASE_URL": url,
        "AIRFLOW__CORE__EXECUTION_API_SERVER_URL": f"{url}/execution/",
    }
    for stop in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(stop, signal.default_int_handler)
    running: dict[str, psutil.Popen] = {}
    try:
        for service in _SERVICES:
            with airflow.log_path(service[0]).open("wb") as log:
                running[service[0]] = psutil.Popen(
                    airflow.command(*service),
                    env=environment,
                    stdin=subprocess.DEVNULL,
                    stdout=log,
                    stderr=log,
                    start_new_session=True,
                )
        is_ready = False
        while not (ended := [name for name, its in running.items() if its.poll() is not None]):
            if not is_ready and (is_ready := _answers(port)):
                on_ready(url)
            time.sleep(0.5)
        raise TextspurError(f"The {ended[0]} has ended. Its log is {airflow.log_path(ended[0])}.")
    except KeyboardInterrupt:
        pass
    finally:
        _stop(list(running.values()))


def _answers(port: int) -> bool:
    connection = HTTPConnection(HOST, port, timeout=5)
    try:
        connection.request("GET", "/api/v2/version")
        return connection.getresponse().status == 200
    except OSError:
        return False
    finally:
        connection.close()


def _stop(services: list[psutil.Popen]) -> None:
    # make passes a Ctrl-C on a second time, which must not cut this short.
    for stop in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(stop, signal.SIG_IGN)
    everyone: list[psutil.Process] = list(services)
    for service in services:
        with suppress(psutil.NoSuchProcess):
            everyone += service.children(recursive=True)
            service.terminate()
    psutil.wait_procs(services, timeout=_STOP_SECONDS)
    for process in everyone:
        with suppress(psutil.NoSuchProcess):
            process.kill()
