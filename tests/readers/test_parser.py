"""A parser that hangs, crashes or eats memory costs one file."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.archive import ingest, prose, put, statuses

# Python imports this when the child starts.
FAULTY_READER = """
import os, sys, time
if "textspur.readers.child" in sys.orig_argv:
    import textspur.readers as readers
    real = readers.read
    def read(data, *rest):
        if data == b"hang":
            time.sleep(60)
        if data == b"crash":
            os.abort()
        if data == b"raise":
            raise KeyError("a student's words")
        hoard = []
        while data == b"eat":
            hoard.append(b"x" * 20_000_000)
            time.sleep(0.01)
        return real(data, *rest)
    readers.read = read
"""


@pytest.fixture
def faulty_reader(tmp_path, monkeypatch):
    put(tmp_path / "site/sitecustomize.py", FAULTY_READER)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"))


def test_a_fault_costs_one_file_and_is_not_retried(share, configure, faulty_reader):
    configure("[limits]\nseconds = 4\nmemory_megabytes = 250")
    faults = {"hang": "timeout", "crash": "crashed", "raise": "crashed", "eat": "out_of_memory"}
    for seed, fault in enumerate(faults):
        put(share / fault, fault)
        put(share / f"{fault}-next.txt", prose(seed, 2))
    summary = ingest(share)
    assert (summary["loaded"], summary["failed"]) == (4, 4)
    found = statuses()
    assert {fault: found[fault]["reason"] for fault in faults} == faults
    assert "KeyError" in found["raise"]["advice"] and "words" not in found["raise"]["advice"]
    assert ingest(share)["unchanged"] == 8


def test_reading_adds_no_audit_hook():
    """Any hook is called for each of a page's thousands of calls to PDFium."""
    script = """if True:
        import sys
        sys.addaudithook(lambda event, _: event == "sys.addaudithook" and print(event))
        from tests.readers.pdf.making import pdf, read, show
        from textspur.language.lexicon import is_word
        print(read(pdf(show("Words"))).text, is_word("word", "en"))
    """
    root = Path(__file__).parents[2]
    output = subprocess.check_output([sys.executable, "-c", script], cwd=root, text=True)
    assert output == "Words True\n"
