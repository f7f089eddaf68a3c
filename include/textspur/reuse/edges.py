"""Where a passage starts and ends. Seeds thin out in disguised text and stray beyond it."""

from math import log
from typing import NamedTuple

import numpy as np

from textspur.reuse.arrays import Floats, Integers
from textspur.reuse.seeds import Seeds
from textspur.reuse.words import Words

# An edge is sought so many words either side of the outermost seed.
REACH = 34
# What speaks for an edge. Each seed inside it, by its weight, and more within a copied phrase:
SEED, SEED_WEIGHT, RUN = 2.4, 0.5, 2.0
# each further word that both texts have there, less so the further apart the two stand:
CONTENT_WORD, FUNCTION_WORD, DRIFT = 3.5, 1.0, 0.08
# and the Break at which it lies.
START_BONUS = np.array([0.0, 0.5, 2.0, 4.0, 2.0, 5.5, 8.0])
END_BONUS = np.array([0.0, 0.5, 1.0, 2.5, 4.0, 4.5, 9.0])
# What speaks against it: each word taken in, more so a content word and in a close copy, and each
# word that one text takes in more than the other.
WORD_COST, CONTENT_COST, CLOSE_COPY_COST, SKEW_COST = 0.1, 0.3, 0.15, 0.15


class Box(NamedTuple):
    """Half-open ranges of words in the two texts."""

    a_start: int
    a_end: int
    b_start: int
    b_end: int


class _Margin(NamedTuple):
    """The words of one text around an edge, from the inside outwards."""

    places: Integers
    # How far each lies beyond the outermost seed.
    beyond: Integers
    # Each seed's index in `places`; 0 for those further in.
    seeds: Integers
    # What it is worth to end after each word, matches aside.
    merit: Floats


def fit(chain: Seeds, a: Words, b: Words) -> Box:
    span = max(chain.a.max() - chain.a.min(), chain.b.max() - chain.b.min()) + 1
    cost = WORD_COST - CLOSE_COPY_COST * log(1 - 0.99 * min(len(chain.a) / span, 1))
    in_run = (chain.a[2:] - chain.a[:-2] == 2) & (chain.b[2:] - chain.b[:-2] == 2)
    worth = SEED + SEED_WEIGHT * chain.weight
    worth[2:] += RUN * in_run
    worth[:-2] += RUN * in_run
    (a_first, b_first), (a_last, b_last) = (
        _outermost(a, b, _margin(a, chain.a, step, cost), _margin(b, chain.b, step, cost), worth)
        for step in (-1, 1)
    )
    return Box(a_first, a_last + 1, b_first, b_last + 1)


def _margin(words: Words, seeds: Integers, step: int, cost: float) -> _Margin:
    low, high = int(seeds.min()), int(seeds.max())
    inside = min(REACH, (high - low) // 2)
    if step > 0:
        places = np.arange(high - inside, min(high + REACH + 1, len(words)))
        bonus = END_BONUS[words.breaks[places + 1]]
    else:
        places = np.arange(low + inside, max(low - REACH - 1, -1), -1)
        bonus = START_BONUS[words.breaks[places]]
    merit = bonus - (cost + CONTENT_COST * words.is_content[places]).cumsum()
    beyond = np.arange(-inside, len(places) - inside)
    return _Margin(places, beyond, np.maximum((seeds - places[0]) * step, 0), merit)


def _outermost(
    a: Words, b: Words, in_a: _Margin, in_b: _Margin, seed_worth: Floats
) -> tuple[int, int]:
    """The best pair of outermost words, out of all pairs in the two margins."""
    skew = np.abs(in_a.beyond[:, None] - in_b.beyond)
    equal = a.stems[in_a.places][:, None] == b.stems[in_b.places]
    equal[in_a.seeds] = equal[:, in_b.seeds] = False
    rows, columns = equal.nonzero()
    in_row, in_column = np.bincount(rows)[rows], np.bincount(columns)[columns]
    rivals, is_content = np.maximum(in_row, in_column), a.is_content[in_a.places[rows]]
    worth = np.where(is_content, CONTENT_WORD, FUNCTION_WORD)
    gains = np.zeros(equal.shape)
    gains[rows, columns] = worth / rivals / (1 + DRIFT * skew[rows, columns])
    np.add.at(gains, (in_a.seeds, in_b.seeds), seed_worth)
    merit = gains.cumsum(axis=0).cumsum(axis=1) + in_a.merit[:, None] + in_b.merit
    row, column = divmod(int((merit - SKEW_COST * skew).argmax()), len(in_b.places))
    return int(in_a.places[row]), int(in_b.places[column])
