"""Measure the figures in the docs. docs/benchmarks.md says what DATA holds."""

import argparse
import shlex
import shutil
import subprocess
import sys
import time
from pathlib import Path

from benchmarks.catalogue import BENCHMARKS, PLACES
from benchmarks.running import scratch


def place(name: str, data: Path, folder: Path) -> Path:
    """An archive is unpacked into `folder`, once."""
    path = data / PLACES[name]
    if not path.exists():
        raise FileNotFoundError(f"{path} is missing.")
    if not path.name.endswith(".tar.xz"):
        return path
    unpacked = folder / path.name.removesuffix(".tar.xz")
    if not unpacked.exists():
        shutil.unpack_archive(path, folder)
    return unpacked


def succeeds(command: str, data: Path, folder: Path) -> bool:
    try:
        places = {name: place(name, data, folder) for name in PLACES if f"{{{name}}}" in command}
    except FileNotFoundError as error:
        print(error, flush=True)
        return False
    module, *arguments = (word.format_map(places) for word in command.split())
    call = ["-m", f"benchmarks.{module}", *arguments]
    print(f"$ python {shlex.join(call)}", flush=True)
    return subprocess.call([sys.executable, "-u", *call]) == 0


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA")
    parser.add_argument(
        "names", nargs="*", choices=BENCHMARKS, metavar="NAME", help="all, or some of: %(choices)s"
    )
    arguments = parser.parse_args()
    if not arguments.data.is_dir():
        parser.error(f"{arguments.data} is not a folder.")
    failed = []
    with scratch() as folder:
        for name in arguments.names or BENCHMARKS:
            pages, commands = BENCHMARKS[name]
            print(f"\n## {name}: {', '.join(f'docs/{page}.md' for page in pages)}", flush=True)
            started = time.monotonic()
            results = [succeeds(command, arguments.data.resolve(), folder) for command in commands]
            if not all(results):
                failed.append(name)
            outcome = "Done in" if all(results) else "Failed after"
            print(f"{outcome} {time.monotonic() - started:.0f} s.")
    if failed:
        raise SystemExit(f"Failed: {' '.join(failed)}")


if __name__ == "__main__":
    main()
