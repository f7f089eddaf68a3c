"""Seeding: the words of two texts that may correspond, found without comparing all with all."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from textspur.reuse.arrays import ODD, Floats, Hashes, Integers, Mask, expand, runs
from textspur.reuse.words import Words

PHRASE_WORDS = 4
PAIR_REACH = 3
# A key is matched everywhere if that makes at most so many matches for each occurrence.
FAN_OUT = 3
# Weights are log odds against chance. Short texts say little about how rare a word is, so
# they count as this much longer.
PRIOR_WORDS = 1750
CHANCE = 3.5
LIGHTEST, HEAVIEST = 0.9, 9.0

_PLACE_BITS = np.uint64(26)


class Seeds(NamedTuple):
    """Word `a[k]` of one text may correspond to word `b[k]` of the other.

    Any kind of seeding can feed the chaining. A pair that is named more often is more certain.
    """

    a: Integers
    b: Integers
    weight: Floats

    def select(self, which: Mask | Integers | slice) -> Seeds:
        return Seeds(self.a[which], self.b[which], self.weight[which])


class _Table(NamedTuple):
    """Distinct keys in order. Each stands for `counts` groups of words, listed in text order."""

    keys: Hashes
    starts: Integers
    counts: Integers
    groups: Integers


def word_seeds(a: Words, b: Words) -> Seeds:
    """Seeds from equal phrases, and from pairs of nearby content words in either order."""
    pairs = _join(_table(a, _pairs), _table(b, _pairs), keep_frequent=False)
    in_a, in_b = (np.concatenate(side) for side in zip(pairs, shared_phrases(a, b), strict=True))
    return Seeds(in_a, in_b, weigh(a, b, in_a))


def shared_phrases(a: Words, b: Words) -> tuple[Integers, Integers]:
    """The corresponding words of all phrases that both texts have."""
    return _join(_table(a, _phrases), _table(b, _phrases), keep_frequent=True)


def weigh(a: Words, b: Words, places: Integers) -> Floats:
    """What a match of these words of `a` says: little, if they are the subject's usual terms."""
    stems = a.stems[places] >> _PLACE_BITS
    count = np.zeros(len(places))
    for table in (_table(a, _singles), _table(b, _singles)):
        at = table.keys.searchsorted(stems).clip(max=len(table.keys) - 1)
        is_there = table.keys[at] == stems
        count += np.where(is_there, table.counts[at], 1)
    odds = np.log((len(a) + len(b) + PRIOR_WORDS) / count) - CHANCE
    is_number = a.is_number[places]
    # Tables of a few small numbers agree by chance all over, so those weigh nothing.
    lightest = np.where(is_number & (odds < LIGHTEST), 0, LIGHTEST)
    return (odds * (a.is_content[places] & ~is_number)).clip(lightest, HEAVIEST)


def _singles(words: Words) -> tuple[Hashes, Integers]:
    return words.stems, np.arange(len(words), dtype=np.int32)[:, None]


def _pairs(words: Words) -> tuple[Hashes, Integers]:
    content = words.is_content.nonzero()[0].astype(np.int32)
    steps = range(1, PAIR_REACH + 1)
    left = np.concatenate([content[:-step] for step in steps])
    right = np.concatenate([content[step:] for step in steps])
    left_stems, right_stems = words.stems.take(left), words.stems.take(right)
    # In the order of their stems, so that swapped words meet their own counterparts.
    shift = (left_stems > right_stems) * (right - left)
    groups = np.stack((left + shift, right - shift), axis=1, dtype=np.int32)
    return left_stems + right_stems, groups


def _phrases(words: Words) -> tuple[Hashes, Integers]:
    count = max(len(words) - PHRASE_WORDS + 1, 0)
    keys = np.zeros(count, np.uint64)
    for step in range(PHRASE_WORDS):
        keys = (keys + words.stems[step : step + count]) * ODD
    steps = np.arange(PHRASE_WORDS, dtype=np.int32)
    groups: Integers = np.add.outer(steps, np.arange(count, dtype=np.int32)).T
    return keys, groups


def _table(words: Words, grouping: Callable[[Words], tuple[Hashes, Integers]]) -> _Table:
    if grouping not in words.tables:
        keys, groups = grouping(words)
        # With the place in its low bits, a plain sort does the work of a stable argsort.
        packed = keys >> _PLACE_BITS << _PLACE_BITS | np.arange(len(keys), dtype=np.uint64)
        packed.sort()
        keys = packed >> _PLACE_BITS
        order = (packed - (keys << _PLACE_BITS)).view(np.int64)
        starts, counts = runs(keys)
        words.tables[grouping] = _Table(keys[starts], starts, counts, groups.take(order, axis=0))
    return words.tables[grouping]


def _join(a: _Table, b: _Table, *, keep_frequent: bool) -> tuple[Integers, Integers]:
    """The words under equal keys.

    Matching a frequent key everywhere would be quadratic. If it is kept, its k-th occurrence
    meets only the k-th in the other text, which still lines up texts that repeat themselves.
    """
    if not len(a.keys) or not len(b.keys):
        return np.empty(0, np.int64), np.empty(0, np.int64)
    found = b.keys.searchsorted(a.keys)
    in_a = (b.keys.take(found, mode="clip") == a.keys).nonzero()[0]
    in_b = found[in_a]
    count_a, count_b = a.counts[in_a], b.counts[in_b]
    each_with_each, one_by_one = count_a * count_b, np.maximum(count_a, count_b) * keep_frequent
    rare = each_with_each <= FAN_OUT * (count_a + count_b)
    key, rank = expand(np.where(rare, each_with_each, one_by_one))
    lap, rank_a = np.divmod(rank, count_a[key])
    in_turn = rank % count_b[key]
    rank_b = np.where(rare[key], lap, in_turn)
    return (
        a.groups.take(a.starts[in_a][key] + rank_a, axis=0).ravel().astype(np.int64),
        b.groups.take(b.starts[in_b][key] + rank_b, axis=0).ravel().astype(np.int64),
    )
