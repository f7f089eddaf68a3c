"""The deep pass: twin and unrelated theses, planted runs, short answers, PAN, and the index."""

import argparse
import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import combinations, compress
from pathlib import Path

import numpy as np

from benchmarks.datasets import answers, pan_pairs, plant, sts_rows, work
from benchmarks.reuse_plagdet import Score, cases_of, overlaps
from textspur.deep.align import align_deep
from textspur.deep.compare import Embedded
from textspur.deep.encoder import Encoder, load_encoder
from textspur.deep.index import build_segment, nearest_documents, windows
from textspur.deep.sentences import sentence_spans
from textspur.deep.vectors import Vectors, is_own, packed
from textspur.document import Document
from textspur.readers import read
from textspur.reuse.compare import Prepared
from textspur.reuse.counting import counted_length
from textspur.reuse.passage import Kind, Passage
from textspur.settings import Deep, Limits, Screening, cores

_TWINS = {"19", "20"}
_RUNS, _SAME_MEANING = 100, 4.0


def encoder() -> Encoder:
    return load_encoder(Deep().model, cores())


@cache
def embedded(path: Path) -> Embedded:
    return Embedded(read(path.read_bytes(), Limits()), Screening(), encoder())


def _counted(a: Prepared, b: Prepared) -> list[Passage]:
    return [passage for passage in a.compare(b) if not passage.excluded]


def _by_meaning(a: Embedded, b: Embedded) -> list[Passage]:
    return align_deep((a.document.text, b.document.text), (a.vectors, b.vectors), [])


def theses(paths: list[Path]) -> None:
    unrelated = []
    for pair in combinations(paths, 2):
        works = {work(path.name) for path in pair}
        for one, other in (pair, pair[::-1]) if len(works) > 1 else ():
            a, b = embedded(one), embedded(other)
            share = a.share(a.compare(b))
            if works == _TWINS:
                plain = a.share(a.compare(Prepared(b.document, Screening())))
                print(f"{one.name} in {other.name}: {share:.1%}; by words alone {plain:.1%}")
            else:
                unrelated.append((share, one.name, other.name))
    above = [row for row in sorted(unrelated, reverse=True) if row[0]]
    print(f"{len(above)} of {len(unrelated)} unrelated pairs have a share")
    for share, name, source in above[:5]:
        print(f"  {share:.2%}  {name}  {source}")


def _planted(host: Embedded, text: str, chance: random.Random) -> tuple[Embedded, int]:
    """Only the new sentences are encoded, or each run would cost two whole theses."""
    prepared, at = plant(host.document, text, chance)
    result = Embedded(prepared.document, Screening(), encoder())
    old = {_text(host.document, *span): row for *span, row in zip(*host.vectors, strict=True)}
    spans = sentence_spans(result.document)
    texts = [_text(result.document, *span) for span in spans]
    new = [one for one in texts if one not in old]
    rows = encoder().encode(new)
    old.update(compress(zip(new, packed(rows), strict=True), is_own(rows, encoder())))
    starts, ends = np.array(spans)[[one in old for one in texts]].T
    result.vectors = Vectors(starts, ends, np.array([old[one] for one in texts if one in old]))
    return result, at


def _text(document: Document, start: int, end: int) -> str:
    return " ".join(document.text[start:end].split())


def _runs(folder: Path, kind: Kind, chance: random.Random, stops: bool) -> Iterator[list[str]]:
    """Five to eight successive rows: the reused text, and its English original."""
    english, german = sts_rows(folder, "en"), sts_rows(folder, "de")
    if kind is Kind.TRANSLATED:
        column = chance.randrange(2)
        rows = [(de[column], en[column]) for de, en in zip(german, english, strict=True)]
    else:
        rows = [
            (second, first) for first, second, score in english if float(score) >= _SAME_MEANING
        ]
    if stops:
        rows = [(_sentence(reused), _sentence(original)) for reused, original in rows]
    for _ in range(_RUNS):
        first = chance.randrange(len(rows) - 8)
        yield [" ".join(side) for side in zip(*rows[first:][: chance.randint(5, 8)], strict=True)]


def _sentence(row: str) -> str:
    """Many rows are headlines or captions, with no capital or no full stop."""
    row = row.strip()
    return row[0].upper() + row[1:] + "." * (row.rstrip("\"'")[-1] not in ".!?")


