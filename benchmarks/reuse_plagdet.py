"""Detections for a PAN text-alignment corpus, scored with Plagdet.

The measures are those of Potthast, Stein, Barrón-Cedeño and Rosso (COLING 2010), macro-averaged.
"""

import argparse
from collections import defaultdict
from dataclasses import dataclass, field
from functools import lru_cache
from math import log2
from pathlib import Path
from statistics import fmean
from xml.etree import ElementTree

from benchmarks.datasets import pan_pairs
from textspur.outcome import Refusal
from textspur.readers import read
from textspur.reuse.compare import Prepared
from textspur.reuse.counting import counted_length
from textspur.reuse.passage import Kind, Passage
from textspur.settings import Limits, Screening

_FIELDS = ("this_offset", "this_length", "source_offset", "source_length")


def overlap(a: Passage, b: Passage) -> Passage | None:
    """What two passages have in common, if they meet in both texts."""
    offset, source_offset = max(a.offset, b.offset), max(a.source_offset, b.source_offset)
    length = min(a.end, b.end) - offset
    source_length = min(a.source_end, b.source_end) - source_offset
    if length <= 0 or source_length <= 0:
        return None
    return Passage(offset, length, source_offset, source_length, a.kind)


def overlaps(passage: Passage, others: list[Passage]) -> list[Passage]:
    return [common for other in others if (common := overlap(passage, other))]


def _covered(passage: Passage, others: list[Passage]) -> float:
    common = overlaps(passage, others)
    both = counted_length(common) + counted_length(part.mirrored() for part in common)
    return both / (passage.length + passage.source_length)


@dataclass
class Score:
    precisions: list[float] = field(default_factory=list)
    recalls: list[float] = field(default_factory=list)
    pieces: list[int] = field(default_factory=list)

    def add(self, cases: list[Passage], found: list[Passage]) -> None:
        self.precisions += (_covered(passage, cases) for passage in found)
        self.recalls += (_covered(case, found) for case in cases)
        self.pieces += filter(None, (len(overlaps(case, found)) for case in cases))

    def __str__(self) -> str:
        if not self.pieces:
            return f"{len(self.precisions)} false detections"
        precision, recall = fmean(self.precisions), fmean(self.recalls)
        granularity = fmean(self.pieces)
        plagdet = 2 * precision * recall / (precision + recall) / log2(1 + granularity)
        return f"{plagdet=:.3f} {precision=:.3f} {recall=:.3f} {granularity=:.3f}"


@lru_cache(maxsize=16)
def prepared(path: Path) -> Prepared:
    return Prepared(read(path.read_bytes(), Limits()), Screening())


def _detections(suspicious: Path, source: Path) -> list[Passage]:
    try:
        return prepared(suspicious).compare(prepared(source))
    except Refusal:
        return []


def cases_of(truth: Path) -> list[Passage]:
    features = ElementTree.parse(truth).iterfind("feature[@name='plagiarism']")
    spans = ([int(feature.attrib[name]) for name in _FIELDS] for feature in features)
    return [Passage(a, b, c, d, Kind.ALTERED) for a, b, c, d in spans]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="folder with pairs, susp/, src/ and NN-kind/")
    parser.add_argument("--part", choices=["tuning", "held-out", "all"], default="all")
    arguments = parser.parse_args()
    scores: defaultdict[tuple[str, str], Score] = defaultdict(Score)
    for pair in sorted(pan_pairs(arguments.corpus)):
        if arguments.part not in ("all", pair.part):
            continue
        cases, found = cases_of(pair.truth), _detections(pair.suspicious, pair.source)
        counted = [one for one in found if not one.excluded]
        scores[f"quarter {pair.quarter}", "all passages"].add(cases, found)
        for part in {pair.part, arguments.part}:
            scores[part, pair.truth.parent.name].add(cases, found)
            scores[part, "all passages"].add(cases, found)
            scores[part, "counted passages"].add(cases, counted)
    for (part, name), score in sorted(scores.items()):
        print(f"{part:<11}{name:<28}{score}")


if __name__ == "__main__":
    main()
