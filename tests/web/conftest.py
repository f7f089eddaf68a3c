import os
import shutil

import pytest

from tests.web import press as clippings
from tests.web import university
from tests.web.site import Site
from textspur.workspace import Workspace


@pytest.fixture
def site(request):
    if "press" in request.fixturenames:  # which replaces the warehouse's file
        request.getfixturevalue("press")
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


@pytest.fixture(scope="session")
def loaded_press(tmp_path_factory):
    """OCR is slow, so it is loaded once."""
    folder = tmp_path_factory.mktemp("press")
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("TEXTSPUR_")]:
            patch.delenv(name)
        patch.setenv("TEXTSPUR_HOME", str(folder / "home"))
        return folder / "home", clippings.load(folder / "share")


@pytest.fixture
def press(loaded_press, home):
    """The archive of tests/web/press.py."""
    shutil.copytree(loaded_press[0], home, dirs_exist_ok=True)
    return loaded_press[1]


@pytest.fixture
def visitor(press, site, admin):
    """With the collection "press" open to the public."""
    clippings.open_to_public(admin, press.key)
    return site.anonymous()
