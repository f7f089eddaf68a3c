"""Whether two stretches share more than texts on one subject do."""

from math import inf

import numpy as np

from textspur.reuse.arrays import runs
from textspur.reuse.edges import Box
from textspur.reuse.seeds import Seeds, weigh
from textspur.reuse.words import Words

# Every shared stem adds this to its weight: many common words say more than a few rare ones.
STEM = 1.6
# How much it matters that the stretches share most of their stems, and how much that they share
# them in the same phrases.
SIMILARITY, PHRASING = 0.75, 0.28
# Long texts on one subject share many stems too, but their seeds are sparse. Evidence falls in
# proportion below this strength for a word.
DENSE = 0.7
# A dense chain of this strength needs no shared stems, so its seeds may be of any kind.
SURE = 120.0
# So many words in a row are a match whatever they are.
RUN_WORDS = 12


def evidence(box: Box, strength: float, a: Words, b: Words) -> float:
    """The weight of the shared stems, lessened by that of the others."""
    density = strength / min(box.a_end - box.a_start, box.b_end - box.b_start) / DENSE
    if density >= 1 and strength >= SURE:
        return inf
    stems_a, first_a = np.unique(a.stems[box.a_start : box.a_end], return_index=True)
    stems_b, first_b = np.unique(b.stems[box.b_start : box.b_end], return_index=True)
    weights_a = weigh(a, b, box.a_start + first_a) + STEM
    weights_b = weigh(b, a, box.b_start + first_b) + STEM
    shared = weights_a[stems_b.take(stems_b.searchsorted(stems_a), mode="clip") == stems_a].sum()
    similarity = shared / max(weights_a.sum(), weights_b.sum())
    blend = (shared * similarity**SIMILARITY) ** (1 - PHRASING) * strength**PHRASING
    return float(blend * min(density, 1))


def has_long_run(chain: Seeds, a: Words) -> bool:
    """Numbers do not count, as tables of them agree by chance."""
    if len(chain.a) < RUN_WORDS:
        return False
    keys = np.sort((chain.b - chain.a) << 32 | chain.a)
    starts, _ = runs(keys - np.arange(len(keys)))
    is_word = ~a.is_number[keys & 0xFFFFFFFF]
    return bool(np.add.reduceat(is_word, starts, dtype=int).max() >= RUN_WORDS)
