"""The departure of style along a text, as a line in a box of 100 by 100."""

from functools import lru_cache
from itertools import groupby

from msgspec import Struct

from textspur.document import Document
from textspur.enrichment.style import LIMIT, Stretch, style_of
from textspur.storage.contents import read_extraction
from textspur.workspace import Workspace

_MOST_POINTS, _MARGIN = 300, 6
# The least range, so that an even text looks even.
_LOWEST, _HIGHEST = -2.5, 2 * LIMIT


class Band(Struct):
    stretch: Stretch
    left: float
    width: float


class StylePlot(Struct):
    # As SVG's polyline takes them.
    points: str
    limit: float
    bands: list[Band]


@lru_cache(maxsize=64)
def stored_style_plot(workspace: Workspace, sha256: str, extraction: str) -> StylePlot | None:
    """Kept for whoever turns the pages and then takes the report. It holds no passage of text."""
    document = read_extraction(workspace.store, sha256, extraction)
    return style_plot(document) if document else None


def style_plot(document: Document) -> StylePlot | None:
    """None for a text with too little prose."""
    style = style_of(document)
    if not style.curve:
        return None
    scores = [score for _, score in style.curve]
    low, high = min(_LOWEST, *scores), max(_HIGHEST, *scores)

    def x(offset: int) -> float:
        return round(100 * offset / len(document.text), 2)

    def y(score: float) -> float:
        return round(100 - _MARGIN - (100 - 2 * _MARGIN) * (score - low) / (high - low), 1)

    groups = groupby(style.curve, lambda point: point[0] * _MOST_POINTS // len(document.text))
    peaks = (max(group, key=lambda point: point[1]) for _, group in groups)
    return StylePlot(
        points=" ".join(f"{x(offset)},{y(score)}" for offset, score in peaks),
        limit=y(LIMIT),
        bands=[Band(one, x(one.start), x(one.end - one.start)) for one in style.stretches],
    )
