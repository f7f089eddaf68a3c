"""The most and least common n-grams of many texts at once, counted on integer columns."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

Integers = NDArray[np.int64]


class Grams(NamedTuple):
    """Each occurrence of an n-gram: where it starts, and an id that sorts as its words do."""

    n: int
    starts: Integers
    ids: Integers
    # For each id, the start of one of its occurrences.
    examples: Integers


class Counted(NamedTuple):
    """How often each n-gram occurs in each group, sorted by group and id."""

    groups: Integers
    ids: Integers
    counts: Integers


def find_grams(words: Integers, sentences: Integers) -> Iterator[Grams]:
    """Words, bigrams and trigrams. None runs across the end of a sentence."""
    starts, keys = np.arange(len(words)), words
    for n in (1, 2, 3):
        distinct, ids = np.unique(keys, return_inverse=True)
        examples = np.empty(len(distinct), np.int64)
        examples[ids] = starts
        yield Grams(n, starts, ids, examples)
        continues = np.append(sentences, -1)[starts + n] == sentences[starts]
        starts = starts[continues]
        keys = ids[continues] << 32 | words[starts + n]


def count(groups: Integers, ids: Integers) -> Counted:
    keys, counts = np.unique(groups << 32 | ids, return_counts=True)
    return Counted(keys >> 32, keys & 0xFFFFFFFF, counts)


def rank(counted: Counted, limit: int, *, most: bool) -> tuple[Counted, Integers]:
    """Each group's first `limit` n-grams, and their ranks from 1. Ties go by the alphabet."""
    order = np.argsort(
        counted.groups << 32 | (~counted.counts if most else counted.counts) & 0xFFFFFFFF,
        kind="stable",
    )
    sizes = np.bincount(counted.groups)
    ranks = np.arange(len(order)) - (np.cumsum(sizes) - sizes)[counted.groups] + 1
    chosen = order[ranks <= limit]
    return Counted(*(column[chosen] for column in counted)), ranks[ranks <= limit]


def spell(grams: Grams, ids: Integers, words: Integers, vocabulary: pa.Array) -> pa.Array:
    starts = grams.examples[ids]
    parts = [vocabulary.take(words[starts + offset]) for offset in range(grams.n)]
    return pc.binary_join_element_wise(*parts, " ")
