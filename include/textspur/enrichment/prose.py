"""The author's own running text: whole sentences of the body, in its prevailing language."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import NamedTuple

import regex

from textspur.document import Document, Paragraph, Role
from textspur.language.detect import UNKNOWN, detect
from textspur.language.sentences import sentence_starts
from textspur.language.words import stop_words
from textspur.reuse.quotations import quotations

_WORD = regex.compile(r"\p{L}[\p{L}\p{M}]*+(?:[-'’]\p{L}[\p{L}\p{M}]*+)*+")
_FORMULA = regex.compile(r"[\p{Sm}{}\\_^\t]")
_END = regex.compile(r"[.!?:।؟][\"'”“’»«)\]]{0,2}\d{0,3}$")
# Thanks are personal and an abstract is terse in every thesis.
_APART = regex.compile(
    r"(?i)\W*(?:acknowledge?ment|dank(?:e|sagung|sagungen)?\b|poděkování|poďakovanie|remerciement"
    r"|agradecimiento|podziękowani|(?:abstra[ck]t|kurzfassung|résumé|resumen|streszczenie)$)"
)
_FEWEST_WORDS, _MOST_WORDS = 5, 120
_LEAST_LETTERS, _LEAST_STOP_WORDS = 0.7, 0.15
# Up to so many characters, quotation marks set off a term.
_QUOTED_TERM = 30


class Sentence(NamedTuple):
    start: int
    end: int
    text: str
    # In lower case.
    words: list[str]


def own_prose(document: Document) -> tuple[str, list[Sentence]]:
    """The language, and what is left without quotations, tables, formulas, code and lists."""
    text = document.text
    spoken = [(one, detect(text[one.start : one.end])) for one in _body(document)]
    sizes: Counter[str] = Counter()
    for paragraph, its in spoken:
        sizes[its] += (paragraph.end - paragraph.start) * (its != UNKNOWN)
    language = max(sizes, key=sizes.__getitem__, default=UNKNOWN)
    spans = (span for one in quotations(text, document.paragraphs)[0] for span in one)
    quoted = sorted(span for span in spans if span[1] - span[0] > _QUOTED_TERM)
    reached = [0, *accumulate((end for _, end in quoted), max)]
    sentences = (
        _sentence(text, start, end, language)
        for paragraph, its in spoken
        if its in (language, UNKNOWN)
        for start, end in pairwise([*sentence_starts(text, [paragraph]), paragraph.end])
        if reached[bisect_left(quoted, (end,))] <= start
    )
    return language, [sentence for sentence in sentences if sentence]


def _body(document: Document) -> Iterator[Paragraph]:
    is_apart = False
    for paragraph in document.paragraphs:
        if paragraph.role is Role.HEADING:
            is_apart = bool(_APART.match(document.text, paragraph.start, paragraph.end))
        elif paragraph.role is Role.BODY and not is_apart:
            yield paragraph


def _sentence(text: str, start: int, end: int, language: str) -> Sentence | None:
    written = text[start:end].rstrip()
    if not written[:1].isalpha() or written[0].islower() or not _END.search(written[-8:]):
        return None
    words = _WORD.findall(written.lower())
    if not _FEWEST_WORDS <= len(words) <= _MOST_WORDS or _FORMULA.search(written):
        return None
    has_letters = sum(map(len, words)) >= _LEAST_LETTERS * len(written)
    common = sum(map(stop_words(language).__contains__, words))
    if not has_letters or common < _LEAST_STOP_WORDS * len(words):
        return None
    return Sentence(start, start + len(written), written, words)
