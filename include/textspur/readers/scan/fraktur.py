"""Mend the mistakes that Tesseract's model for Fraktur makes again and again.

It has learnt no ligatures and few shapes of the round s, and Fraktur has one letter for I and J.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, pairwise

from textspur.scan import Block, Word

_LOWER = "[a-zäöüß]"
# No German word has the left side, so these need no word list.
_RULES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (rf"(?<={_LOWER})(?:[38][38]?s?|s[38][38]?)(?!\d)", "s"),
        (rf"(?<=[^\W\d])(?:c?<h?)|<h?(?={_LOWER})", "ch"),
        (r"(?<=[^\W\d])c?>k?", "ck"),
        (r"\bJ(?=[mn]\b|[bcdfghklmnprstvwz][^\W\d])", "I"),
    ]
]
# What was read, and what it may have been. The likeliest come first.
_CONFUSIONS = [
    pair.split(":")
    for pair in """
    ß:tz f:s f:k s:f b:tz k:tz h:tz c:ck h:ch c:ch d:ck d:ch o:e v:o N:R R:N B:V V:B n:u u:n
    k:t l:k t:k sf:f fs:f sf:s fs:s ö:s ßz:tz ßt:tz z:tz t:tz q:g fk:k eo:e oe:e
    """.split()
]
_CORE = re.compile(r"[^\w-]*([^\W\d_](?:-?[^\W\d_]){2,24})\W*")
_BROKEN = re.compile(rf"(?<={_LOWER})[-=\"“«»<]+\Z")
_SURE, _LONG = 93, 7


def mend(blocks: list[Block]) -> None:
    lines = [line.words for block in blocks for line in block.lines()]
    for words, following in pairwise(lines):
        if following[0].text[0].islower() and _is_hyphen(words[-1].text):
            words[-1].text = _BROKEN.sub("-", words[-1].text)
    parts: list[Word] = []
    for words in lines:
        for word in words:
            for pattern, replacement in _RULES:
                word.text = pattern.sub(replacement, word.text)
            parts.append(word)
            if not (word is words[-1] and word.text.endswith("-")):
                _correct(parts)
                parts = []


def _correct(parts: list[Word]) -> None:
    """A word, which the end of a line may have broken."""
    core = _CORE.fullmatch("".join(part.text for part in parts))
    if core and min(part.confidence for part in parts) < _SURE:
        whole = core.string.replace(core[1], _likeliest(core[1]))
        pieces = whole.replace("-", "-\n", len(parts) - 1).split("\n")
        for part, piece in zip(parts, pieces, strict=True):
            part.text = piece


def _is_hyphen(text: str) -> bool:
    """Fraktur's double hyphen is read as a quote, which could also close a whole word."""
    mark = _BROKEN.search(text)
    return bool(mark and ("“" not in mark[0] or not _is_word(text[: mark.start()].lstrip("„"))))


@lru_cache(maxsize=10_000)
def _likeliest(word: str) -> str:
    if _is_word(word) or _is_word(word.replace("ß", "ss")):
        return word
    once = list(_variants(word))
    # A short word is two mistakes away from too many others.
    twice = chain.from_iterable(map(_variants, once)) if len(word) >= _LONG else ()
    return next(filter(_is_word, chain(once, twice)), word)


def _variants(word: str) -> Iterator[str]:
    for read, meant in _CONFUSIONS:
        for found in re.finditer(read, word):
            yield word[: found.start()] + meant + word[found.end() :]


def _is_word(word: str) -> bool:
    from textspur.language.lexicon import is_word

    return is_word(word.replace("-", ""), "de")
