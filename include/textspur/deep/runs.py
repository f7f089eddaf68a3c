"""Runs of sentences that correspond in order. Texts on one subject have seeds, but in no order."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from textspur.deep.seeds import sentence_seeds
from textspur.deep.vectors import SHORTEST_RUN, Vectors
from textspur.reuse.chains import chain
from textspur.reuse.seeds import Seeds

# In sentences: the longest step within a run, and what each one that is skipped costs.
STEP, SKIP_COST = 5, 0.8
WEAKEST = 14.0

# Its strength, and its pairs of sentences in order.
Run = tuple[float, Seeds]


def sentence_runs(a: Vectors, b: Vectors) -> list[Run]:
    """The strongest first."""
    if min(len(a.starts), len(b.starts)) < SHORTEST_RUN:
        return []
    seeds = sentence_seeds(a.rows(), b.rows())
    if not len(seeds.a):
        return []
    # Chaining is sure to link only what lies within half its gap.
    chains = chain(seeds, 2 * STEP).at_least(WEAKEST / 2)
    return sorted((run for _, its in chains for run in _in_order(its)), key=lambda run: -run[0])


def _in_order(seeds: Seeds) -> Iterator[Run]:
    """The heaviest rising paths through a chain. No two share a seed."""
    seeds = seeds.select(np.lexsort((seeds.b, seeds.a)))
    places = {place: k for k, place in enumerate(zip(*map(list, seeds[:2]), strict=True))}
    best: list[float] = []
    before: list[int | None] = []
    for (a, b), weight in zip(places, seeds.weight.tolist(), strict=True):
        gain, previous = 0.0, None
        for skip_a, skip_b in product(range(STEP), repeat=2):
            k = places.get((a - 1 - skip_a, b - 1 - skip_b))
            if k is not None and (its := best[k] - SKIP_COST * (skip_a + skip_b)) > gain:
                gain, previous = its, k
        best.append(weight + gain)
        before.append(previous)
    free = set(range(len(best)))
    for last in sorted(free, key=lambda k: -best[k]):
        path, k = [], last
        while k is not None and k in free:
            free.remove(k)
            path.append(k)
            k = before[k]
        strength = best[last] - (0 if k is None else best[k])
        if strength >= WEAKEST and len(path) >= SHORTEST_RUN:
            yield strength, seeds.select(np.array(path[::-1]))
