import os

import pytest
from hypothesis import settings

from tests.support.archive import put
from tests.support.servers import S3, MySql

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


@pytest.fixture
def configure(home):
    return lambda text: put(home / "textspur.toml", text)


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
