"""The programs that Textspur is compared with, each in an environment of its own."""

import shutil
import sys
from pathlib import Path

from platformdirs import user_cache_path

from benchmarks.running import measure

_UV = sys.executable, "-m", "uv"
_VERSION = "import sys, importlib.metadata as m; print(m.version(sys.argv[1]))"


def peer_python(package: str) -> Path:
    """A Python that has the package. The first call installs its latest release."""
    folder = user_cache_path("textspur-peers") / package
    python, installed = folder / "bin/python", folder / "installed"
    if not installed.exists():
        print(f"Installing {package} into {folder}.", flush=True)
        measure(*_UV, "venv", "--clear", "--python", sys.executable, folder)
        # Compiled now, or the peer would be charged for it.
        measure(*_UV, "pip", "install", "--compile-bytecode", "--python", python, package)
        installed.touch()
    print(package, measure(python, "-c", _VERSION, package).output.strip(), flush=True)
    return python


def need(program: str, debian_package: str) -> None:
    if not shutil.which(program):
        raise SystemExit(f"{program} is missing: apt-get install {debian_package}")
