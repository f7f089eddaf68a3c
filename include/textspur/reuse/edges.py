"""Where a passage starts and ends. Seeds thin out in disguised text and stray beyond it."""

from math import log
from typing import NamedTuple

import numpy as np

from textspur.reuse.arrays import Floats, Integers
from textspur.reuse.seeds import Seeds
from textspur.reuse.words import Words

# An edge is sought so many words either side of the outermost seed.
REACH = 30
# What speaks for an edge: the seeds and further equal words inside, and the Break at it.
SEED, CONTENT_WORD, FUNCTION_WORD = 2.0, 3.0, 0.7
START_BONUS = np.array([0.0, 0.5, 2.0, 2.0, 5.0, 5.0])
END_BONUS = np.array([0.0, 0.5, 1.0, 4.0, 5.0, 5.0])
# What speaks against it: each word taken in, the more so the closer the copy is, and each
# word that one side takes in more than the other.
WORD_COST, CLOSE_COPY_COST, SKEW_COST = 0.1, 0.15, 0.05


class Box(NamedTuple):
    """Half-open ranges of words in the two texts."""

    a_start: int
    a_end: int
    b_start: int
    b_end: int


class _Margin(NamedTuple):
    """The words of one text around an edge, from the inside outwards."""

    places: Integers
    # How many of them lie within the seeds' range.
    inside: int
    # Each seed's index in `places`; 0 for those further in.
    seeds: Integers
    # What it is worth to end after each word.
    bonus: Floats


def fit(chain: Seeds, a: Words, b: Words) -> Box:
    span = max(chain.a.max() - chain.a.min(), chain.b.max() - chain.b.min()) + 1
    cost = WORD_COST - CLOSE_COPY_COST * log(1 - 0.99 * min(len(chain.a) / span, 1))
    (a_first, b_first), (a_last, b_last) = (
        _outermost(a, b, _margin(a, chain.a, step), _margin(b, chain.b, step), cost)
        for step in (-1, 1)
    )
    return Box(a_first, a_last + 1, b_first, b_last + 1)


def _margin(words: Words, seeds: Integers, step: int) -> _Margin:
    low, high = int(seeds.min()), int(seeds.max())
    inside = min(REACH, (high - low) // 2) + 1
    if step > 0:
        places = np.arange(high - inside + 1, min(high + REACH + 1, len(words)))
        bonus = END_BONUS[words.breaks[places + 1]]
    else:
        places = np.arange(low + inside - 1, max(low - REACH - 1, -1), -1)
        bonus = START_BONUS[words.breaks[places]]
    return _Margin(places, inside, np.maximum((seeds - places[0]) * step, 0), bonus)


def _outermost(a: Words, b: Words, in_a: _Margin, in_b: _Margin, cost: float) -> tuple[int, int]:
    """The best pair of outermost words, out of all pairs in the two margins."""
    equal = a.stems[in_a.places][:, None] == b.stems[in_b.places]
    equal[in_a.seeds] = equal[:, in_b.seeds] = False
    rows, columns = equal.nonzero()
    rivals = np.maximum(np.bincount(rows)[rows], np.bincount(columns)[columns])
    gains = np.zeros(equal.shape)
    worth = np.where(a.is_content[in_a.places[rows]], CONTENT_WORD, FUNCTION_WORD)
    gains[rows, columns] = worth / rivals
    np.add.at(gains, (in_a.seeds, in_b.seeds), SEED)
    beyond_a = np.arange(len(in_a.places)) - in_a.inside
    beyond_b = np.arange(len(in_b.places)) - in_b.inside
    merit = gains.cumsum(axis=0).cumsum(axis=1)
    merit += (in_a.bonus - cost * beyond_a)[:, None] + (in_b.bonus - cost * beyond_b)
    merit -= SKEW_COST * np.abs(beyond_a[:, None] - beyond_b)
    row, column = divmod(int(merit.argmax()), len(beyond_b))
    return int(in_a.places[row]), int(in_b.places[column])
