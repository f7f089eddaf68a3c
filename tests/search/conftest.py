import pytest

from tests.support.archive import ingest, put
from textspur.search.engine import Engine
from textspur.workspace import Workspace


@pytest.fixture
def load(share):
    def load(files, *options):
        for path, content in files.items():
            put(share / path, content)
        ingest(share, "--no-screen", *options)

    return load


@pytest.fixture
def engine():
    with Workspace() as workspace:
        yield Engine(workspace)
