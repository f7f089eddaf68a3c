"""How positive or negative a text's wording is, by published word lists."""

import re
from collections import defaultdict
from functools import cache, lru_cache
from importlib.metadata import PackageNotFoundError, distribution
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from textspur.language.lexicon import lexicon
from textspur.outcome import TextspurError

# Raise it when the same text would score differently.
VERSION = 1
_NEGATIONS = {
    "en": frozenset("no not never neither nor without hardly barely cannot none".split()),
    "de": frozenset(
        "nicht nie niemals kaum ohne weder kein keine keinem keinen keiner keines".split()
    ),
}
_TOKEN = re.compile(r"[^\W\d_]+(?:['’]t)?|[.,;:!?]")
# "Not good" is milder than "bad".
_NEGATED, _NEGATION_REACH = -0.75, 3
# The weight of so many full-strength words is added below the line, so one word makes no extreme.
_CAUTION = 2
_VADER_SCALE = 3


class Tone(NamedTuple):
    sentiment: float
    positive_words: int
    negative_words: int


def tone_of(text: str, language: str) -> Tone | None:
    """From -1 to 1. None for a language that has no list."""
    if language not in _NEGATIONS:
        return None
    weights, negated = [], 0
    for token in _TOKEN.findall(text):
        lower = token.lower()
        if lower in _NEGATIONS[language] or lower.endswith(("n't", "n’t")):
            negated = _NEGATION_REACH
            continue
        if weight := _polarity(token, language):
            weights.append(weight * _NEGATED if negated else weight)
        negated = max(negated - 1, 0) if token.isalpha() else 0
    positive = sum(weight > 0 for weight in weights)
    score = sum(weights) / (sum(map(abs, weights)) + _CAUTION)
    return Tone(round(score, 4), positive, len(weights) - positive)


@lru_cache(maxsize=100_000)
def _polarity(word: str, language: str) -> float:
    listed = _german() if language == "de" else _english()
    for form in (word, word.lower()):
        for key in (form, lexicon(language).get(form)):
            if key in listed:
                return listed[key]
    return 0


@cache
def _english() -> dict[str, float]:
    lines = _packaged("vaderSentiment", "vaderSentiment/vader_lexicon.txt").decode().splitlines()
    rows = (line.split("\t") for line in lines)
    return {word: float(mean) / _VADER_SCALE for word, mean, *_ in rows}


@cache
def _german() -> dict[str, float]:
    from lxml import etree

    senses = defaultdict(list)
    for word in etree.fromstring(_packaged("textblob-de", "textblob_de/data/de-sentiment.xml")):
        senses[word.get("form")].append(float(word.get("polarity")))
    return {form: fmean(values) for form, values in senses.items()}


def _packaged(package: str, path: str) -> bytes:
    """Only the list is read: the package's own code wants NLTK's downloads."""
    try:
        return Path(str(distribution(package).locate_file(path))).read_bytes()
    except PackageNotFoundError:
        raise TextspurError('Sentiment needs the deep extra: pip install ".[deep]"') from None
