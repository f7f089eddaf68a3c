"""Screening through the commands, in generated archives of growing size.

Usage: python -m benchmarks.screening [--documents 1000 10000] [--planted 200]

For each size: what screening adds to the cost of ingest, how many disguised passages of 100 words
the archive's findings hold, and what it costs to check one thesis.
"""

import argparse
import random
from pathlib import Path

from benchmarks.corpus import Corpus
from benchmarks.running import scratch, textspur

_THESIS_DOCUMENTS, _CHECKS = 8, 5


def run(documents: int, planted: int, folder: Path) -> str:
    corpus, archive = Corpus(), folder / "archive"
    archive.mkdir()
    for number in range(documents - planted):
        (archive / f"{number}.txt").write_text(corpus.document(number))
    wanted = set()
    for number in range(documents - planted, documents):
        case = corpus.planted(number, random.Random(number).randrange(documents - planted))
        (archive / f"{number}.txt").write_text(case.text)
        wanted.add((f"{number}.txt", f"{case.source}.txt"))
    loading = textspur("ingest", archive, "--json", "--no-screen")
    screening = textspur("ingest", archive, "--json")
    findings = textspur("findings", "--json").records()
    found = {(one["path"], one["source_path"]) for one in findings if one["share"]}

    thesis = folder / "thesis.txt"
    chapters = (corpus.planted(10**6 + number, number).text for number in range(_THESIS_DOCUMENTS))
    thesis.write_text("\n\n".join(chapters))
    checking = min(textspur("check", thesis, "--json").wall for _ in range(_CHECKS))
    return (
        f"{documents:,} documents: loading {loading.cpu:.1f} CPU s, screening {screening.cpu:.1f} "
        f"({screening.cpu / loading.cpu:.2f} times, {screening.megabytes:.0f} MB); "
        f"{len(wanted & found)} of {len(wanted)} planted passages found; check {checking:.2f} s"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--documents", type=int, nargs="+", default=[1_000, 10_000])
    parser.add_argument("--planted", type=int, default=200)
    arguments = parser.parse_args()
    for documents in arguments.documents:
        with scratch() as folder:
            print(run(documents, arguments.planted, folder), flush=True)


if __name__ == "__main__":
    main()
