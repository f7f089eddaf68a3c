"""Time `textspur ingest` beside the plain pypdf and NLTK pipeline.

Usage: python -m benchmarks.ingest FOLDER [--pages 40000] [--mysql]

The folder's PDFs are copied, each with other bytes, until there are that many pages. The baseline
costs the same for every copy, so it reads one, and its start-up is not counted against it.
"""

import argparse
import math
import sys
from pathlib import Path

from benchmarks.running import Cost, measure, scratch, textspur
from benchmarks.servers import mysql


def copy_distinctly(originals: list[Path], copies: int, folder: Path) -> None:
    for number in range(copies):
        (folder / str(number)).mkdir(parents=True)
        for path in originals:
            (folder / str(number) / path.name).write_bytes(path.read_bytes() + b"\n%%%d\n" % number)


def baseline(theses: Path, folder: Path) -> tuple[int, float]:
    """The pages of the theses, and the CPU seconds that they cost."""
    command = sys.executable, "-m", "benchmarks.plain_pipeline"
    start_up = measure(*command, folder, folder / "none.sqlite")
    whole = measure(*command, theses, folder / "plain.sqlite")
    return int(whole.output.split()[0]), whole.cpu - start_up.cpu


def ingest(archive: Path, workers: int, **environment: str) -> Cost:
    with scratch():
        options = "--no-screen", "--json", "--workers", str(workers)
        return textspur("ingest", archive, *options, **environment)


def show(label: str, cost: Cost, plain: float) -> None:
    pages = cost.records()[0]["pages"]
    print(
        f"{label:24}{pages:7,} pages {pages / cost.cpu:6.1f} per CPU s "
        f"({pages / cost.cpu / plain:.2f} times), {cost.wall:.1f} s, "
        f"largest process {cost.megabytes:.0f} MB",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--pages", type=int, default=40_000)
    parser.add_argument("--mysql", action="store_true", help="also load into a MySQL of its own")
    arguments = parser.parse_args()
    with scratch() as folder:
        pages, seconds = baseline(arguments.folder, folder)
        plain = pages / seconds
        print(f"{'plain pipeline':24}{pages:7,} pages {plain:6.1f} per CPU s")
        originals, archive = sorted(arguments.folder.glob("*.pdf")), folder / "archive"
        copy_distinctly(originals, math.ceil(arguments.pages / pages), archive)
        show("2 workers", ingest(archive, 2), plain)
        show("1 worker", ingest(archive, 1), plain)
        if arguments.mysql:
            with mysql() as server:
                cost = ingest(archive, 2, TEXTSPUR_WAREHOUSE=server.new_database())
            show("2 workers, MySQL", cost, plain)


if __name__ == "__main__":
    main()
