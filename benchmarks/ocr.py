"""OCR's error rate, and its CPU time from scan to searchable PDF beside OCRmyPDF's.

    python -m benchmarks.ocr FOLDER [--detect] [--ocrmypdf PROGRAM]

FOLDER has page images, a NAME.txt with the transcription of each, and a SOURCES.tsv whose
columns `file` and `lang` give each image's language.
"""

import argparse
import csv
import re
import resource
import subprocess
import sys
import tempfile
import unicodedata
from collections import defaultdict
from pathlib import Path

from rapidfuzz.distance import Levenshtein

from textspur.readers.scan.pdf import searchable_pdf

_ALIKE = {'"': "„“”‟«»", "'": "‚‘’‛‹›`´", "-": "‐‑‒–—―−⸗¬\xad", "\u0308": "\u0364"}
_FOLDING = {ord(variant): plain for plain, variants in _ALIKE.items() for variant in variants}
_TEXT = [sys.executable, "-m", "textspur", "text"]


def comparable(text: str) -> str:
    """With one kind of quote, dash and space, and with the words whole that a line's end broke."""
    text = unicodedata.normalize("NFKC", text.translate(_FOLDING))
    return " ".join(re.sub(r"(?<=[^\W\d])[-=][ \t]*\n\s*", "", text).split())


def cpu_seconds(*command: str | Path) -> float:
    """Of the program and all that it starts."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def print_errors(images: dict[str, list[Path]], out: Path, detect: bool) -> None:
    counts = {}
    for language, files in images.items():
        cpu_seconds(*_TEXT, *files, "--out", out, *([] if detect else ["--ocr-language", language]))
        pairs = [
            [comparable((folder / f"{file.stem}.txt").read_text()) for folder in (file.parent, out)]
            for file in files
        ]
        edits = sum(Levenshtein.distance(truth, read) for truth, read in pairs)
        counts[language] = len(files), edits, sum(len(truth) for truth, _ in pairs)
    pages, edits, length = map(sum, zip(*counts.values(), strict=True))
    for name, (count, wrong, total) in (counts | {"all": (pages, edits, length)}).items():
        print(f"{name:4} {count:3} pages  {wrong / total:.2%} character errors")


def print_times(images: dict[str, list[Path]], out: Path, peer: str) -> None:
    """Both programs get the same PDF, of all pages in one language."""
    times = []
    for language, files in images.items():
        scan = out / f"{language}.pdf"
        scan.write_bytes(searchable_pdf((file.read_bytes(), 0, None) for file in files))
        own = cpu_seconds(*_TEXT, scan, "--pdf", "--ocr-language", language, "--out", out / "own")
        other = cpu_seconds(peer, "--rotate-pages", "--deskew", "-l", language, scan, out / "o.pdf")
        times.append((own, other))
        print(f"{language:4} Textspur {own:6.1f} s  OCRmyPDF {other:6.1f} s  {own / other:.3f}")
    own, other = map(sum, zip(*times, strict=True))
    print(f"all  Textspur {own:6.1f} s  OCRmyPDF {other:6.1f} s  {own / other:.3f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--detect", action="store_true", help="do not tell the language")
    parser.add_argument("--ocrmypdf", metavar="PROGRAM", help="compare times instead of errors")
    arguments = parser.parse_args()
    images = defaultdict(list)
    with (arguments.folder / "SOURCES.tsv").open() as table:
        for row in csv.DictReader(table, delimiter="\t"):
            images[row["lang"]].append(arguments.folder / row["file"])
    with tempfile.TemporaryDirectory() as out:
        if arguments.ocrmypdf:
            print_times(images, Path(out), arguments.ocrmypdf)
        else:
            print_errors(images, Path(out), arguments.detect)


if __name__ == "__main__":
    main()
