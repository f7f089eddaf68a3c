"""Array steps that seeding, chaining and retrieval share."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Mask = NDArray[np.bool_]
Hashes = NDArray[np.unsignedinteger[Any]]

ODD = np.uint64(0x9E3779B97F4A7C15)


def mix(values: Hashes) -> Hashes:
    """Spread 64-bit values evenly, the same way in every process."""
    mixed = (values ^ (values >> np.uint64(31))) * ODD
    return (mixed ^ (mixed >> np.uint64(29))) * ODD


def firsts(ordered: NDArray[Any]) -> Mask:
    """Mark the first of each run of equal values."""
    first = np.ones(len(ordered), bool)
    np.not_equal(ordered[1:], ordered[:-1], out=first[1:])
    return first


def runs(ordered: NDArray[Any]) -> tuple[Integers, Integers]:
    """The start and the length of each run of equal values."""
    edges = np.concatenate((firsts(ordered).nonzero()[0], [len(ordered)]))
    return edges[:-1], edges[1:] - edges[:-1]


def expand(counts: Integers) -> tuple[Integers, Integers]:
    """For `counts[k]` items of each owner k: every item's owner, and its rank there."""
    owners = np.arange(len(counts)).repeat(counts)
    return owners, np.arange(len(owners)) - (counts.cumsum() - counts)[owners]


def neighbourhoods(x: Integers, y: Integers, x_gap: int, y_gap: int) -> Integers:
    """Label points so that those which hang together in steps up to the gaps share a label.

    A label is the index of one of its points. Points are compared within overlapping bands of
    x, so a step of over half `x_gap` may or may not link; in return, no two points are compared
    unless they are next to each other in a sorted band.
    """
    lefts, rights = [], []
    height = int(y.max(initial=0)) + y_gap + 1
    for shift in (0, x_gap // 2):
        keys = (x + shift) // x_gap * height + y
        order = keys.argsort()
        keys = keys[order]
        near = (keys[1:] - keys[:-1] <= y_gap).nonzero()[0]
        lefts.append(order[near])
        rights.append(order[near + 1])
    left, right = np.concatenate(lefts), np.concatenate(rights)
    labels = np.arange(len(x))
    while len(left):
        np.minimum.at(labels, np.maximum(left, right), np.minimum(left, right))
        while ((roots := labels[labels]) != labels).any():
            labels = roots
        left, right = labels[left], labels[right]
        apart = left != right
        left, right = left[apart], right[apart]
    return labels
