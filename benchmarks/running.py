"""What a command costs, with its children and its start-up."""

import os
import subprocess
import sys
import time
from typing import NamedTuple

TEXTSPUR = [sys.executable, "-m", "textspur"]


class Cost(NamedTuple):
    cpu: float
    wall: float
    # The peak of the largest single process.
    megabytes: float
    output: str


def measure(command: list[str], **environment: str) -> Cost:
    """The command sees none of the caller's TEXTSPUR_* variables, so it touches no real data."""
    outer = {name: value for name, value in os.environ.items() if not name.startswith("TEXTSPUR_")}
    started = time.perf_counter()
    with subprocess.Popen(
        command, env=outer | environment, stdout=subprocess.PIPE, text=True
    ) as child:
        output = child.stdout.read() if child.stdout else ""
        _, status, usage = os.wait4(child.pid, 0)
    if status:
        raise SystemExit(f"{' '.join(command[:6])} failed.")
    wall = time.perf_counter() - started
    return Cost(usage.ru_utime + usage.ru_stime, wall, usage.ru_maxrss / 1024, output)
