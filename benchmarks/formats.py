"""`textspur inspect` beside Tika and Kreuzberg, and the agreement of one work's formats.

`speed` times the files of the folders, and large generated ones, by format and size. `sheet` gives
the memory for a very large sheet. `twins` compares each file with the PDF of the same name.
"""

import argparse
import re
import sys
from collections import defaultdict
from itertools import cycle, islice
from pathlib import Path

from benchmarks.peers import peer_python
from benchmarks.running import TEXTSPUR, Cost, measure, scratch, textspur
from textspur.document import Role
from textspur.readers import read
from textspur.settings import Limits

LARGE_BYTES = 200_000
TIMED = {".docx", ".doc", ".odt", ".rtf", ".txt", ".xlsx", ".xls", ".pptx"}
_LARGE_ROWS = 10_000
# In a child, since a command's peak memory is at least that of the process that starts it.
_GENERATE = sys.executable, "-m", "benchmarks.large_files"
NOT_BODY = (Role.TITLE_PAGE, Role.CONTENTS, Role.BIBLIOGRAPHY, Role.DECLARATION)
# Each peer prints what `inspect` does: a JSON line for each file, with text and metadata.
PEER_LOOP = """
import json, os, sys
os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
for file in sys.argv[1:]:
    try:
        text, metadata = extract(file)
        print(json.dumps({"file": file, "text": text, "metadata": metadata}, default=str))
    except Exception:
        print(json.dumps({"file": file}))
"""
# Tika would run Tesseract on every picture if it found it, which is no part of this job.
PEERS = {
    ("Tika", "extractous"): """
import os
os.environ["PATH"] = os.devnull
from extractous import Extractor
extract = Extractor().set_extract_string_max_length(10_000_000).extract_file_to_string
""",
    ("Kreuzberg", "kreuzberg"): """
from kreuzberg import ExtractionConfig, extract_file_sync
def extract(file):
    result = extract_file_sync(file, config=ExtractionConfig(use_cache=False))
    return result.content, result.metadata
""",
}


def opened_by(cost: Cost) -> set[str]:
    return {record["file"] for record in cost.records() if record.get("text")}


def speed(files: list[Path], least_files: int) -> None:
    commands = {"Textspur": [*TEXTSPUR, "inspect", "--json"]}
    for (name, package), start in PEERS.items():
        commands[name] = [str(peer_python(package)), "-c", start + PEER_LOOP]
    groups = defaultdict(list)
    for file in files:
        size = "large" if file.stat().st_size > LARGE_BYTES else "small"
        groups[file.suffix[1:].lower(), size].append(str(file))
    print("For each tool: files opened; files per CPU second, on those that all opened; peak MB.\n")
    print(f"| Format | Size | Files | Timed | {' | '.join(commands)} | Against Tika |")
    print("|---" * (len(commands) + 5) + "|")
    for (suffix, size), group in sorted(groups.items()):
        runs = {name: measure(*command, *group) for name, command in commands.items()}
        opened = {name: opened_by(result) for name, result in runs.items()}
        # A file that a tool gives up on would count as speed.
        common = sorted(set.intersection(*opened.values()))
        timed = list(islice(cycle(common), max(len(common), least_files)))
        if timed and timed != sorted(group):
            runs = {name: measure(*command, *timed) for name, command in commands.items()}
        cells = [
            f"{len(opened[name])}; {len(timed) / result.cpu:.3g}; {result.megabytes:.0f}"
            if timed
            else str(len(opened[name]))
            for name, result in runs.items()
        ]
        ratio = f"{runs['Tika'].cpu / runs['Textspur'].cpu:.2f}" if timed else ""
        print(
            f"| {suffix} | {size} | {len(group)} | {len(timed)} | {' | '.join(cells)} | {ratio} |"
        )


def body_grams(file: Path) -> set[tuple[str, ...]]:
    """Word 5-grams. Footnotes follow the rest, since each format has its own place for them."""
    document = read(file.read_bytes(), Limits())
    body = [paragraph for paragraph in document.paragraphs if paragraph.role not in NOT_BODY]
    body.sort(key=lambda paragraph: paragraph.role is Role.FOOTNOTE)
    text = " ".join(document.text[paragraph.start : paragraph.end] for paragraph in body)
    words = re.findall(r"[^\W\d_]+", text.casefold())
    return set(zip(*(words[shift:] for shift in range(5)), strict=False))


def twins(files: list[Path]) -> None:
    print("| File | Its 5-grams in the PDF | The PDF's in it | Common, of all |\n|---|---|---|---|")
    for file in files:
        if file.suffix != ".pdf" and file.with_suffix(".pdf").exists():
            own, printed = body_grams(file), body_grams(file.with_suffix(".pdf"))
            shares = (len(own & printed) / len(whole) for whole in (own, printed, own | printed))
            print(f"| {file.name} | {' | '.join(f'{share:.1%}' for share in shares)} |")


def sheet(rows: int, folder: Path) -> None:
    measure(*_GENERATE, file := folder / "survey.xlsx", str(rows))
    inspecting, loading = textspur("inspect", file, "--json"), textspur("ingest", file)
    print(
        f"{rows:,} rows ({inspecting.records()[0]['status']}): {inspecting.megabytes:.0f} MB to "
        f"inspect, {loading.megabytes:.0f} MB to load and screen"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=["speed", "twins", "sheet"])
    parser.add_argument("folders", nargs="*", type=Path)
    parser.add_argument("--least-files", type=int, default=20, help="a group repeats up to this")
    parser.add_argument("--rows", type=int, default=300_000, help="of the sheet")
    arguments = parser.parse_args()
    files = sorted(file for folder in arguments.folders for file in folder.iterdir())
    with scratch() as folder:
        if arguments.job == "speed":
            for suffix in ("txt", "rtf", "xls", "xlsx"):
                files.append(folder / f"large.{suffix}")
                measure(*_GENERATE, files[-1], str(_LARGE_ROWS))
            speed([file for file in files if file.suffix in TIMED], arguments.least_files)
        elif arguments.job == "twins":
            twins(files)
        else:
            sheet(arguments.rows, folder)


if __name__ == "__main__":
    main()
