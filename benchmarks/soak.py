"""Kill workers, parsers and whole runs at random moments, and compare with an undisturbed run.

Each round loads one made-up archive into a new home. The seed fixes the archive and the draws.
Which step a kill meets also depends on the machine.
"""

import argparse
import random
import shutil
import subprocess
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

import psutil

from benchmarks.running import TEXTSPUR, scratch
from tests.faults.state import differences, fill, state
from tests.support.archive import pdf, prose, put

# So many kills fall, on average, into the time of an undisturbed run.
_KILLS_A_RUN = 4
_MODULES = {"worker": "textspur.runner.worker", "parser": "textspur.readers.child"}


def make_archive(share: Path, documents: int, seed: int) -> None:
    """Three documents share each passage."""
    fill(share)
    for number in range(documents):
        parts = prose(f"{seed} own {number}", 60), prose(f"{seed} shared {number // 3}", 10)
        content = pdf(*parts) if number % 2 else "\n\n".join(parts)
        put(share / f"WS{2020 + number % 3}/{number}.{'pdf' if number % 2 else 'txt'}", content)


def start(share: Path) -> psutil.Popen:
    command = [*TEXTSPUR, "ingest", str(share), "--workers", "2"]
    return psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


def kill_one(run: psutil.Popen, chance: random.Random) -> str | None:
    """Returns what was killed, if anything."""
    victims = {"run": [run]}
    with suppress(psutil.NoSuchProcess):
        for child in run.children(recursive=True):
            for kind in (kind for kind, module in _MODULES.items() if module in child.cmdline()):
                victims.setdefault(kind, []).append(child)
        kind = chance.choice(sorted(victims))
        # While a run has no children, it is mostly spared, or few would get far.
        if len(victims) > 1 or chance.random() < 0.3:
            chance.choice(victims[kind]).kill()
            return kind
    return None


def disturbed_load(share: Path, chance: random.Random, pause: float) -> Counter[str]:
    """Start a run again and again until one succeeds."""
    kills = Counter[str]()
    while True:
        run, before = start(share), kills.total()
        while True:
            with suppress(psutil.TimeoutExpired):
                code = run.wait(chance.expovariate(1 / pause))
                break
            kills.update(filter(None, [kill_one(run, chance)]))
        if code == 0:
            return kills
        if kills.total() == before:
            raise SystemExit("A run that nothing disturbed has failed.")


def faults(expected: object, home: Path) -> list[object]:
    verified = subprocess.run([*TEXTSPUR, "verify", "--json"], capture_output=True, check=False)
    left = [*home.glob("storage/runs/*"), *home.glob("storage/unfinished/*")]
    return list(filter(None, [differences(expected), verified.stdout, verified.returncode, left]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=100, help="at least so many")
    parser.add_argument("--documents", type=int, default=60)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    chance, kills = random.Random(arguments.seed), Counter[str]()
    with scratch() as folder:
        share, home = folder / "share", folder / "home"
        make_archive(share, arguments.documents, arguments.seed)
        started = time.monotonic()
        if start(share).wait():
            raise SystemExit("The undisturbed run has failed.")
        pause, expected = (time.monotonic() - started) / _KILLS_A_RUN, state()
        while kills.total() < arguments.kills:
            shutil.rmtree(home)
            kills += disturbed_load(share, chance, pause)
            if found := faults(expected, home):
                raise SystemExit(f"After {kills.total()} kills: {found}")
            print(f"{kills.total()} kills, no difference: {dict(kills)}", flush=True)


if __name__ == "__main__":
    main()
