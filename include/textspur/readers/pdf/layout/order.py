"""Put a page's lines into reading order, whatever order the file has."""

from bisect import bisect_left
from collections import Counter
from itertools import groupby, pairwise
from operator import attrgetter, itemgetter

from textspur.readers.pdf.page import Line

_COLUMN_LENGTH = 16
_MOST_COLUMNS = 8
_TOP = attrgetter("top")


def frames(lines: list[Line], depth: int = 1) -> list[list[Line]]:
    """The page's columns, and the full-width stretches between them, in the order to read."""
    gutter = _gutter(lines) if depth < _MOST_COLUMNS else None
    if gutter is None:
        return [_downwards(lines)] if lines else []
    found: list[list[Line]] = []
    across: list[Line] = []
    rank = {id(line): index for index, line in enumerate(lines)}
    for band in _bands(lines, gutter, rank):
        left = [line for line in band if line.left < gutter]
        right = [line for line in band if line.left >= gutter]
        if not (left and right and _are_columns(band, left, right, gutter)):
            across += band
            continue
        if across:
            found.append(_downwards(sorted(across, key=lambda line: rank[id(line)])))
            across = []
        found += frames(left, depth + 1) + frames(right, depth + 1)
    if across:
        found.append(_downwards(sorted(across, key=lambda line: rank[id(line)])))
    return found


def columns_as_read(lines: list[Line]) -> list[list[Line]]:
    """OCR has seen the rules and pictures too, so its order stands."""
    return [list(column) for _, column in groupby(lines, attrgetter("column"))]


def _gutter(lines: list[Line]) -> float | None:
    """The x just before the edge at which most lines of text start to the right of others."""
    long = [line for line in lines if len(line.text) > _COLUMN_LENGTH]
    if len(long) < 4:
        return None
    rights = sorted([line.right for line in long])
    first_end = rights[1]
    starts = sorted([line.left for line in long if line.left > first_end])
    if not starts:
        return None
    edges = Counter([start // 4 for start in starts])
    edge = max(edges, key=lambda edge: min(edges[edge], bisect_left(rights, edge * 4 + 4)))
    # Back from indented lines to the column's own edge, but not into the column before it.
    start = starts[bisect_left(starts, edge * 4)]
    before = rights[bisect_left(rights, start) - 1]
    least = max(before, start - 30)
    return min([line.left for line in lines if line.left > least] + [start]) - 0.5


def _bands(lines: list[Line], gutter: float, rank: dict[int, int]) -> list[list[Line]]:
    """Cut the page at the lines that cross the gutter, and at gaps that span both columns."""
    downwards = sorted(lines, key=_TOP)
    # A line with the other column beside it has only run over, as a long address does.
    overfull = {
        id(line)
        for a, b in pairwise(downwards)
        if b.top < a.bottom
        for line, other in ((a, b), (b, a))
        if gutter <= other.left < line.right
    }
    bands = []
    for _, group in groupby(
        downwards, lambda line: line.left < gutter < line.right and id(line) not in overfull
    ):
        stretch = list(group)
        in_file = sorted(stretch, key=lambda line: rank[id(line)])
        # A file that has one whole column after the other knows that its gaps are chance.
        if len(_turns(in_file, gutter)) <= 2:
            bands.append(in_file)
            continue
        parts: list[list[Line]] = [[]]
        bottom = stretch[0].bottom
        for line in stretch:
            if line.top - bottom > 2.5 * line.size:
                parts.append([])
            parts[-1].append(line)
            bottom = max(bottom, line.bottom)
        bands += [sorted(part, key=lambda line: rank[id(line)]) for part in parts]
    return bands


def _turns(lines: list[Line], gutter: float) -> list[list[Line]]:
    """The runs of lines that the file has on one side before it turns to the other."""
    return [list(run) for _, run in groupby(lines, lambda line: line.left >= gutter)]


def _are_columns(band: list[Line], left: list[Line], right: list[Line], gutter: float) -> bool:
    """Columns of running text, as opposed to a table, a form or a list of terms."""
    turns = _turns(band, gutter)
    if len(turns) == 2 and len(left) > 2:
        return min(map(_TOP, right)) < max(map(_TOP, left))
    # A table's file has each row's cells one after the other, starting at the same height.
    rows = list(zip(turns[::2], turns[1::2], strict=False))
    if any(a[-1].top > a[0].top + 1 < b[-1].top for a, b in rows) and all(
        abs(a[0].top - b[0].top) < a[0].size / 2 and a[0].left < b[0].left for a, b in rows
    ):
        return len(rows) == 1
    return _is_running_text(left) and (len(right) < 3 or _is_running_text(right))


def _is_running_text(side: list[Line]) -> bool:
    """Lines have several words, most are about as wide as the widest, and sentences run on."""
    wordy = [line for line in side if len(line.text) > _COLUMN_LENGTH and " " in line.text]
    if len(wordy) < max(3, 0.6 * len(side)):
        return False
    widths = sorted([line.right - line.left for line in wordy])
    full = len(widths) - bisect_left(widths, 0.8 * widths[len(widths) * 9 // 10])
    running_on = sum([line.text[0].islower() or line.text[-1] in "-,." for line in wordy])
    return full >= 0.5 * len(side) and running_on >= 0.3 * len(wordy)


def _downwards(lines: list[Line]) -> list[Line]:
    """Sort one column. What the file has in one piece, such as a table's row, stays so."""
    if not [a for a, b in pairwise(lines) if b.bottom < a.top and b.left < a.right]:
        return lines
    pieces: list[tuple[float, list[Line]]] = []
    top = bottom = float("inf")
    for line in lines:
        if not pieces or line.bottom < top or line.top > bottom + 0.7 * line.size:
            top, bottom = line.top + 0.3 * line.size, line.bottom
            pieces.append((line.top, [line]))
        else:
            pieces[-1][1].append(line)
            bottom = max(bottom, line.bottom)
    pieces.sort(key=itemgetter(0))
    return [line for _, piece in pieces for line in piece]
