"""An Airflow of Textspur's own, on SQLite, in a folder below TEXTSPUR_HOME."""

import configparser
import json
import os
import secrets
import subprocess
import sys
from base64 import urlsafe_b64encode
from datetime import UTC, datetime
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

import msgspec

from textspur.outcome import TextspurError
from textspur.settings import cores, home, load_settings, sqlite_url
from textspur.stages.counts import Summary

USER = "admin"


def dags_folder() -> Path:
    """Beside the package in a checkout, and inside it in a wheel."""
    package = Path(__file__).resolve().parents[1]
    return package / "dags" if (package / "dags").is_dir() else package.parents[1] / "dags"


class EmbeddedAirflow:
    def __init__(self) -> None:
        try:
            release = version("apache-airflow")
        except PackageNotFoundError:
            raise TextspurError('This needs the airflow extra: pip install ".[airflow]"') from None
        load_settings()  # a mistake there would only show as a DAG that is missing
        self.home = home() / "airflow"
        home().mkdir(mode=0o700, parents=True, exist_ok=True)
        self.home.mkdir(mode=0o700, exist_ok=True)
        self._passwords = self.home / "passwords.json"
        if not self._passwords.exists():
            self._configure()
        self.environment = self._environment()
        migrated = self.home / f"migrated-{release}"
        if not migrated.exists():
            self.run_logged("db", "migrate")
            migrated.touch()

    @property
    def password(self) -> str:
        return json.loads(self._passwords.read_text())[USER]

    def command(self, *arguments: str) -> list[str]:
        return [sys.executable, "-P", "-m", "airflow", *arguments]

    def log_path(self, name: str) -> Path:
        return self.home / f"{name}.log"

    def run_logged(self, *arguments: str) -> None:
        with self.log_path(arguments[0]).open("wb") as log:
            code = subprocess.call(
                self.command(*arguments), env=self.environment, stdout=log, stderr=log
            )
        if code:
            raise TextspurError(f"`airflow {arguments[0]}` failed. Its log is {log.name}.")

    def run_once(self, dag: str, form: dict[str, str | None]) -> Summary:
        """With no scheduler."""
        from textspur.warehouse.runs import latest_summary
        from textspur.workspace import Workspace

        started = datetime.now(UTC)
        failure = None
        try:
            self.run_logged("dags", "test", dag, "--conf", json.dumps(form))
        except TextspurError as error:
            failure = error
        with Workspace() as workspace, workspace.warehouse.reading() as connection:
            record = latest_summary(connection, f"{dag} manual", started)
        summary = msgspec.convert(record or {}, Summary)
        if failure:
            summary.errors.append(str(failure))
        return summary

    def _configure(self) -> None:
        config = configparser.ConfigParser(interpolation=None)
        config["core"] = {
            "load_examples": "False",
            "fernet_key": urlsafe_b64encode(secrets.token_bytes(32)).decode(),
            "simple_auth_manager_users": f"{USER}:admin",
            # LocalExecutor starts this many processes at once.
            "parallelism": str(cores()),
        }
        config["api"] = {"host": "127.0.0.1", "secret_key": secrets.token_hex(32)}
        config["api_auth"] = {"jwt_secret": secrets.token_hex(64)}
        with (self.home / "airflow.cfg").open("w") as file:
            config.write(file)
        self._passwords.touch(mode=0o600)
        self._passwords.write_text(json.dumps({USER: secrets.token_urlsafe(15)}))

    def _environment(self) -> dict[str, str]:
        ours = {
            "TEXTSPUR_HOME": str(home()),
            "AIRFLOW_HOME": str(self.home),
            "AIRFLOW_CONFIG": str(self.home / "airflow.cfg"),
            "AIRFLOW__DATABASE__SQL_ALCHEMY_CONN": sqlite_url(self.home / "airflow.db"),
            "AIRFLOW__CORE__DAGS_FOLDER": str(dags_folder()),
            "AIRFLOW__CORE__SIMPLE_AUTH_MANAGER_PASSWORDS_FILE": str(self._passwords),
            "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ.get('PATH', '')}",
        }
        return os.environ | ours
