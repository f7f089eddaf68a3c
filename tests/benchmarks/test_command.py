import os
import re
import sys
from pathlib import Path

import pytest

from benchmarks import __main__ as command
from benchmarks.catalogue import BENCHMARKS, PLACES, Benchmark
from benchmarks.running import measure

ROOT = Path(__file__).parents[2]


def test_each_page_gives_the_command_for_its_figures():
    for page in (ROOT / "docs").glob("*.md"):
        calls = re.findall(r"python -m benchmarks DATA((?: [a-z-]+)+)", page.read_text())
        wanted = {name for name, its in BENCHMARKS.items() if page.stem in its.pages}
        if page.stem != "benchmarks":
            assert set("".join(calls).split()) == wanted, page.name


def test_the_manual_lists_each_benchmark_with_its_modules_and_data():
    manual = (ROOT / "docs/benchmarks.md").read_text()
    assert [place for place in PLACES.values() if f"`{place}" not in manual] == []
    for name, (pages, commands) in BENCHMARKS.items():
        (row,) = re.findall(rf"^\| `{name}` \|.*", manual, re.MULTILINE)
        assert re.findall(r"\((\w+)\.md", row) == pages
        for one in commands:
            module = one.format_map(PLACES).split()[0]
            assert f"`{module}`" in row and (ROOT / f"benchmarks/{module}.py").exists()


def test_a_failure_stops_no_other_benchmark_and_fails_the_command(tmp_path, monkeypatch, capfd):
    (glyphs := tmp_path / "the data/glyphs").mkdir(parents=True)
    catalogue = {
        "no-data": Benchmark(["ocr"], ["corpus {scans}"]),
        "broken": Benchmark(["ocr"], ["corpus --wrong"]),
        "sound": Benchmark(["speed"], ["corpus {glyphs} --documents 1 --planted 0"]),
    }
    monkeypatch.setattr(command, "BENCHMARKS", catalogue)
    monkeypatch.setattr("os.environ", dict(os.environ))
    monkeypatch.setattr(sys, "argv", ["benchmarks", str(glyphs.parent)])
    monkeypatch.chdir(ROOT)
    with pytest.raises(SystemExit, match=r"^Failed: no-data broken$"):
        command.main()
    output = capfd.readouterr().out
    assert "scans is missing" in output and "## sound: docs/speed.md" in output
    assert (glyphs / "archive/000000.txt").exists()


def test_a_command_that_fails_is_no_measurement():
    with pytest.raises(SystemExit, match="out of paper"):
        measure(sys.executable, "-c", "raise SystemExit('out of ' + 'paper')")
