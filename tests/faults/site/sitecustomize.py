"""Holds a process of the unchanged product at a chosen step, until the test lets it go on.

Python imports this at its start. A step is an SQL statement that has just run, or a file that is
about to be renamed or removed.
"""

import os
import re
import sys
import time
from contextlib import suppress
from pathlib import Path


def passing(step):
    for wire in Path(os.environ["TRIPWIRES"]).glob("*.armed"):
        with suppress(FileNotFoundError):  # another process was first
            if re.search(wire.read_text(), step):
                tripped = wire.rename(wire.with_suffix(f".{os.getpid()}.tripped"))
                while tripped.exists():
                    time.sleep(0.02)


def audit(event, arguments):
    if event == "os.rename" and not str(arguments[0]).endswith(".armed"):
        passing(f"write {arguments[1]}")
    elif event == "os.remove":
        passing(f"remove {arguments[0]}")


if {"textspur", "textspur.runner.worker"} & set(sys.orig_argv):
    from sqlalchemy import Engine, event

    sys.addaudithook(audit)
    event.listen(Engine, "after_cursor_execute", lambda *told: passing(told[2]))
