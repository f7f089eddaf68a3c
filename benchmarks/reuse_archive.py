"""Retrieval and alignment in generated archives of growing size."""

import argparse
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

from benchmarks.corpus import Corpus, Planted
from benchmarks.reuse_plagdet import overlaps
from textspur.reuse.align import align
from textspur.reuse.fingerprints import fingerprints
from textspur.reuse.passage import Kind, Passage
from textspur.reuse.retrieval import candidates
from textspur.reuse.segment import Segment, merge_segments, write_segment
from textspur.reuse.words import prepare

_BATCH = 500
_LIMIT = 50


def _index(corpus: Corpus, numbers: range, path: Path) -> int:
    """Write a segment and count its words."""
    documents, count = {}, 0
    for number in numbers:
        words = prepare(corpus.document(number))
        documents[number] = fingerprints(words)
        count += len(words)
    write_segment(path, documents)
    return count


def screen(corpus: Corpus, index: Segment, cases: list[Planted]) -> str:
    tally: Counter[str] = Counter()
    querying = aligning = 0.0
    for case in cases:
        started = process_time()
        words = prepare(case.text)
        keys = candidates([index], fingerprints(words), _LIMIT).keys
        querying += process_time() - started
        texts = {key: corpus.document(key) for key in keys}
        started = process_time()
        passages = {key: align(words, prepare(text)) for key, text in texts.items()}
        aligning += process_time() - started
        truth = Passage(
            case.offset, case.length, case.source_offset, case.source_length, Kind.ALTERED
        )
        tally["found"] += bool(overlaps(truth, passages.get(case.source, [])))
        tally["candidates"] += len(keys)
        tally["words"] += len(words)
    per_page = 1000 * 300 / tally["words"]
    return (
        f"{tally['found'] / len(cases):.1%} found, "
        f"{tally['candidates'] / len(cases):.1f} candidates a document; CPU ms for 300 words: "
        f"{querying * per_page:.2f} to query, {aligning * per_page:.2f} to align"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[1_000, 10_000])
    parser.add_argument("--words", type=int, default=3000)
    parser.add_argument("--planted", type=int, default=300)
    parser.add_argument("--rates", type=float, nargs="+", default=[0.3, 0.5])
    arguments = parser.parse_args()
    corpus, sizes = Corpus(words=arguments.words), sorted(arguments.sizes)
    with TemporaryDirectory() as folder:
        batches, words = [], 0
        for smaller, size in zip([0, *sizes], sizes, strict=False):
            for start in range(smaller, size, _BATCH):
                path = Path(folder, f"from-{start}")
                words += _index(corpus, range(start, min(start + _BATCH, size)), path)
                batches.append(Segment(path))
            path = Path(folder, f"all-{size}")
            merge_segments(path, batches)
            print(f"{size} documents: {path.stat().st_size / words:.2f} bytes a word")
            for rate in arguments.rates:
                cases = [
                    corpus.planted(-1 - number, number % sizes[0], rate)
                    for number in range(arguments.planted)
                ]
                print(f"  {rate:.0%} of words edited: {screen(corpus, Segment(path), cases)}")


if __name__ == "__main__":
    main()
