"""Geometry of boxes."""

from collections.abc import Iterable

from textspur.scan import Box, around


def width(box: Box) -> int:
    return box[2] - box[0]


def height(box: Box) -> int:
    return box[3] - box[1]


def area(box: Box) -> int:
    return width(box) * height(box)


def shared_width(one: Box, other: Box) -> int:
    """Negative for a gap."""
    return min(one[2], other[2]) - max(one[0], other[0])


def shared_height(one: Box, other: Box) -> int:
    return min(one[3], other[3]) - max(one[1], other[1])


def gap(one: Box, other: Box) -> int:
    """Negative where they overlap."""
    return -min(shared_width(one, other), shared_height(one, other))


def share_within(box: Box, outer: Box) -> float:
    shared = max(shared_width(box, outer), 0) * max(shared_height(box, outer), 0)
    return shared / max(area(box), 1)


def lies_in(box: Box, outers: Iterable[Box]) -> bool:
    """Whether most of it is in one of them."""
    return any(share_within(box, outer) > 0.5 for outer in outers)


def widened(box: Box, margin: float) -> Box:
    left, top, right, bottom = box
    by = round(margin)
    return max(left - by, 0), max(top - by, 0), right + by, bottom + by


def scaled(box: Box, factor: float) -> Box:
    left, top, right, bottom = (round(edge * factor) for edge in box)
    return left, top, right, bottom


def window(box: Box) -> tuple[slice, slice]:
    """To index an array of pixels with."""
    return slice(max(box[1], 0), max(box[3], 0)), slice(max(box[0], 0), max(box[2], 0))


def merged(boxes: Iterable[Box], reach: float) -> list[Box]:
    """With one box for all that are less than `reach` apart."""
    apart: list[Box] = []
    for box in boxes:
        while near := [other for other in apart if gap(box, other) < reach]:
            apart = [other for other in apart if other not in near]
            box = around([box, *near])
        apart.append(box)
    return apart
