"""The order of a page's blocks. Tesseract's goes down each column, whatever stands in between."""

from bisect import bisect_right
from collections.abc import Iterator

import numpy as np
from PIL import Image

from textspur.scan import Block, Box, around

# In heights of a letter.
_HEADLINE, _LINE, _RULE_ROOM, _SLACK = 2, 2.6, 8, 2
_RULE_SHARE = 0.8
_INK = 128


def in_order(blocks: list[Block], page: Image.Image, letter: float) -> list[Block]:
    """A sideways headline goes first, and a sideways label last."""
    body = [block for block in blocks if not block.turn]
    cuts = list(_cuts(body, page, letter))

    def place(block: Block) -> tuple[int, bool]:
        if block.turn:
            is_headline = next(block.lines()).words[0].size > _HEADLINE * letter
            return -1 if is_headline else len(cuts) + 1, False
        return bisect_right(cuts, block.box[1]), _is_inset(block.box, body)

    return sorted([*_downwards(body), *(block for block in blocks if block.turn)], key=place)


def _downwards(blocks: list[Block]) -> list[Block]:
    """No block comes after one that stands right below it, as a headline might."""
    ordered: list[Block] = []
    for block in blocks:
        below = (at for at, other in enumerate(ordered) if _is_over(block.box, other.box))
        ordered.insert(next(below, len(ordered)), block)
    return ordered


def _is_over(one: Box, other: Box) -> bool:
    shared = min(one[2], other[2]) - max(one[0], other[0])
    return one[3] <= other[1] and shared > 0.5 * min(one[2] - one[0], other[2] - other[0])


def _cuts(blocks: list[Block], page: Image.Image, letter: float) -> Iterator[int]:
    """The heights at which all columns end: under the head, at a rule, and over the foot."""
    if not blocks:
        return
    boxes = sorted((block.box for block in blocks), key=lambda box: box[1])
    left, first, right, last = around(boxes)
    reached = boxes[0][3]
    for _, top, _, bottom in boxes[1:]:
        gap = top - reached
        is_margin = min(reached - first, last - top) < _LINE * letter and gap > 1.5 * letter
        # The boxes beside a rule that is not quite level can overlap it, and each other.
        band = left, max(reached - _SLACK * letter, 0), right, top + _SLACK * letter
        if is_margin or (
            -letter < gap < _RULE_ROOM * letter and _has_rule(page.crop(band), letter)
        ):
            yield top
        reached = max(reached, bottom)


def _has_rule(band: Image.Image, letter: float) -> bool:
    """Across the page. No word is solid ink for as long as a piece of a rule is."""
    pieces = np.asarray(band.reduce((round(3 * letter), 1))) < _INK
    return bool(pieces.any(axis=0).mean() > _RULE_SHARE)


def _is_inset(box: Box, blocks: list[Block]) -> bool:
    """A caption or a quote that the columns on both sides give way to."""
    beside = [block.box for block in blocks if block.box[1] < box[1] and box[3] < block.box[3]]
    return any(left < box[0] < right < box[2] for left, _, right, _ in beside) and any(
        box[0] < left < box[2] < right for left, _, right, _ in beside
    )
