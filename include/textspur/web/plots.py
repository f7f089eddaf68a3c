"""The measures along a text, as lines in a box of 100 by 100."""

from collections import defaultdict
from statistics import fmean

from msgspec import Struct
from sqlalchemy import Connection, select

from textspur.document import Role
from textspur.warehouse.schema import fact_chunk

# Each with the decimals that are worth showing.
_MEASURES = {
    "written_mean_sentence_length": 1,
    "written_mean_word_length": 1,
    "unique_token_ratio": 2,
    "readability": 0,
}
_MOST_POINTS, _MARGIN = 60, 8


class Point(Struct):
    offset: int
    value: float
    x: float
    y: float


class Plot(Struct):
    measure: str
    decimals: int
    low: float
    high: float
    points: list[Point]


def plots(connection: Connection, document_key: int, length: int) -> list[Plot]:
    """Of the body alone: a bibliography's sentences would dwarf all else."""
    chunk = fact_chunk.c
    query = select(*chunk["start_offset", "end_offset", *_MEASURES])
    query = query.where(chunk.document_key == document_key, chunk.role == Role.BODY.value)
    rows, found = connection.execute(query.order_by(chunk.chunk_index)).all(), []
    for measure, decimals in _MEASURES.items():
        groups = defaultdict(list)
        for row in rows:
            if (value := getattr(row, measure)) is not None:
                middle = (row.start_offset + row.end_offset) // 2
                groups[middle * _MOST_POINTS // length].append((middle, value))
        means = [tuple(map(fmean, zip(*group, strict=True))) for group in groups.values()]
        if len(means) > 1:
            low, high = min(value for _, value in means), max(value for _, value in means)
            scale = (100 - 2 * _MARGIN) / ((high - low) or 1)
            points = [
                Point(int(at), value, 100 * at / length, 100 - _MARGIN - scale * (value - low))
                for at, value in means
            ]
            found.append(Plot(measure, decimals, low, high, points))
    return found
