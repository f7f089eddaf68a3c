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
    height = int(y.max(initial=0)) + y_gap + 1

    def in_bands(shift: int) -> tuple[Integers, Mask]:
        """The points in order, and which of them are too far from the one before."""
        keys = (x + shift) // x_gap * height + y
        order = keys.argsort()
        keys = keys[order]
        is_apart = np.ones(len(keys), bool)
        is_apart[1:] = keys[1:] - keys[:-1] > y_gap
        return order, is_apart

    # Runs within a band are groups at once. The shifted bands then only have to link those.
    order, is_apart = in_bands(0)
    groups = np.empty(len(x), np.int64)
    groups[order] = is_apart.cumsum() - 1
    labels = np.minimum.reduceat(order, is_apart.nonzero()[0])
    order, is_apart = in_bands(x_gap // 2)
    met = groups[order]
    links = (~is_apart[1:] & (met[1:] != met[:-1])).nonzero()[0]
    roots = _roots(len(labels), met[links], met[links + 1])
    np.minimum.at(labels, roots, labels.copy())
    return labels[roots][groups]


def _roots(count: int, left: Integers, right: Integers) -> Integers:
    """For each of so many nodes, the lowest one that the links lead to."""
    roots: Integers = np.arange(count)
    while len(left):
        higher, lower = np.maximum(left, right), np.minimum(left, right)
        np.minimum.at(roots, higher, lower)
        while ((further := roots[roots]) != roots).any():
            roots = further
        left, right = roots[left], roots[right]
        apart = left != right
        left, right = left[apart], right[apart]
    return roots
