import os
from unittest import mock

import pytest
from hypothesis import settings
from sqlalchemy import inspect, text

from tests.support.archive import put
from tests.support.servers import S3, MySql
from textspur.orchestration.embedded import EmbeddedAirflow
from textspur.warehouse import migrations
from textspur.warehouse.database import REVISION

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """No test sees the developer's own warehouse, Airflow or cloud account."""
    for name in list(os.environ):
        if name.startswith(("TEXTSPUR_", "AIRFLOW", "AWS_")):
            monkeypatch.delenv(name)
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("TEXTSPUR_HOME", str(folder))
    monkeypatch.setenv("AWS_EC2_METADATA_DISABLED", "true")
    return folder


@pytest.fixture(scope="session", autouse=True)
def replayed_migration():
    """Alembic takes longer than most tests, so new SQLite files get a copy of its first result."""
    upgrade, statements = migrations.upgrade, []

    def replay(connection):
        if connection.dialect.name != "sqlite" or inspect(connection).get_table_names():
            upgrade(connection)
        elif statements:
            for statement in statements:
                connection.exec_driver_sql(statement)
        else:
            upgrade(connection)
            made = "SELECT sql FROM sqlite_master WHERE sql IS NOT NULL ORDER BY rowid"
            version = f"INSERT INTO alembic_version VALUES ('{REVISION}')"
            statements.extend([*connection.scalars(text(made)), version])

    with mock.patch.object(migrations, "upgrade", replay):
        yield


@pytest.fixture(scope="session")
def migrated_airflow(tmp_path_factory):
    with mock.patch.dict(os.environ, TEXTSPUR_HOME=str(tmp_path_factory.mktemp("airflow"))):
        for name in [name for name in os.environ if name.startswith("AIRFLOW")]:
            del os.environ[name]
        os.environ.pop("TEXTSPUR_SETTINGS", None)
        return EmbeddedAirflow().home


@pytest.fixture
def quick_airflow(migrated_airflow, home, monkeypatch):
    """Its database is there already, it parses the DAGs once, and a task that fails stays so."""
    policy = "def task_policy(task):\n    task.retries = 0\n"
    put(home / "airflow/config/airflow_local_settings.py", policy)
    for path in [*migrated_airflow.glob("airflow.db*"), *migrated_airflow.glob("migrated-*")]:
        path.copy_into(home / "airflow")
    monkeypatch.setenv("AIRFLOW__DAG_PROCESSOR__MIN_FILE_PROCESS_INTERVAL", "300")


@pytest.fixture
def configure(home):
    return lambda settings: put(home / "textspur.toml", settings)


@pytest.fixture
def share(tmp_path):
    (tmp_path / "share").mkdir()
    return tmp_path / "share"


@pytest.fixture(scope="session")
def mysql(tmp_path_factory):
    server = MySql(tmp_path_factory.mktemp("mysql"))
    with server.running():
        yield server


@pytest.fixture(scope="session")
def s3_server(tmp_path_factory):
    server = S3(tmp_path_factory.mktemp("s3"))
    with server.running():
        yield server


@pytest.fixture
def s3(s3_server, monkeypatch):
    for name, value in s3_server.environment.items():
        monkeypatch.setenv(name, value)
    return s3_server


@pytest.fixture(params=["sqlite", "mysql"])
def any_warehouse(request, monkeypatch):
    if request.param == "mysql":
        monkeypatch.setenv("TEXTSPUR_WAREHOUSE", request.getfixturevalue("mysql").new_database())
    return request.param
