"""Where in a text the matches lie, as a bar from its first character to its last."""

from collections.abc import Iterable

from msgspec import Struct

from textspur.document import Document
from textspur.reuse.passage import Passage

# In per cent of the bar. A sentence in a book must still be seen.
_THINNEST = 0.25
_PALEST, _MOST_TICKS = 0.45, 10


class Stretch(Struct):
    left: float
    width: float
    matched: float = 0

    @property
    def opacity(self) -> float:
        """Many small matches, each drawn wider than it is, must not look like one solid one."""
        return round(min(max(self.matched / self.width, _PALEST), 1), 2)


def stretches(document: Document, passages: Iterable[Passage]) -> list[Stretch]:
    """Those that touch are one, so there are never more than the bar can show."""
    scale, found, reached = 100 / max(len(document.text), 1), list[Stretch](), 0
    for start, end in sorted((one.offset, one.end) for one in passages):
        left = min(start * scale, 100 - _THINNEST)
        if not found or left > found[-1].left + found[-1].width:
            found.append(Stretch(round(left, 2), _THINNEST))
        last = found[-1]
        last.width = round(max(last.width, end * scale - last.left), 2)
        last.matched += max(end - max(start, reached), 0) * scale
        reached = max(reached, end)
    return found


def ticks(document: Document) -> list[tuple[float, int]]:
    """Round page numbers, each with the place at which it starts, where there is room for it."""
    count, scale = len(document.page_starts), 100 / max(len(document.text), 1)
    steps = (factor * 10**power for power in range(9) for factor in (1, 2, 5))
    step = next(step for step in steps if count <= step * _MOST_TICKS)
    found: list[tuple[float, int]] = []
    for page in sorted({1, *range(step, count + 1, step)}) if count else ():
        left = round(document.page_starts[page - 1] * scale, 2)
        if left < 95 and not (found and left < found[-1][0] + 6):
            found.append((left, page))
    return found
