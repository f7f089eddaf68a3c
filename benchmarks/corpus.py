"""A seeded archive of made-up documents, with disguised passages planted in some of them.

Words follow Zipf's law. Documents on one subject share its terms, all share stock phrases, and
many share boilerplate. A document depends only on the seed and its number, so a small archive is
the start of a large one.
"""

import argparse
import json
import random
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

_FUNCTION_WORDS = """the of and to in a is that for it as with was on be by at this are or from an
which not but have has were can their also these more between into than such other""".split()
_SYLLABLES = [
    onset + vowel + coda
    for onset in [*"bcdfghjklmnprstvwz", "br", "cl", "dr", "fl", "gr", "pl", "sp", "st", "tr"]
    for vowel in "aeiou"
    for coda in ["", "", "", *"klmnprt"]
]
_ENDINGS = ("s", "ed", "ing")
_CONTENT_WORDS, _SUBJECTS, _TERMS, _PHRASES = 60_000, 40, 400, 2_000
# The share of documents that carry each boilerplate paragraph.
_BOILERPLATE_SHARES = (0.6, 0.3, 0.1, 0.03, 0.01)
PASSAGE_WORDS = 100


class Planted(NamedTuple):
    """A new document, and where in it a passage of document `source` lies."""

    text: str
    source: int
    offset: int
    length: int
    source_offset: int
    source_length: int


def _zipf(count: int, flatness: float) -> list[float]:
    return list(accumulate(1 / (rank + flatness) for rank in range(count)))


class Corpus:
    def __init__(self, seed: int = 0, words: int = 3000) -> None:
        """A document has `words` words on average."""
        self.seed, self.words = seed, words
        chance = random.Random(seed)
        self._content = [
            "".join(chance.choices(_SYLLABLES, k=chance.choice((2, 2, 3, 3, 4))))
            for _ in range(_CONTENT_WORDS)
        ]
        self._vocabulary = _FUNCTION_WORDS + self._content
        self._weights = _zipf(len(self._vocabulary), 1)
        self._terms = [
            [" ".join(chance.sample(self._content, chance.randint(1, 3))) for _ in range(_TERMS)]
            for _ in range(_SUBJECTS)
        ]
        self._term_weights, self._phrase_weights = _zipf(_TERMS, 3), _zipf(_PHRASES, 3)
        self._phrases = [
            " ".join(self._draw(chance, chance.randint(4, 10))) for _ in range(_PHRASES)
        ]
        self._boilerplate = [self._paragraph(chance, 0) for _ in _BOILERPLATE_SHARES]

    def document(self, number: int) -> str:
        return "\n\n".join(self._paragraphs(number)[0])

    def disguise(self, text: str, chance: random.Random, rate: float) -> str:
        """Reorder two sentences, and replace, add, drop, swap or inflect `rate` of the words."""
        sentences = text.rstrip(".").split(". ")
        at = chance.randrange(len(sentences))
        sentences[at : at + 2] = reversed(sentences[at : at + 2])
        disguised = []
        for sentence in sentences:
            words: list[str] = []
            for word in sentence.lower().split():
                edit = chance.randrange(6) if chance.random() < rate else None
                if edit in (0, 1):
                    words.append(chance.choice(self._content))
                elif edit == 2:
                    words += [word, chance.choice(self._content)]
                elif edit == 3:
                    words.insert(-1, word)
                elif edit == 4:
                    words.append(word + chance.choice(_ENDINGS))
                elif edit is None:
                    words.append(word)
            disguised.append(" ".join(words).capitalize() + ".")
        return " ".join(disguised)

    def planted(self, number: int, source: int, rate: float = 0.3) -> Planted:
        """Document `number`, with a disguised passage of 100 words from document `source`."""
        chance = random.Random(f"{self.seed} {number} {source}")
        source_paragraphs, own = self._paragraphs(source)
        original = " ".join(source_paragraphs[chance.randrange(own)].split()[:PASSAGE_WORDS])
        copy = self.disguise(original, chance, rate)
        paragraphs, own = self._paragraphs(number)
        paragraphs.insert(chance.randrange(own), copy)
        text, source_offset = (
            "\n\n".join(paragraphs),
            "\n\n".join(source_paragraphs).index(original),
        )
        return Planted(text, source, text.index(copy), len(copy), source_offset, len(original))

    def _paragraphs(self, number: int) -> tuple[list[str], int]:
        """A document's paragraphs, and how many of them come before its boilerplate."""
        chance = random.Random(f"{self.seed} {number}")
        subject = chance.randrange(_SUBJECTS)
        own = max(round(self.words * chance.uniform(0.5, 1.5) / 140), 1)
        paragraphs = [self._paragraph(chance, subject) for _ in range(own)]
        shared = zip(self._boilerplate, _BOILERPLATE_SHARES, strict=True)
        return paragraphs + [text for text, share in shared if chance.random() < share], own

    def _paragraph(self, chance: random.Random, subject: int) -> str:
        sentences, missing = [], chance.randint(PASSAGE_WORDS, 160)
        while missing > 0:
            parts = self._draw(chance, chance.randint(6, 22))
            shared = chance.choices(self._terms[subject], cum_weights=self._term_weights, k=2)
            if chance.random() < 0.15:
                shared += chance.choices(self._phrases, cum_weights=self._phrase_weights)
            for part in shared:
                parts.insert(chance.randrange(len(parts)), part)
            sentences.append(" ".join(parts).capitalize() + ".")
            missing -= sentences[-1].count(" ") + 1
        return " ".join(sentences)

    def _draw(self, chance: random.Random, count: int) -> list[str]:
        return chance.choices(self._vocabulary, cum_weights=self._weights, k=count)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="gets archive/, planted/ and planted.jsonl")
    parser.add_argument("--documents", type=int, default=1000)
    parser.add_argument("--planted", type=int, default=100)
    parser.add_argument("--words", type=int, default=3000)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    corpus, folder = Corpus(arguments.seed, arguments.words), arguments.folder
    for name in ("archive", "planted"):
        (folder / name).mkdir(parents=True, exist_ok=True)
    for number in range(arguments.documents):
        (folder / f"archive/{number:06}.txt").write_text(corpus.document(number))
    with (folder / "planted.jsonl").open("w") as truth:
        for number in range(arguments.planted):
            case = corpus.planted(-1 - number, number % arguments.documents)._asdict()
            case |= {
                "path": f"planted/{number:06}.txt",
                "source": f"archive/{case['source']:06}.txt",
            }
            (folder / case["path"]).write_text(case.pop("text"))
            print(json.dumps(case), file=truth)


if __name__ == "__main__":
    main()
