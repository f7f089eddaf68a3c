import pytest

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
