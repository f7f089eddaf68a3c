"""A passage beside its source, in parts that stay level, with the differing words marked."""

import re
from collections.abc import Callable, Iterable
from itertools import islice

from markupsafe import Markup, escape
from msgspec import Struct

from textspur.document import Document, Paragraph
from textspur.language.sentences import sentence_starts
from textspur.report.audience import BLANK
from textspur.reuse.differences import differing_words
from textspur.reuse.passage import Passage

Span = tuple[int, int]
Cover = Callable[[str], str]

# In characters: about half a printed page.
PART = 2_000
# A word whose counterpart lies this near beyond a cut is no difference.
_MARGIN = 400
# A cut is looked for in the source by one of the next so many phrases, this far from its estimate.
_PHRASES, _REACH = 40, 50_000
_PHRASE = re.compile(r"(?<!\S)(?=((?:\S{1,40} ){3}\S{1,40}))")
_SPACE = re.compile(r"\s")
_LONGEST_WORD = 60


class Excerpt(Struct):
    span: Span
    pages: list[int]
    html: Markup


class Pair:
    """Two documents, each with what blanks the names in it."""

    def __init__(self, documents: tuple[Document, Document], covers: tuple[Cover, Cover]) -> None:
        self._documents, self._covers = documents, covers

    def part(self, passage: Passage, start: int, end: int) -> tuple[Excerpt, Excerpt]:
        """About the characters `start` to `end` of the passage, and their counterpart."""
        first, last = self._cut(passage, start), self._cut(passage, end)
        bounds = (passage.offset, passage.end), (passage.source_offset, passage.source_end)
        spans = [(min(ends), max(ends)) for ends in zip(first, last, strict=True)]
        wider = [
            (max(low - _MARGIN, least), min(high + _MARGIN, most))
            for (low, high), (least, most) in zip(spans, bounds, strict=True)
        ]
        texts = [one.text[slice(*span)] for one, span in zip(self._documents, wider, strict=True)]
        # Where the meaning was carried over, nearly every word differs.
        is_plain = texts[0] == texts[1] or passage.is_deep
        differences = ([], []) if is_plain else differing_words(*texts)

        def excerpt(side: int) -> Excerpt:
            (low, high), shift = spans[side], wider[side][0]
            text = self._covers[side](texts[side])[low - shift : high - shift]
            marks = [(a + shift - low, b + shift - low) for a, b in differences[side]]
            return Excerpt(
                spans[side], pages_of(self._documents[side], low, high), marked(text, marks)
            )

        return excerpt(0), excerpt(1)

    def _cut(self, passage: Passage, at: int) -> Span:
        """Where a word starts, `at` characters into the passage, and the same place over there."""
        if at <= 0:
            return passage.offset, passage.source_offset
        if at >= passage.length:
            return passage.end, passage.source_end
        ours, theirs = (document.text for document in self._documents)
        here = next_word(ours, passage.offset + at, passage.end)
        guess = passage.source_offset + at * passage.source_length // passage.length
        if passage.is_deep:
            return _sentence_cut(passage, here, ours, theirs)
        low, high = max(guess - _REACH, passage.source_offset), passage.source_end
        for phrase in islice(_PHRASE.finditer(ours, here, min(here + PART, passage.end)), _PHRASES):
            before = theirs.rfind(phrase[1], low, min(guess + len(phrase[1]), high))
            after = theirs.find(phrase[1], guess, min(guess + _REACH, high))
            # A phrase that recurs says nothing about the place.
            if min(before, after) < 0 <= max(before, after) or 0 <= before == after:
                guess = max(before, after) - (phrase.start() - here)
                break
        return here, next_word(theirs, max(guess, passage.source_offset), high)


def _sentence_cut(passage: Passage, here: int, ours: str, theirs: str) -> Span:
    """With no words in common, the sides stay level by their sentences and their lengths."""
    here = _nearest_sentence(ours, here, passage.offset, passage.end)
    guess = (here - passage.offset) * passage.source_length // passage.length
    guess += passage.source_offset
    return here, _nearest_sentence(theirs, guess, passage.source_offset, passage.source_end)


def _nearest_sentence(text: str, at: int, low: int, high: int) -> int:
    around = Paragraph(max(at - _MARGIN, low), min(at + _MARGIN, high))
    starts = sentence_starts(text, [around])[1:]
    return min(starts, key=lambda start: abs(start - at), default=next_word(text, at, high))


def parts_of(length: int) -> list[Span]:
    """Equal parts of at most `PART` characters."""
    count = max(-(-length // PART), 1)
    return [(length * index // count, length * (index + 1) // count) for index in range(count)]


def next_word(text: str, at: int, end: int) -> int:
    """The first start of a word from `at` on."""
    space = _SPACE.search(text, max(at - 1, 0), min(at + _LONGEST_WORD, end))
    return space.end() if space else min(at, end)


def pages_of(document: Document, start: int, end: int) -> list[int]:
    first, last = document.page_at(start), document.page_at(max(end - 1, start))
    return list(range(first, last + 1)) if first and last else []


def marked(text: str, spans: Iterable[Span] = ()) -> Markup:
    """The one place where a document's text becomes HTML. The spans are in order."""
    html, done = [], 0
    for start, end in spans:
        start, end = max(start, done), min(end, len(text))
        if start < end:
            html += [escape(text[done:start]), Markup("<mark>%s</mark>") % text[start:end]]
            done = end
    whole = "".join([*html, escape(text[done:])])
    return Markup(re.sub(rf"{BLANK}(?: ?{BLANK})*", "[…]", whole))
