import pytest

from tests.web import university
from tests.web.site import Site
from textspur.workspace import Workspace


@pytest.fixture
def site():
    with Workspace() as workspace:
        yield Site(workspace)


@pytest.fixture
def admin(site):
    return site.client("ada", role="admin")


@pytest.fixture
def examiner(site):
    """With no grant."""
    return site.client("erik")


@pytest.fixture
def keys(share):
    """Loads the archive of tests/web/university.py."""
    return university.load(share)