def _cases(
    paths: list[Path], folder: Path, kind: Kind, stops: bool, seed: int
) -> Iterator[tuple[Embedded, Embedded, Passage]]:
    """Two unrelated theses that hold the two sides of a run."""
    hosts, chance = list({work(path.name): path for path in paths}.values()), random.Random(seed)
    language = "de-" if kind is Kind.TRANSLATED else "en-"
    for reused, original in _runs(folder, kind, chance, stops):
        theirs = chance.choice([p for p in hosts if p.name.startswith("en-")])
        ours = chance.choice([p for p in hosts if p.name.startswith(language) and p != theirs])
        thesis, at = _planted(embedded(ours), reused, chance)
        source, source_at = _planted(embedded(theirs), original, chance)
        yield thesis, source, Passage(at, len(reused), source_at, len(original), kind)


def _is_half(passage: Passage, others: list[Passage]) -> bool:
    return 2 * counted_length(overlaps(passage, others)) >= passage.length


def planted_runs(paths: list[Path], folder: Path, seed: int) -> None:
    """A run is found if half of it is covered. A report is right if half of it is in the run."""
    index = [build_segment({key: windows(embedded(p).vectors) for key, p in enumerate(paths)})]
    for kind, stops in (Kind.TRANSLATED, True), (Kind.TRANSLATED, False), (Kind.PARAPHRASED, True):
        count = Counter[str]()
        for thesis, source, case in _cases(paths, folder, kind, stops, seed):
            found = _counted(thesis, source)
            count["found"] += _is_half(case, found)
            count["by words alone"] += _is_half(case, [one for one in found if not one.is_deep])
            count["by meaning alone"] += _is_half(case, _by_meaning(thesis, source))
            count["reports"] += len(found)
            count["right"] += sum(_is_half(passage, [case]) for passage in found)
            # Only the run asks, so that the source is not named for what else the theses share.
            starts, ends, codes = thesis.vectors
            inside = (case.offset <= starts) & (ends <= case.end)
            run = Vectors(starts[inside], ends[inside], codes[inside])
            segments = [*index, build_segment({len(paths): windows(source.vectors)})]
            count["first in the index"] += nearest_documents(segments, run, [])[:1] == [len(paths)]
        print(f"{_RUNS} {kind} runs, {'as sentences' if stops else 'unchanged'}:", dict(count))


def short_answers(folder: Path) -> None:
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for path, source_path, category in answers(folder):
        answer, source, count = embedded(path), embedded(source_path), counts[category]
        count["answers"] += 1
        count["found by meaning alone"] += bool(_by_meaning(answer, source))
        for name, one in ("words", Prepared(source.document, Screening())), ("deep", source):
            share = answer.share(answer.compare(one))
            count[f"found, {name}"] += share > 0
            count[f"sum of shares in %, {name}"] += round(100 * share)
    for category, count in sorted(counts.items()):
        print(category, dict(count))


def pan(corpus: Path, part: str, sample: int, seed: int) -> None:
    pairs = [pair for pair in sorted(pan_pairs(corpus)) if pair.part == part]
    scores: defaultdict[str, Score] = defaultdict(Score)
    added = 0
    for path, source_path, truth in random.Random(seed).sample(pairs, min(sample, len(pairs))):
        a, b = embedded(path), embedded(source_path)
        for way, source in ("words", Prepared(b.document, Screening())), ("deep", b):
            found = a.compare(source)
            scores[f"{truth.parent.name}, {way}"].add(cases_of(truth), found)
            scores[f"all passages, {way}"].add(cases_of(truth), found)
            scores[f"counted, {way}"].add(
                cases_of(truth), [one for one in found if not one.excluded]
            )
            added += sum(one.is_deep for one in found)
    print(f"{added} translated or paraphrased passages")
    for name, score in sorted(scores.items()):
        print(f"{name:<36}{score}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--theses", type=Path, help="folder of LANGUAGE-PRODUCER-NUMBER.pdf")
    parser.add_argument("--stsb", type=Path, help="folder of stsb-LANGUAGE-dev.csv; needs --theses")
    parser.add_argument("--answers", type=Path, help="the Clough and Stevenson corpus")
    parser.add_argument("--pan", type=Path, help="folder with pairs, susp/, src/ and NN-kind/")
    parser.add_argument("--part", choices=["tuning", "held-out"], default="held-out")
    parser.add_argument("--sample", type=int, default=400, help="so many pairs of PAN")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    if arguments.theses:
        paths = sorted(arguments.theses.glob("*-*-*.pdf"))
        theses(paths)
        if arguments.stsb:
            planted_runs(paths, arguments.stsb, arguments.seed)
    if arguments.answers:
        short_answers(arguments.answers)
    if arguments.pan:
        pan(arguments.pan, arguments.part, arguments.sample, arguments.seed)


if __name__ == "__main__":
    main()
