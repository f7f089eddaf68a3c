"""Chaining: which seeds belong together, and which of those chains chance cannot explain."""

from math import log

import numpy as np

from textspur.reuse.arrays import Floats, Integers, Mask, firsts, neighbourhoods, runs
from textspur.reuse.seeds import Seeds

# Distances are in words.
GAP = 24
# Condensed text follows closely on one side and jumps on the other.
CONDENSED_GAP, CONDENSED_JUMP = 40, 400
# A chain's strength is the weight of its seeds, less this for each word that it spans.
WORD_COST = 0.2
# The strength that a chain needs alone, and how that grows with the room for chance matches.
STRONG, STRONG_GROWTH = 30.0, 1.5
_USUAL_ROOM = log(1e6)
# Weaker chains count in condensed text, with what they have above this.
WEAK = 8.0
CONDENSED_FACTOR = 1.0
NEARBY = 100
ECHO = 0.5


def chain(seeds: Seeds, words_a: int, words_b: int) -> list[Seeds]:
    """The seeds of each passage, strongest passage first."""
    seeds, votes = _distinct(seeds)
    labels = neighbourhoods(seeds.a, seeds.b, GAP, GAP)
    plausible = np.bincount(labels, seeds.weight)[labels] >= WEAK
    seeds, votes, labels = seeds.select(plausible), votes[plausible], labels[plausible]
    if not len(labels):
        return []
    seeds = seeds.select(_best(labels, seeds.a, votes) & _best(labels, seeds.b, votes))
    labels = neighbourhoods(seeds.a, seeds.b, GAP, GAP)
    strength = _strengths(seeds, labels)
    growth = STRONG_GROWTH * max(log(words_a * words_b) - _USUAL_ROOM, 0)
    strong = strength >= STRONG + growth
    kept = strong | _condensed(seeds, labels, strength, strong, STRONG + growth)
    order = kept.nonzero()[0]
    order = order[np.lexsort((labels[order], -strength[order]))]
    starts, counts = runs(labels[order])
    return [seeds.select(order[at : at + count]) for at, count in zip(starts, counts, strict=True)]


def _distinct(seeds: Seeds) -> tuple[Seeds, Integers]:
    keys = seeds.a << 32 | seeds.b
    order = keys.argsort()
    starts, votes = runs(keys[order])
    first = order[starts]
    weight = np.maximum.reduceat(seeds.weight[order], starts)
    return Seeds(seeds.a[first], seeds.b[first], weight), votes


def _best(labels: Integers, places: Integers, merit: Integers | Floats) -> Mask:
    """Mark the seeds that no other seed of the same word and label beats."""
    keys = labels << 32 | places
    order = keys.argsort()
    starts, counts = runs(keys[order])
    best = np.empty(len(keys), bool)
    best[order] = merit[order] == np.maximum.reduceat(merit[order], starts).repeat(counts)
    return best


def _strengths(seeds: Seeds, labels: Integers) -> Floats:
    """For each seed, the strength of its chain. A word counts once however often it matches."""
    weights, spans = [], []
    for places in (seeds.a, seeds.b):
        keys = labels << 32 | places
        order = keys.argsort(kind="stable")
        starts, counts = runs(labels[order])
        weights.append(np.add.reduceat(seeds.weight[order] * firsts(keys[order]), starts))
        spans.append(places[order[starts + counts - 1]] - places[order[starts]] + 1)
    strengths = np.empty(len(labels))
    strengths[order] = (np.minimum(*weights) - WORD_COST * np.minimum(*spans)).repeat(counts)
    return strengths


def _condensed(
    seeds: Seeds, labels: Integers, strength: Floats, strong: Mask, needed: float
) -> Mask:
    """Mark the weak chains that are strong together, as the sentences of a summary are."""
    kept = np.zeros(len(labels), bool)
    weak = (strength >= WEAK) & ~strong
    if not weak.any():
        return kept
    for places in (seeds.a, seeds.b):
        # A chain that matches words which a stronger one explains is an echo of that one.
        beaten = ~_best(np.zeros_like(labels), places, strength)
        weak &= (np.bincount(labels, beaten) < ECHO * np.bincount(labels))[labels]
    members = (weak | strong).nonzero()[0]
    is_root = labels[members] == members
    surplus = (strength[members] - WEAK) * is_root
    a, b = seeds.a[members], seeds.b[members]
    for groups in (
        neighbourhoods(a, b, CONDENSED_GAP, CONDENSED_JUMP),
        neighbourhoods(b, a, CONDENSED_GAP, CONDENSED_JUMP),
        neighbourhoods(a, b, NEARBY, NEARBY),
    ):
        enough = np.bincount(groups, surplus)[groups] >= needed * CONDENSED_FACTOR
        kept[members[enough & is_root]] = True
    return kept[labels]
