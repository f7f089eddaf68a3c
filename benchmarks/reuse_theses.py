"""Reuse in real work: whole theses against each other, planted fragments, short answers."""

import argparse
import json
import random
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations, permutations
from pathlib import Path
from statistics import fmean, median

from msgspec.structs import replace

from benchmarks.datasets import answers, plant, work
from benchmarks.reuse_plagdet import overlaps, prepared
from textspur.reuse.compare import Prepared
from textspur.reuse.counting import counted_length
from textspur.reuse.passage import Kind, Passage

_FOOTNOTES = re.compile(r"\n(?:----|\[(?:FN )?\d+)")


def shares(theses: dict[str, Prepared]) -> Iterator[tuple[float, str, str]]:
    for (name, thesis), (source_name, source) in permutations(theses.items(), 2):
        yield thesis.share(thesis.compare(source)), name, source_name


def planted(
    theses: dict[str, Prepared], fragments: Path
) -> Iterator[tuple[Prepared, Prepared, Passage]]:
    """For each fragment, two unrelated German theses that hold its two sides."""
    hosts = {work(name): t.document for name, t in theses.items() if name.startswith("de-")}
    chance = random.Random(0)
    for line in fragments.read_text(encoding="utf-8").splitlines():
        fragment = json.loads(line)
        copy, original = fragment["thesis"], fragment["source"]
        host, source_host = chance.sample(list(hosts.values()), 2)
        thesis, offset = plant(host, copy, chance)
        source, source_offset = plant(source_host, original, chance)
        yield thesis, source, Passage(offset, len(copy), source_offset, len(original), Kind.ALTERED)


def counted_characters(thesis: Prepared, source: Prepared, case: Passage) -> tuple[int, int]:
    counted = [passage for passage in thesis.compare(source) if not passage.excluded]
    return counted_length(overlaps(case, counted)), case.length


def _before_footnotes(thesis: Prepared, case: Passage) -> Passage:
    """A fragment comes with its footnotes, whether or not the source has them too."""
    notes = _FOOTNOTES.search(thesis.document.text, case.offset + 1, case.end)
    return replace(case, length=notes.start() - case.offset) if notes else case


def _coverage(results: list[tuple[int, int]]) -> str:
    found, lengths = zip(*results, strict=True)
    return (
        f"{sum(map(bool, found))} of {len(found)} found, "
        f"{sum(found) / sum(lengths):.1%} of all characters, "
        f"{fmean(part / whole for part, whole in results):.1%} of a fragment on average"
    )


def _share(path: Path, source: Path) -> float:
    return prepared(path).share(prepared(path).compare(prepared(source)))


def answer_shares(folder: Path) -> dict[str, list[float]]:
    """Against their source, and the independent answers to one question against each other."""
    by_class = defaultdict(list)
    for answer in answers(folder):
        by_class[answer.category].append(_share(answer.path, answer.source))
    for a, b in combinations([one for one in answers(folder) if one.category == "non"], 2):
        if a.source == b.source:
            by_class["non against non"].append(_share(a.path, b.path))
    return by_class


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("theses", type=Path, help="folder of LANGUAGE-PRODUCER-NUMBER files")
    parser.add_argument("fragments", type=Path, help="JSON Lines with 'thesis' and 'source'")
    parser.add_argument("answers", type=Path, help="the Clough and Stevenson corpus")
    arguments = parser.parse_args()
    theses = {path.name: prepared(path) for path in sorted(arguments.theses.glob("*-*-*"))}

    ranked = sorted(shares(theses), reverse=True)
    related = [row for row in ranked if work(row[1]) == work(row[2])]
    unrelated = [row for row in ranked if work(row[1]) != work(row[2])]
    print(f"{sum(row[0] > 0 for row in unrelated)} of {len(unrelated)} other pairs have a share")
    for share, name, source_name in related + unrelated[:8]:
        print(f"{share:7.2%}  {name}  {source_name}")

    whole, running = [], []
    for thesis, source, case in planted(theses, arguments.fragments):
        whole.append(counted_characters(thesis, source, case))
        running.append(counted_characters(thesis, source, _before_footnotes(thesis, case)))
    print(f"fragments: {_coverage(whole)}\nwithout their footnotes: {_coverage(running)}")

    for name, values in sorted(answer_shares(arguments.answers).items()):
        print(
            f"{name}: {sum(map(bool, values))} of {len(values)} have a share; "
            f"mean {fmean(values):.1%}, median {median(values):.1%}, most {max(values):.1%}"
        )


if __name__ == "__main__":
    main()
