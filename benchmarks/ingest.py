"""Time `textspur ingest` beside the plain pypdf and NLTK pipeline.

Usage: python -m benchmarks.ingest FOLDER [--pages 40000] [--mysql URL]

The folder's PDFs are copied, each with other bytes, until there are that many pages. The baseline
costs the same for every copy, so it reads one, and its start-up is not counted against it.
"""

import argparse
import json
import math
import shutil
import sys
import tempfile
from pathlib import Path

from benchmarks.running import TEXTSPUR, Cost, measure

INGEST = [*TEXTSPUR, "ingest", "--no-screen", "--json"]


def copy_distinctly(originals: list[Path], copies: int, folder: Path) -> None:
    for number in range(copies):
        (folder / str(number)).mkdir(parents=True)
        for path in originals:
            (folder / str(number) / path.name).write_bytes(path.read_bytes() + b"\n%%%d\n" % number)


def baseline(folder: Path, scratch: Path) -> tuple[int, float]:
    """The pages of the folder, and the CPU seconds that they cost."""
    command = [sys.executable, "-m", "benchmarks.plain_pipeline"]
    start_up = measure([*command, str(scratch), str(scratch / "none.sqlite")])
    whole = measure([*command, str(folder), str(scratch / "plain.sqlite")])
    return int(whole.output.split()[0]), whole.cpu - start_up.cpu


def ingest(folder: Path, scratch: Path, *options: str, **environment: str) -> tuple[int, Cost]:
    home = scratch / "home"
    cost = measure([*INGEST, str(folder), *options], TEXTSPUR_HOME=str(home), **environment)
    shutil.rmtree(home)
    return json.loads(cost.output)["pages"], cost


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--pages", type=int, default=40_000)
    parser.add_argument("--mysql", metavar="URL", help="an empty database, to load into as well")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        pages, seconds = baseline(arguments.folder, scratch)
        plain = pages / seconds
        print(f"{'plain pipeline':24}{pages:7,} pages {plain:6.1f} per CPU s")
        originals = sorted(arguments.folder.glob("*.pdf"))
        copy_distinctly(
            originals, math.ceil(arguments.pages / pages), archive := scratch / "archive"
        )
        runs: dict[str, tuple[list[str], dict[str, str]]] = {
            "2 workers": (["--workers", "2"], {}),
            "1 worker": (["--workers", "1"], {}),
        }
        if arguments.mysql:
            runs["2 workers, MySQL"] = (["--workers", "2"], {"TEXTSPUR_WAREHOUSE": arguments.mysql})
        for label, (options, environment) in runs.items():
            pages, cost = ingest(archive, scratch, *options, **environment)
            print(
                f"{label:24}{pages:7,} pages {pages / cost.cpu:6.1f} per CPU s "
                f"({pages / cost.cpu / plain:.2f} times), {cost.wall:.1f} s, "
                f"largest process {cost.megabytes:.0f} MB"
            )


if __name__ == "__main__":
    main()
