"""The parts of one document in which a match does not count."""

from collections.abc import Iterator, Sequence
from itertools import chain, groupby
from typing import NamedTuple

from msgspec import Struct

from textspur.document import Flag, Paragraph, Role
from textspur.reuse.passage import Excluded
from textspur.reuse.quotations import Quotation, quotations
from textspur.settings import Screening

LONG_QUOTATION = "long_quotation"
LONG_BIBLIOGRAPHY = "long_bibliography"

_PARTS = {
    Role.TITLE_PAGE: Excluded.TITLE_PAGE,
    Role.CONTENTS: Excluded.CONTENTS,
    Role.BIBLIOGRAPHY: Excluded.BIBLIOGRAPHY,
    Role.DECLARATION: Excluded.DECLARATION,
}
# Fewer words in quotation marks are a term or a title, and stay part of their sentence.
_SHORTEST_QUOTATION_WORDS = 5
# Quotations, or a bibliography, are implausible above both this share of the text and this
# many characters.
_PLAUSIBLE_SHARE, _ALWAYS_PLAUSIBLE = 0.4, 4000


class Span(NamedTuple):
    start: int
    end: int
    reason: Excluded


class Outline(Struct):
    """All that counting needs to know of a document. It is small enough to store."""

    spans: list[Span]
    # Where quotation marks stand, and where block quotations start and end.
    marks: list[int]
    flags: list[Flag]
    # The characters outside the excluded title page, contents, bibliography and declaration.
    body_length: int


def outline(text: str, paragraphs: Sequence[Paragraph], settings: Screening) -> Outline:
    """An implausibly long quotation or bibliography is flagged and hides nothing."""
    flags = []
    parts = [span for span in _parts(text, paragraphs) if getattr(settings, span.reason)]
    bibliography = [span for span in parts if span.reason is Excluded.BIBLIOGRAPHY]
    if _is_implausible(bibliography, len(text)):
        flags.append(Flag(LONG_BIBLIOGRAPHY))
        parts = [span for span in parts if span.reason is not Excluded.BIBLIOGRAPHY]
    body_length = len(text) - _length(parts)
    marked, marks = quotations(text, paragraphs)
    blocks = list(_blocks(paragraphs))
    marks.update(edge for start, end in blocks for edge in (start, end - 1))
    quoted = [[block] for block in blocks] + [one for one in marked if _is_no_term(text, one)]
    quoted = quoted if settings.quotations else []
    plausible = [
        one
        for one in quoted
        if sum(end - start for start, end in one) <= settings.longest_quotation
    ]
    spans = _merged(plausible)
    if _is_implausible(spans, body_length):
        plausible, spans = [], []
    if len(plausible) < len(quoted):
        flags.append(Flag(LONG_QUOTATION, len(quoted) - len(plausible)))
    return Outline(sorted(parts + spans), sorted(marks), flags, body_length)


def _length(spans: list[Span]) -> int:
    return sum(span.end - span.start for span in spans)


def _is_implausible(spans: list[Span], whole: int) -> bool:
    return _length(spans) > max(_PLAUSIBLE_SHARE * whole, _ALWAYS_PLAUSIBLE)


def _parts(text: str, paragraphs: Sequence[Paragraph]) -> Iterator[Span]:
    """Each run of paragraphs of one part, with its heading and the white space after it."""
    roles = [paragraph.role for paragraph in paragraphs]
    starts = [paragraph.start for paragraph in paragraphs] + [len(text)]
    first = 0
    for role, run in groupby(roles):
        after = first + len(list(run))
        if role in _PARTS:
            has_heading = first > 0 and roles[first - 1] is Role.HEADING
            yield Span(starts[first - has_heading], starts[after], _PARTS[role])
        first = after


def _blocks(paragraphs: Sequence[Paragraph]) -> Iterator[tuple[int, int]]:
    for role, run in groupby(paragraphs, lambda paragraph: paragraph.role):
        if role is Role.QUOTATION:
            block = list(run)
            yield block[0].start, block[-1].end


def _is_no_term(text: str, quotation: Quotation) -> bool:
    words = sum(len(text[start + 1 : end - 1].split()) for start, end in quotation)
    return words >= _SHORTEST_QUOTATION_WORDS


def _merged(quoted: list[Quotation]) -> list[Span]:
    """One quotation may lie within another."""
    spans: list[Span] = []
    for start, end in sorted(chain.from_iterable(quoted)):
        if spans and start < spans[-1].end:
            spans[-1] = spans[-1]._replace(end=max(end, spans[-1].end))
        else:
            spans.append(Span(start, end, Excluded.QUOTATION))
    return spans
