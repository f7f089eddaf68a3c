"""Cut work into groups of about equal weight."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple


class Batching(NamedTuple):
    """Up to `most` groups of about `size`; down to `least_size` to give all `workers` one."""

    size: int
    least_size: int
    workers: int
    most: int
    # Of the one machine that all groups share, where that is so.
    cores: int = 1


def cut[T](items: Iterable[T], weigh: Callable[[T], int], batching: Batching) -> Iterator[list[T]]:
    """Passes over `items` twice."""
    total = sum(map(weigh, items))
    to_share = min(batching.workers, total // batching.least_size)
    count = min(max(-(-total // batching.size), to_share), batching.most)
    group: list[T] = []
    weight = closed = 0
    for item in items:
        group.append(item)
        weight += weigh(item)
        if weight * count >= total * (closed + 1):
            yield group
            group, closed = [], weight * count // total
