"""Entities and sentiment on a model-labelled sample, and what a page of them costs."""

import argparse
import re
from collections import Counter
from pathlib import Path
from time import process_time
from typing import NamedTuple

from textspur.enrichment.entities import Entity, entities_in
from textspur.enrichment.tone import tone_of
from textspur.readers import read
from textspur.settings import Chunks, Limits, load_settings
from textspur.stages.chunk import chunk_documents

SAMPLE = Path(__file__).with_name("enrichment_sample.tsv")
_LABEL = re.compile(r"\{(\w+):(.*?)\}")
_TONES = {1: "positive", 0: "neutral", -1: "negative"}


class Sentence(NamedTuple):
    text: str
    tone: str
    entities: Counter[Entity]


def sample(path: Path, language: str) -> list[Sentence]:
    """A line holds the language, the tone if known, and a text with names as {kind:name}."""
    rows = (line.split("\t") for line in path.read_text("utf-8").splitlines())
    return [
        Sentence(_LABEL.sub(r"\2", text), tone, Counter(map(Entity._make, _LABEL.findall(text))))
        for its, tone, text in rows
        if its == language
    ]


def entity_counts(sentences: list[Sentence], model: str) -> tuple[int, int, int]:
    """How many are right in name and kind, found, and labelled."""
    found = entities_in([one.text for one in sentences], model)
    right = sum((its & one.entities).total() for its, one in zip(found, sentences, strict=True))
    return right, sum(map(Counter.total, found)), sum(one.entities.total() for one in sentences)


def tone_counts(sentences: list[Sentence], language: str) -> Counter[str]:
    """By the sign of the score: right, the opposite, or neutral on one side only."""
    counts: Counter[str] = Counter()
    for one in sentences:
        if one.tone and (tone := tone_of(one.text, language)):
            said = _TONES[(tone.sentiment > 0) - (tone.sentiment < 0)]
            wrong = "off by one" if "neutral" in (said, one.tone) else "opposite"
            counts["right" if said == one.tone else wrong] += 1
    return counts


def _cost(paths: list[Path], language: str, model: str) -> str:
    pages, names, for_entities, for_tone = 0, 0, 0.0, 0.0
    for path in paths:
        document = read(path.read_bytes(), Limits())
        chunks = chunk_documents({"0": document}, Chunks()).to_pylist()
        started = process_time()
        found = entities_in([chunk["text"][chunk["overlap"] :] for chunk in chunks], model)
        between = process_time()
        for chunk in chunks:
            tone_of(chunk["text"], language)
        for_entities += between - started
        for_tone += process_time() - between
        pages += len(document.page_starts)
        names += sum(map(len, found))
    return (
        f"a page: {1000 * for_entities / pages:.1f} CPU ms for entities, {names / pages:.1f} rows "
        f"of them, {1000 * for_tone / pages:.2f} ms for sentiment ({pages} pages)"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sample", type=Path, default=SAMPLE)
    parser.add_argument("--theses", type=Path, help="folder of LANGUAGE-*.pdf, for the cost")
    arguments = parser.parse_args()
    for language, model in load_settings().deep.entity_models.items():
        sentences = sample(arguments.sample, language)
        right, found, labelled = entity_counts(sentences, model)
        print(f"{language}: {right} of {labelled} names found, {right} of {found} reports right")
        if counts := tone_counts(sentences, language):
            print(f"{language}: sentiment {dict(counts.most_common())}")
        if arguments.theses and (paths := sorted(arguments.theses.glob(f"{language}-*.pdf"))):
            print(f"{language}: {_cost(paths, language, model)}")


if __name__ == "__main__":
    main()
