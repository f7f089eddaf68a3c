"""Running a command: what it costs, with its children and its start-up."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import Any, NamedTuple

TEXTSPUR = [sys.executable, "-m", "textspur"]
_TEST_TOOLS = Path(__file__).parents[1] / ".servers"


class Cost(NamedTuple):
    cpu: float
    wall: float
    # The peak of the largest single process.
    megabytes: float = 0
    output: str = ""

    def records(self) -> list[dict[str, Any]]:
        """The output's JSON Lines."""
        return [json.loads(line) for line in self.output.split("\n") if line.startswith("{")]


def measure(*command: str | Path, **environment: str) -> Cost:
    """Ends the benchmark if the command fails, and only then shows its standard error."""
    with TemporaryFile("w+") as errors:
        started = time.perf_counter()
        with subprocess.Popen(
            command, env=os.environ | environment, stdout=subprocess.PIPE, stderr=errors, text=True
        ) as child:
            output = child.stdout.read() if child.stdout else ""
            _, status, usage = os.wait4(child.pid, 0)
        wall = time.perf_counter() - started
        if status:
            errors.seek(0)
            called = " ".join(map(str, command[:6]))
            raise SystemExit(f"{called} failed.\n{errors.read() or output[-2000:]}")
    return Cost(usage.ru_utime + usage.ru_stime, wall, usage.ru_maxrss / 1024, output)


def textspur(*arguments: str | Path, **environment: str) -> Cost:
    return measure(*TEXTSPUR, *arguments, **environment)


def use_home(home: Path, warehouse: str | None = None) -> None:
    """For this process and its children. The caller's TEXTSPUR_* go, so no real data is touched."""
    for name in [name for name in os.environ if name.startswith("TEXTSPUR_")]:
        del os.environ[name]
    os.environ["TEXTSPUR_HOME"] = str(home)
    if warehouse:
        os.environ["TEXTSPUR_WAREHOUSE"] = warehouse


@cache
def _use_test_tools() -> None:
    """The MySQL and the spaCy models that `make test` installs."""
    for variable, pattern in ("PATH", "bin"), ("PYTHONPATH", "models/lib/python*/site-packages"):
        places = os.environ.get(variable), *map(str, _TEST_TOOLS.glob(pattern))
        os.environ[variable] = os.pathsep.join(filter(None, places))


@contextmanager
def scratch() -> Iterator[Path]:
    """A temporary folder, with a new TEXTSPUR_HOME as its `home`."""
    with TemporaryDirectory(prefix="textspur-") as name:
        _use_test_tools()
        use_home(Path(name, "home"))
        yield Path(name)
