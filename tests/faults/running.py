"""Commands as real processes, which a test can hold at any step."""

import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from uuid import uuid4

import psutil

from tests.support.servers import wait_for


class Held(NamedTuple):
    process: psutil.Process
    marker: Path

    def release(self):
        self.marker.unlink()

    def kill(self):
        self.process.kill()
        self.release()


class Runs:
    def __init__(self, folder):
        self.folder, self.started = folder, []

    def start(self, *arguments, within=()):
        """Its process group is its own, as in a shell."""
        site = {"PYTHONPATH": str(Path(__file__).parent / "site"), "TRIPWIRES": str(self.folder)}
        command = [*within, sys.executable, "-m", "textspur", *arguments]
        with (self.folder / "log").open("ab") as log:
            run = subprocess.Popen(
                list(map(str, command)),
                env=os.environ | site,
                stdout=log,
                stderr=log,
                process_group=0,
            )
        self.started.append(run)
        return run

    def arm(self, *patterns):
        """The first process whose step matches a pattern is held there."""
        for pattern in patterns:
            (self.folder / "draft").write_text(pattern)
            (self.folder / "draft").rename(self.folder / f"{uuid4().hex}.armed")

    def armed(self):
        return [path.read_text() for path in self.folder.glob("*.armed")]

    def held(self):
        markers = self.folder.glob("*.tripped")
        return [Held(psutil.Process(int(one.suffixes[0][1:])), one) for one in markers]

    def next_held(self, run):
        """None once the run has ended."""
        wait_for(lambda: self.held() or run.poll() is not None, "a step or the end", 300)
        return next(iter(self.held()), None)

    def hold(self, pattern, *arguments, **options):
        self.arm(pattern)
        run = self.start(*arguments, **options)
        held = self.next_held(run)
        assert held, self.log()
        return run, held

    def move_on(self, run, held, pattern):
        self.arm(pattern)
        held.release()
        return self.next_held(run)

    def finish(self, run, code=0):
        assert run.wait(300) == code, self.log()
        assert "Traceback" not in self.log()

    def log(self):
        return (self.folder / "log").read_text()

    def close(self):
        for run in self.started:
            if run.poll() is None:
                with suppress(ProcessLookupError):
                    os.killpg(run.pid, 9)
                run.wait()


def have_ended(processes):
    def has_ended(process):
        with suppress(psutil.NoSuchProcess):
            return process.status() == psutil.STATUS_ZOMBIE
        return True

    return all(map(has_ended, processes))
