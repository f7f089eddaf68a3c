"""OCR's error rate, and its CPU time from scan to searchable PDF beside OCRmyPDF's.

    python -m benchmarks.ocr FOLDER [--detect] [--ocrmypdf]

FOLDER has page images, a NAME.txt with the transcription of each, and a SOURCES.tsv whose
columns `file` and `lang` give each image's language.
"""

import argparse
import csv
import re
import unicodedata
from collections import defaultdict
from pathlib import Path

from rapidfuzz.distance import Levenshtein

from benchmarks.peers import need, peer_python
from benchmarks.running import measure, scratch, textspur
from textspur.readers.scan.pdf import searchable_pdf

_ALIKE = {'"': "„“”‟«»", "'": "‚‘’‛‹›`´", "-": "‐‑‒–—―−⸗¬\xad", "\u0308": "\u0364"}
_FOLDING = {ord(variant): plain for plain, variants in _ALIKE.items() for variant in variants}


def comparable(text: str) -> str:
    """With one kind of quote, dash and space, and with the words whole that a line's end broke."""
    text = unicodedata.normalize("NFKC", text.translate(_FOLDING))
    return " ".join(re.sub(r"(?<=[^\W\d])[-=][ \t]*\n\s*", "", text).split())


def print_errors(images: dict[str, list[Path]], out: Path, detect: bool) -> None:
    counts = {}
    for language, files in images.items():
        options = [] if detect else ["--ocr-language", language]
        textspur("text", *files, "--out", out, *options)
        pairs = [
            [comparable((folder / f"{file.stem}.txt").read_text()) for folder in (file.parent, out)]
            for file in files
        ]
        edits = sum(Levenshtein.distance(truth, read) for truth, read in pairs)
        counts[language] = len(files), edits, sum(len(truth) for truth, _ in pairs)
    pages, edits, length = map(sum, zip(*counts.values(), strict=True))
    for name, (count, wrong, total) in (counts | {"all": (pages, edits, length)}).items():
        print(f"{name:4} {count:3} pages  {wrong / total:.2%} character errors")


def print_times(images: dict[str, list[Path]], out: Path) -> None:
    """Both programs get the same PDF, of all pages in one language."""
    need("tesseract", "tesseract-ocr")
    need("gs", "ghostscript")
    peer = peer_python("ocrmypdf"), "-m", "ocrmypdf", "--rotate-pages", "--deskew"
    times = []
    for language, files in images.items():
        scan = out / f"{language}.pdf"
        scan.write_bytes(searchable_pdf((file.read_bytes(), 0, None) for file in files))
        own = textspur("text", scan, "--pdf", "--ocr-language", language, "--out", out / "own").cpu
        other = measure(*peer, "-l", language, scan, out / "other.pdf").cpu
        times.append((own, other))
        print(f"{language:4} Textspur {own:6.1f} s  OCRmyPDF {other:6.1f} s  {own / other:.3f}")
    own, other = map(sum, zip(*times, strict=True))
    print(f"all  Textspur {own:6.1f} s  OCRmyPDF {other:6.1f} s  {own / other:.3f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--detect", action="store_true", help="do not tell the language")
    parser.add_argument("--ocrmypdf", action="store_true", help="compare times instead of errors")
    arguments = parser.parse_args()
    images = defaultdict(list)
    with (arguments.folder / "SOURCES.tsv").open() as table:
        for row in csv.DictReader(table, delimiter="\t"):
            images[row["lang"]].append(arguments.folder / row["file"])
    with scratch() as out:
        if arguments.ocrmypdf:
            print_times(images, out)
        else:
            print_errors(images, out, arguments.detect)


if __name__ == "__main__":
    main()
