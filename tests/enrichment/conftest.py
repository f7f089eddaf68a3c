import os
from pathlib import Path

import pytest

_INSTALLED = Path(__file__).parents[2] / ".servers/models/lib"


@pytest.fixture(scope="session")
def models():
    """The default pipelines, as scripts/install_test_tools.sh has fetched them."""
    folders = _INSTALLED.glob("python*/site-packages/*_core_*_md/*_core_*_md-[0-9]*")
    found = {path.name[:2]: str(path) for path in folders}
    if len(found) < 2:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("spaCy's models are not installed")
    return found


@pytest.fixture
def choose(configure):
    def choose(models, more=""):
        names = ", ".join(f'{language} = "{folder}"' for language, folder in models.items())
        configure(f"[deep]\nentity_models = {{ {names} }}\n{more}")

    return choose
