"""Measure glyph repair and reading order.

CORPUS is a folder of VARIANT-LANGUAGE-….pdf, each with its true text in ….txt. `score` reads it.
`held-out` sets its texts in families that the model has not seen, and reads those. `time` sets the
CPU time of a page beside Tesseract's.
"""

import argparse
import re
import tempfile
import time
import unicodedata
from collections import Counter, defaultdict
from itertools import cycle
from pathlib import Path

import pypdfium2 as pdfium
from rapidfuzz.distance import LCSseq

from benchmarks.peers import need
from benchmarks.running import measure
from benchmarks.typesetter import WAYS, face, typeset
from textspur.readers import read
from textspur.settings import Limits

# Families that the model has not seen, below /usr/share/fonts. The first three are geometric.
HELD_OUT = {
    "gothic": ("fonts-urw-base35", "opentype/urw-base35/URWGothic-*"),
    "spartan": ("fonts-league-spartan", "opentype/league-spartan/LeagueSpartan-[RB][eo]*"),
    "manrope": ("fonts-manrope", "truetype/manrope/Manrope-[RB]*"),
    "bookman": ("fonts-urw-base35", "opentype/urw-base35/URWBookman-*"),
    "vollkorn": ("fonts-vollkorn", "truetype/vollkorn/Vollkorn-[RI]*"),
    "cabin": ("fonts-cabin", "opentype/cabin/Cabin-[RI]*"),
}
_WORDS_A_FILE = 900
_SPECIAL = re.compile(r"f[fil]|(?![\x00-\x7f])\w")


def generate(texts: Path, corpus: Path) -> None:
    """In every held-out family and in every way."""
    fonts = {
        family: sorted(Path("/usr/share/fonts").glob(at)) for family, (_, at) in HELD_OUT.items()
    }
    if missing := {HELD_OUT[family][0] for family, styles in fonts.items() if not styles}:
        raise SystemExit(f"Fonts are missing: apt-get install {' '.join(sorted(missing))}")
    words = defaultdict[str, list[str]](list)
    for path in sorted(texts.glob("*-*-*.txt")):
        words[path.stem.split("-")[1]] += path.read_text().split()
    sources = {language: cycle(its) for language, its in sorted(words.items())}
    languages = cycle(sources)
    for family, styles in fonts.items():
        cases = [(variant, way) for variant, ways in WAYS.items() for way in ways]
        for (variant, way), font, size in zip(cases, cycle(styles), cycle((10, 11, 12))):
            language = next(languages)
            chosen = (next(sources[language]) for _ in range(_WORDS_A_FILE))
            text = " ".join(filter(face(font).has, chosen))
            stem = f"{variant}-{language}-{family}_{way}"
            (corpus / f"{stem}.pdf").write_bytes(typeset(text, font, way, size=size))
            (corpus / f"{stem}.txt").write_text(text)


def score(corpus: Path) -> None:
    """Print the share of words with a ligature or accent that are right, and F1 over all words."""
    tallies: dict[str, Counter[str]] = defaultdict(Counter)
    for path in sorted(corpus.glob("*.pdf")):
        truth = _words(path.with_suffix(".txt").read_text())
        output = _words(read(path.read_bytes(), Limits()).text)
        blocks = LCSseq.editops(truth, output).as_matching_blocks()
        matched = [word for block in blocks for word in truth[block.a : block.a + block.size]]
        tallies[path.stem.split("-")[0]].update(
            special=sum(bool(_SPECIAL.search(word)) for word in truth),
            right=sum(bool(_SPECIAL.search(word)) for word in matched),
            matched=2 * len(matched),
            total=len(truth) + len(output),
        )
    for variant, tally in tallies.items():
        right, special, f1 = tally["right"], tally["special"], tally["matched"] / tally["total"]
        print(f"{variant:9} {right / special:7.2%} ({right}/{special})  F1 {f1:7.2%}")


def time_pages(corpus: Path) -> None:
    """Print CPU time a page: the whole reader, and Tesseract on each first page at 300 dpi."""
    need("tesseract", "tesseract-ocr")
    times: dict[str, list[tuple[float, float]]] = defaultdict(list)
    for path in sorted(corpus.glob("*.pdf")):
        data = path.read_bytes()
        read(data, Limits())  # loads the model and the word list, as a process does only once
        start = time.process_time()
        pages = len(read(data, Limits()).page_starts)
        ours = (time.process_time() - start) / pages
        times[path.stem.split("-")[0]].append((ours, _tesseract_seconds(data)))
    for variant, pairs in times.items():
        ours, theirs = (1000 * sum(column) / len(pairs) for column in zip(*pairs, strict=True))
        worst = min(slow / fast for fast, slow in pairs)
        ratios = f"1/{theirs / ours:.0f}, worst file 1/{worst:.0f}"
        print(f"{variant:9} {ours:5.1f} ms  Tesseract {theirs:5.0f} ms  {ratios}")


def _tesseract_seconds(data: bytes) -> float:
    with tempfile.NamedTemporaryFile(suffix=".png") as image, pdfium.PdfDocument(data) as pdf:
        pdf[0].render(scale=300 / 72, grayscale=True).to_pil().save(image.name)
        command = "tesseract", image.name, "-", "-l", "eng", "--dpi", "300"
        return measure(*command, OMP_THREAD_LIMIT="1").cpu


def _words(text: str) -> list[str]:
    parts = re.split(r"[\s'’‐-]+", unicodedata.normalize("NFC", text))
    return [word for part in parts if (word := part.strip(".,;:!?()"))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=["score", "held-out", "time"])
    parser.add_argument("corpus", type=Path)
    arguments = parser.parse_args()
    if arguments.job == "held-out":
        with tempfile.TemporaryDirectory() as folder:
            generate(arguments.corpus, Path(folder))
            score(Path(folder))
    else:
        (score if arguments.job == "score" else time_pages)(arguments.corpus)


if __name__ == "__main__":
    main()
