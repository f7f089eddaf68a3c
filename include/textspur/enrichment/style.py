"""Where a text departs from its author's habits: function words, punctuation and lengths.

A window of prose is compared with all the rest. Words that carry the subject play no part.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain, groupby

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from textspur.document import Document
from textspur.enrichment.prose import Sentence, own_prose
from textspur.language.words import stop_words

# A stretch is marked from so many standard deviations above the text's usual departure.
LIMIT = 3.6
_BLOCK_WORDS, _WINDOW_BLOCKS = 50, 8
# With less, there is no rest to compare with.
_FEWEST_WORDS = 2_500
# Stands for the habits that the rest of the text happens not to show.
_UNSEEN = 0.5
# A mark is drawn where the departure reaches this share of its peak.
_NEAR_PEAK = 0.8
_MAD_TO_DEVIATION = 1.4826
# A text of one repeated sentence must not make a deviation out of nothing.
_LEAST_DEVIATION = 1.0
_SHOWN_HABITS, _LEAST_USES = 6, 3
_MARK = re.compile(r'[,;:!?(\[/–—„“"]| - ')

Numbers = NDArray[np.float64]
# Its kind, and the word, the mark or the class of length.
Habit = tuple[str, str | int]


class Stretch(Struct, frozen=True):
    start: int
    end: int
    # Where its first sentence ends.
    opening_end: int
    pages: list[int]
    sentence_length: float
    usual_sentence_length: float
    # The function words and marks that are most clearly more frequent here.
    frequent: list[str]


class Style(Struct, frozen=True):
    # For each window, the offset of its middle and its departure.
    curve: list[tuple[int, float]] = []
    stretches: list[Stretch] = []


def style_of(document: Document) -> Style:
    language, sentences = own_prose(document)
    lengths = np.array([len(sentence.words) for sentence in sentences])
    if lengths.sum() < _FEWEST_WORDS:
        return Style()
    middles = (np.cumsum(lengths) - lengths // 2) // _BLOCK_WORDS
    _, firsts, block_of = np.unique(middles, return_index=True, return_inverse=True)
    habits = [list(_habits(sentence, stop_words(language))) for sentence in sentences]
    places = defaultdict(list)
    for block, its in zip(block_of.tolist(), habits, strict=True):
        for habit in its:
            places[habit].append(block)
    scores = _departures(np.bincount(block_of, lengths).astype(np.float64), list(places.values()))

    bounds = [*firsts.tolist(), len(sentences)]
    centres = (sentences[first].start for first in bounds[_WINDOW_BLOCKS // 2 :])
    totals = Counter({habit: len(blocks) for habit, blocks in places.items()})
    words, stretches = int(lengths.sum()), []
    for first, last in _marked_blocks(scores):
        part = slice(bounds[first], bounds[last])
        its_sentences, its_words = sentences[part], int(lengths[part].sum())
        own = Counter(chain.from_iterable(habits[part]))
        stretches.append(
            Stretch(
                start=its_sentences[0].start,
                end=its_sentences[-1].end,
                opening_end=its_sentences[0].end,
                pages=sorted({page for s in its_sentences if (page := document.page_at(s.start))}),
                sentence_length=its_words / len(its_sentences),
                usual_sentence_length=(words - its_words) / (len(sentences) - len(its_sentences)),
                frequent=_frequent(own, totals, its_words / (words - its_words)),
            )
        )
    return Style(list(zip(centres, scores.tolist(), strict=False)), stretches)


def _habits(sentence: Sentence, function_words: set[str]) -> Iterator[Habit]:
    words = sentence.words
    yield from (("word", word) for word in words if word in function_words)
    yield from (("mark", mark.strip()) for mark in _MARK.findall(sentence.text))
    yield from (("word length", min(len(word) // 2, 8)) for word in words)
    yield "sentence length", min(len(words) // 8, 5)
    yield "opening", words[0] if words[0] in function_words else ""


def _departures(block_words: Numbers, places: list[list[int]]) -> Numbers:
    """Of each window. `places` lists for each habit the block of each of its uses."""
    words, total = _in_windows(block_words), block_words.sum()
    summed = np.zeros_like(words)
    for blocks in places:
        uses = _in_windows(np.bincount(blocks, minlength=len(block_words)).astype(np.float64))
        even = len(blocks) * words / total
        # A habit that comes in bursts all through the text says less.
        burstiness = max(np.mean((uses - even) ** 2 / even), 1)
        expected = (len(blocks) - uses + _UNSEEN) * words / (total - words)
        summed += _surprise(uses, expected) / burstiness
    # The median and its deviation, so that a foreign stretch does not raise the bar for itself.
    above = summed - np.median(summed)
    return above / max(_MAD_TO_DEVIATION * float(np.median(abs(above))), _LEAST_DEVIATION)


def _in_windows(counts: Numbers) -> Numbers:
    return np.convolve(counts, np.ones(_WINDOW_BLOCKS), "valid")


def _surprise(uses: Numbers, expected: Numbers) -> Numbers:
    """The log-likelihood ratio of a Poisson count."""
    return uses * np.log(np.maximum(uses, 1) / expected) - uses + expected


def _marked_blocks(scores: Numbers) -> list[tuple[int, int]]:
    found: list[tuple[int, int]] = []
    for is_above, run in groupby(range(len(scores)), lambda window: scores[window] >= LIMIT):
        if is_above:
            windows = np.fromiter(run, np.int64)
            near = windows[scores[windows] >= _NEAR_PEAK * scores[windows].max()].tolist()
            start = found.pop()[0] if found and near[0] <= found[-1][1] else near[0]
            found.append((start, near[-1] + _WINDOW_BLOCKS))
    return found


def _frequent(own: Counter[Habit], totals: Counter[Habit], scale: float) -> list[str]:
    """`scale` is the stretch's length over that of the rest."""
    habits = [
        (kind, what)
        for (kind, what), uses in own.items()
        # A single letter is mostly part of an abbreviation.
        if uses >= _LEAST_USES and (kind == "mark" or (kind == "word" and len(str(what)) > 1))
    ]
    uses = np.array([own[habit] for habit in habits], np.float64)
    expected = (np.array([totals[habit] for habit in habits]) - uses + _UNSEEN) * scale
    ranked = np.argsort(-_surprise(uses, expected), kind="stable")
    return [str(habits[at][1]) for at in ranked if uses[at] > 2 * expected[at]][:_SHOWN_HABITS]
