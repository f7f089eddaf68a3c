"""The sentences of a document that are worth a vector: prose in its body."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import pairwise

from textspur.document import Document
from textspur.language.sentences import sentence_starts
from textspur.reuse.exclusions import outline
from textspur.settings import Screening

# In characters. The model reads about this much, and so a longer sentence is cut.
_LONGEST = 500
_PIECE = re.compile(rf"\S.{{0,{_LONGEST - 2}}}\S(?!\S)", re.DOTALL)
# So many words with no stop are a list, whose items cannot be told apart. It is cut evenly.
_RUN_ON_WORDS, _ITEM_WORDS = 32, 9
_TOKEN, _STOP = re.compile(r"\S+"), re.compile(r"[.!?:;…]")
# Letters, with the punctuation and the footnote's number that may cling to them.
_WORD = re.compile(r"(?<!\S)[^\w\s]{0,2}[^\W\d_]++(?:[-'’/][^\W\d_]++)*+[^\w\s]{0,3}\d{0,3}(?!\S)")
# Headings, formulas, code and rows of numbers resemble their like in any other work.
_FEWEST_WORDS, _LEAST_SHARE = 3, 0.6


def sentence_spans(document: Document) -> list[tuple[int, int]]:
    return [(start, end) for start, end in _pieces(document) if _is_prose(document.text[start:end])]


def _pieces(document: Document) -> Iterator[tuple[int, int]]:
    text = document.text
    # The archive's settings play no part, so that changing them leaves the vectors valid.
    parts = outline(text, document.paragraphs, Screening(quotations=False)).spans
    edges = sorted(edge for part in parts for edge in (part.start, part.end))
    starts = sentence_starts(text, document.paragraphs)
    for start, after in zip(starts, [*starts[1:], len(text)], strict=False):
        if bisect_right(edges, start) % 2 == 0:
            yield from _cut(text, start, after)


def _cut(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    words = [word.span() for word in _TOKEN.finditer(text, start, end)]
    if len(words) < _RUN_ON_WORDS or _STOP.search(text, max(words[-1][1] - 6, start), end):
        yield from (piece.span() for piece in _PIECE.finditer(text, start, end))
        return
    count = round(len(words) / _ITEM_WORDS)
    for first, after in pairwise(len(words) * k // count for k in range(count + 1)):
        yield words[first][0], words[after - 1][1]


def _is_prose(sentence: str) -> bool:
    return len(_WORD.findall(sentence)) >= max(_FEWEST_WORDS, _LEAST_SHARE * len(sentence.split()))
