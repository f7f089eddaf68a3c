"""`textspur inspect` beside Tika and Kreuzberg, and the agreement of one work's formats.

python -m benchmarks.formats speed FILE... --peers PYTHON [--least-files N]
python -m benchmarks.formats twins FILE...
python -m benchmarks.formats sheet OUT.xlsx [--rows 300000]
"""

import argparse
import json
import random
import re
import sys
from collections import defaultdict
from itertools import cycle, islice
from pathlib import Path

from benchmarks.running import Cost, measure
from textspur.document import Role
from textspur.readers import read
from textspur.settings import Limits

LARGE_BYTES = 200_000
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
    "Tika": """
import os
os.environ["PATH"] = os.devnull
from extractous import Extractor
extract = Extractor().set_extract_string_max_length(10_000_000).extract_file_to_string
""",
    "Kreuzberg": """
from kreuzberg import ExtractionConfig, extract_file_sync
def extract(file):
    result = extract_file_sync(file, config=ExtractionConfig(use_cache=False))
    return result.content, result.metadata
""",
}


def opened_by(cost: Cost) -> set[str]:
    records = (json.loads(line) for line in cost.output.split("\n") if line.startswith("{"))
    return {record["file"] for record in records if record.get("text")}


def speed(files: list[Path], peers: str, least_files: int) -> None:
    commands = {"Textspur": [str(Path(sys.executable).with_name("textspur")), "inspect", "--json"]}
    commands |= {name: [peers, "-c", start + PEER_LOOP] for name, start in PEERS.items()}
    groups = defaultdict(list)
    for file in files:
        size = "large" if file.stat().st_size > LARGE_BYTES else "small"
        groups[file.suffix[1:].lower(), size].append(str(file))
    print("For each tool: files opened; files per CPU second, on those that all opened; peak MB.\n")
    print(f"| Format | Size | Files | Timed | {' | '.join(commands)} | Against Tika |")
    print("|---" * (len(commands) + 5) + "|")
    for (suffix, size), group in sorted(groups.items()):
        runs = {name: measure(command + group) for name, command in commands.items()}
        opened = {name: opened_by(result) for name, result in runs.items()}
        # A file that a tool gives up on would count as speed.
        common = sorted(set.intersection(*opened.values()))
        timed = list(islice(cycle(common), max(len(common), least_files)))
        if timed and timed != sorted(group):
            runs = {name: measure(command + timed) for name, command in commands.items()}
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


def sheet(file: Path, rows: int) -> None:
    """A table like the answers to a survey."""
    from openpyxl import Workbook

    chance, workbook = random.Random(0), Workbook(write_only=True)
    table = workbook.create_sheet()
    for number in range(rows):
        group, answer = f"group {chance.randrange(50)}", f"answer {chance.randrange(rows)}"
        table.append([number, group, chance.randrange(1000) / 10, answer, chance.randrange(99)])
    workbook.save(file)


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("job", choices=["speed", "twins", "sheet"])
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--peers", default=sys.executable, help="has extractous and kreuzberg")
    parser.add_argument("--least-files", type=int, default=1, help="files repeat up to this")
    parser.add_argument("--rows", type=int, default=300_000)
    arguments = parser.parse_args()
    if arguments.job == "speed":
        speed(arguments.files, arguments.peers, arguments.least_files)
    elif arguments.job == "twins":
        twins(arguments.files)
    else:
        sheet(arguments.files[0], arguments.rows)


if __name__ == "__main__":
    main()
