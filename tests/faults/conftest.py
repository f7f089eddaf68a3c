import pytest

from tests.faults.running import Runs
from tests.faults.state import differences, fill, undisturbed
from tests.support.archive import records
from textspur.settings import storage_url
from textspur.storage.filesystems import filesystem


@pytest.fixture(scope="session")
def theses(tmp_path_factory):
    """No test changes it."""
    return fill(tmp_path_factory.mktemp("theses"))


@pytest.fixture(scope="session")
def expected(theses, tmp_path_factory):
    found = undisturbed(tmp_path_factory.mktemp("undisturbed"), theses)
    assert len(found["findings"]) == 3
    return found


@pytest.fixture
def assert_undisturbed(expected):
    def check():
        assert differences(expected) == {}
        assert records("verify") == []
        storage = storage_url()
        for prefix in ("runs", "unfinished"):
            left = filesystem(storage, {}).find(f"{storage}/{prefix}", detail=True)
            assert [name for name, info in left.items() if info["size"]] == []

    return check


@pytest.fixture
def runs(tmp_path_factory):
    runs = Runs(tmp_path_factory.mktemp("runs"))
    yield runs
    runs.close()
