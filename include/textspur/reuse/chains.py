"""Chaining: which seeds belong together. It knows nothing of where they came from."""

from math import inf
from typing import NamedTuple

import numpy as np

from textspur.reuse.arrays import Floats, Integers, Mask, firsts, neighbourhoods, runs
from textspur.reuse.seeds import Seeds

# Distances are in words. Seeds this close in both texts are one chain.
GAP = 34
# A chain's strength is the weight of its seeds, less this for each word that it spans.
WORD_COST = 0.08
WEAKEST = 6.0
# A summary is chains of a sentence or two that follow closely in one text and jump in the other.
SENTENCES, SUMMARY_GAP, SUMMARY_JUMP = 50, 50, 500
SUMMARY_WORD_COST = 0.3


class Chains(NamedTuple):
    """Seeds, and for each the label, strength and span of its chain."""

    seeds: Seeds
    labels: Integers
    strength: Floats
    span: Integers

    def at_least(self, strength: float, or_seeds: float = inf) -> list[tuple[float, Seeds]]:
        """The strength and seeds of each chain that is so strong or so large, strongest first."""
        sizes = np.bincount(self.labels)[self.labels]
        order = ((self.strength >= strength) | (sizes >= or_seeds)).nonzero()[0]
        order = order[np.lexsort((self.labels[order], -self.strength[order]))]
        return [
            (self.strength[order[start]], self.seeds.select(order[start : start + count]))
            for start, count in zip(*runs(self.labels[order]), strict=True)
        ]


def chain(seeds: Seeds, gap: int = GAP) -> Chains:
    seeds, votes = _distinct(seeds)
    labels = neighbourhoods(seeds.a, seeds.b, gap, gap)
    kept = np.bincount(labels, seeds.weight)[labels] >= WEAKEST
    seeds, votes, labels = seeds.select(kept), votes[kept], labels[kept]
    # Within a chain, a word keeps only its surest counterpart. That can break the chain up.
    seeds = seeds.select(
        _best(labels << 32 | seeds.a, votes) & _best(labels << 32 | seeds.b, votes)
    )
    return _measured(seeds, neighbourhoods(seeds.a, seeds.b, gap, gap), WORD_COST)


def summaries(chains: Chains, free: Mask, strength: float) -> list[Seeds]:
    """The groups of short chains, among the `free` seeds, that are this strong together."""
    members = (free & (chains.span <= SENTENCES) & (chains.strength >= WEAKEST)).nonzero()[0]
    seeds, merit = chains.seeds.select(members), chains.strength[members]
    if seeds.weight.sum() < strength:
        return []
    found = []
    for close, far in ((seeds.a, seeds.b), (seeds.b, seeds.a)):
        best = _best(close, merit)
        labels = neighbourhoods(close[best], far[best], SUMMARY_GAP, SUMMARY_JUMP)
        groups = _measured(seeds.select(best), labels, SUMMARY_WORD_COST)
        found += [group for _, group in groups.at_least(strength)]
    return found


def _distinct(seeds: Seeds) -> tuple[Seeds, Integers]:
    """Each pair of words once, and how often it was named."""
    keys = seeds.a << 32 | seeds.b
    order = keys.argsort()
    starts, votes = runs(keys[order])
    first = order[starts]
    weight = np.maximum.reduceat(seeds.weight[order], starts)
    return Seeds(seeds.a[first], seeds.b[first], weight), votes


def _best(keys: Integers, merit: Integers | Floats) -> Mask:
    """Mark the rows that no other row with the same key beats."""
    order = keys.argsort()
    starts, counts = runs(keys[order])
    best = np.empty(len(keys), bool)
    best[order] = merit[order] == np.maximum.reduceat(merit[order], starts).repeat(counts)
    return best


def _measured(seeds: Seeds, labels: Integers, word_cost: float) -> Chains:
    """Of the two sides, the lesser counts, and a word counts once however often it matches."""
    weights, spans = [], []
    for places in (seeds.a, seeds.b):
        keys = labels << 32 | places
        order = keys.argsort(kind="stable")
        starts, counts = runs(labels[order])
        weights.append(np.add.reduceat(seeds.weight[order] * firsts(keys[order]), starts))
        first, last = order[starts], order[starts + counts - 1]
        spans.append(places[last] - places[first] + 1)
    chain_of = np.empty(len(labels), np.int64)
    chain_of[order] = np.arange(len(starts)).repeat(counts)
    span = np.minimum(*spans)
    return Chains(
        seeds, labels, (np.minimum(*weights) - word_cost * span)[chain_of], span[chain_of]
    )
