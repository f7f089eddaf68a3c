"""A page's characters to lines. PDFium is asked about a few characters of each line only."""

import numpy as np

from textspur.readers.pdf.annotations import Field
from textspur.readers.pdf.characters import BLANK, GONE, LINE_END_HYPHEN, Span
from textspur.readers.pdf.cuts import cut_spans
from textspur.readers.pdf.frame import Frame
from textspur.readers.pdf.opened import OpenPage
from textspur.readers.pdf.page import ASCENT, DESCENT, Line, Page
from textspur.readers.pdf.samples import Samples, middle
from textspur.readers.pdf.sides import Sides

_FIELD_POINTS = 11.0


def read_lines(page: OpenPage, text: str, fields: list[Field]) -> Page:
    """`text` has one code point for each of PDFium's characters."""
    handle, lines = page.characters, []
    if spans := _spans(text, 0):
        samples = Samples(handle, text, spans)
        if parts := cut_spans(handle, text, spans, samples):
            spans = [span for start, end in parts for span in _spans(text[start:end], start)]
            samples = Samples(handle, text, spans)
        frame = Frame(page, samples.turn)
        sides = Sides(page, text, frame)
        lines = sides.without_numbers(_measure(text, spans, samples, frame))
        lines = _join_fragments(sides.with_notes_apart(lines))
    else:
        frame = Frame(page, -page.quarter_turns % 4)
    return frame.page(lines + [_field_line(field, frame) for field in fields if field.box])


def _spans(text: str, start: int) -> list[Span]:
    """The ranges between line breaks, without blanks at their edges."""
    spans = []
    for part in text.replace(LINE_END_HYPHEN, "-\ufffe").split("\r\n"):
        for piece in part.split(LINE_END_HYPHEN):
            if kept := piece.strip(BLANK):
                first = start + piece.index(kept[0])
                spans.append((first, first + len(kept)))
            start += len(piece)
        start += 2
    return spans


def _measure(text: str, spans: list[Span], samples: Samples, frame: Frame) -> list[Line]:
    starts, ends = zip(*spans, strict=True)
    # A row for each of the four corners, since NumPy is slow along short rows.
    corners = samples.edges.reshape(-1, 4, 2).swapaxes(0, 1)
    xs, baselines, sizes = frame.along(corners), middle(frame.down(samples.origins)), samples.sizes
    tops, bottoms = baselines - ASCENT * sizes, baselines + DESCENT * sizes
    upright = samples.upright.tolist()
    if not all(upright):
        ys = frame.down(corners)
        tops, bottoms = np.where(upright, tops, ys.min(0)), np.where(upright, bottoms, ys.max(0))
    text = text.replace(LINE_END_HYPHEN, "-")
    texts = [text[start:end] for start, end in spans]
    if GONE in text:
        texts = [line.replace(GONE, "") for line in texts]
    table = np.array([np.minimum.reduce(xs), tops, np.maximum.reduce(xs), bottoms, sizes])
    # A file can give a size or a place that is infinite.
    if not np.isfinite(table).all():
        table = np.nan_to_num(table, posinf=1e6, neginf=-1e6)
    numbers = table.tolist()
    return list(map(Line, texts, *numbers, samples.bold(), upright, starts, ends, strict=False))


def _field_line(field: Field, frame: Frame) -> Line:
    [(left, top, right, bottom)] = frame.boxes(np.array(field.box).reshape(1, 2, 2))
    return Line(field.value, left, top, right, bottom, _FIELD_POINTS)


def _join_fragments(fragments: list[Line]) -> list[Line]:
    """PDFium starts a new line at many a superscript, subscript and fraction."""
    lines = fragments[:1]
    for fragment in fragments[1:]:
        line = lines[-1]
        if fragment.top + 0.3 * fragment.size > line.bottom or not _continues(line, fragment):
            lines.append(fragment)
            continue
        if len(fragment.text) * fragment.size**3 > len(line.text) * line.size**3:
            line.top, line.bottom = fragment.top, fragment.bottom
            line.size, line.bold = fragment.size, fragment.bold
        line.text += " " * (fragment.left - line.right > 0.15 * line.size) + fragment.text
        line.right, line.end = max(line.right, fragment.right), fragment.end
    return lines


def _continues(line: Line, fragment: Line) -> bool:
    em = max(line.size, fragment.size)
    return (
        line.upright
        and fragment.upright
        and fragment.bottom - 0.2 * fragment.size > line.top - 0.1 * em
        and fragment.left > line.left
        and -2 * em < fragment.left - line.right < 0.8 * em
    )
