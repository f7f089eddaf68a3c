"""Changes of style: passages of 500 words by another author, planted in real theses."""

import argparse
import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import permutations
from pathlib import Path
from time import process_time

from benchmarks.datasets import plant, work
from textspur.document import Document, Role
from textspur.enrichment.prose import own_prose
from textspur.enrichment.style import style_of
from textspur.readers import read
from textspur.settings import Limits

_WORDS = 500
# Shorter paragraphs are mostly cells, formulas and items of lists.
_PARAGRAPH_WORDS = 30
Span = tuple[int, int]


def _passage(donor: Document, chance: random.Random) -> str:
    """Successive paragraphs of the body as they are, up to the sentence end after 500 words."""
    texts = (donor.text[one.start : one.end] for one in donor.paragraphs if one.role is Role.BODY)
    paragraphs = [words for text in texts if len(words := text.split()) >= _PARAGRAPH_WORDS]
    while True:
        taken: list[str] = []
        for words in paragraphs[chance.randrange(len(paragraphs)) :]:
            for word in words:
                taken.append(word)
                if len(taken) >= _WORDS and word.endswith("."):
                    return " ".join(taken)


def _marks(document: Document, chance: random.Random) -> Iterator[tuple[str, list[Span]]]:
    """Ours, and as many of as many sentences at random places of the same prose."""
    marks = [(one.start, one.end) for one in style_of(document).stretches]
    yield "marks", marks
    _, sentences = own_prose(document)
    sizes = [sum(start <= one.start < end for one in sentences) for start, end in marks]
    firsts = [(chance.randrange(len(sentences) - size + 1), size) for size in sizes]
    yield "random", [(sentences[at].start, sentences[at + size - 1].end) for at, size in firsts]


def _shared(one: Span, other: Span) -> int:
    return max(min(one[1], other[1]) - max(one[0], other[0]), 0)


def planted(theses: list[Document], rounds: int) -> dict[str, Counter[str]]:
    """A passage is found if half of it is marked. A mark that does not touch it is false."""
    chance, tallies = random.Random(0), defaultdict[str, Counter[str]](Counter)
    for host, donor in list(permutations(theses, 2)) * rounds:
        passage = _passage(donor, chance)
        prepared, start = plant(host, passage, chance)
        truth = start, start + len(passage)
        for method, marks in _marks(prepared.document, chance):
            shared = [_shared(mark, truth) for mark in marks]
            tallies[method].update(
                cases=1, found=int(2 * sum(shared) >= len(passage)), false=shared.count(0)
            )
    return tallies


def _untouched(theses: list[Document]) -> str:
    started = process_time()
    marks = [len(style_of(thesis).stretches) for thesis in theses]
    cost = 1000 * (process_time() - started) / sum(len(one.page_starts) for one in theses)
    return (
        f"{sum(marks)} marks in {sum(map(bool, marks))} of {len(marks)} untouched theses; "
        f"{cost:.2f} CPU ms a page"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("theses", type=Path, help="folder of LANGUAGE-PRODUCER-NUMBER.pdf")
    parser.add_argument("--tuning", action="store_true", help="odd numbers, not the even ones")
    parser.add_argument("--rounds", type=int, default=10, help="passages for each pair of theses")
    arguments = parser.parse_args()
    by_language = defaultdict(list)
    for path in sorted(arguments.theses.glob("*-*-*.pdf")):
        if "draft" not in path.name and int(work(path.name)) % 2 == arguments.tuning:
            by_language[path.name.partition("-")[0]].append(read(path.read_bytes(), Limits()))
    for language, theses in by_language.items():
        print(f"{language}: {_untouched(theses)}")
        for method, tally in planted(theses, arguments.rounds).items():
            print(
                f"  {method}: {tally['found']} of {tally['cases']} passages found, "
                f"{tally['false'] / tally['cases']:.2f} false marks a thesis"
            )


if __name__ == "__main__":
    main()
