"""A command loads no library that it does not use."""

import subprocess
import sys

import pytest

from tests.support.archive import ENGLISH, command, put

WAREHOUSE = {"sqlalchemy", "filelock"}
READING = {"psutil", "pycld2"}
WATCHED = {*WAREHOUSE, *READING} | set(
    """
    airflow alembic cv2 fastapi fsspec jinja2 nltk numpy pandas PIL pyarrow pypdfium2 rich.console
    simplemma tantivy uvicorn
    """.split()
)
SCRIPT = """
import shlex, sys
from textspur.cli import main
for line in sys.argv[1:]:
    main(shlex.split(line), standalone_mode=False)
print(*sys.modules, file=sys.stderr)
"""


@pytest.mark.parametrize(
    ("lines", "used"),
    [
        (["--help", "ingest --help", "check --help", "users add --help"], set()),
        (["status", "findings", "users"], WAREHOUSE),
        (["inspect a.txt", "text a.txt --out texts"], READING),
        (["compare a.txt a.txt"], {"psutil", "numpy"}),
    ],
)
def test_only_what_is_used_is_loaded(share, lines, used):
    put(share / "a.txt", ENGLISH)
    command("status")  # makes the tables
    call = [sys.executable, "-c", SCRIPT, *lines]
    loaded = subprocess.run(call, cwd=share, capture_output=True, text=True, check=True).stderr
    assert WATCHED.intersection(loaded.split()) == used
