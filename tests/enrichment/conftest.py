import os
from pathlib import Path

import pytest

_INSTALLED = Path(__file__).parents[2] / ".servers/models/lib/python3.11/site-packages"


@pytest.fixture(scope="session")
def models():
    """The default pipelines, as scripts/install_test_tools.sh has fetched them."""
    found = {path.name[:2]: str(path) for path in _INSTALLED.glob("*_core_*_md/*_core_*_md-[0-9]*")}
    if len(found) < 2:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("spaCy's models are not installed")
    return found


@pytest.fixture
def choose(configure):
    def choose(models, more=""):
        names = ", ".join(f'{language} = "{folder}"' for language, folder in models.items())
        configure(f"[deep]\nentity_models = {{ {names} }}\n{more}")

    return choose
