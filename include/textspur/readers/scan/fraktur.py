"""Mend the mistakes that Tesseract's model for Fraktur makes again and again.

It has learnt no ligatures and few shapes of the round s, and Fraktur has one letter for I and J.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

from textspur.scan import Block

_LOWER = "[a-zäöüß]"
# No German word has the left side, so these need no word list.
_RULES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (rf"(?<={_LOWER})(?:[38]s|s[38]|[38])(?!\d)", "s"),
        (rf"(?<=[^\W\d])(?:c?<h?|[cd]\)(?={_LOWER}))|<h?(?={_LOWER})", "ch"),
        (r"(?<=[^\W\d])c?>k?", "ck"),
        (r"\bJ(?=[bcdfghklmnprstvwz][^\W\d])", "I"),
    ]
]
# What was read, and what it may have been. The likeliest come first.
_CONFUSIONS = [
    pair.split(":")
    for pair in """
    ß:tz f:s f:k s:f b:tz k:tz h:tz c:ck h:ch c:ch d:ck d:ch o:e v:o N:R R:N B:V V:B n:u u:n
    k:t l:k t:k sf:f fs:f sf:s fs:s ö:s ßz:tz ßt:tz
    """.split()
]
_CORE = re.compile(r"\W*([^\W\d_]{3,30})\W*")
_BROKEN = re.compile(rf"(?<={_LOWER})[-=\"“«»<]+\Z")
_SURE = 93


def mend(blocks: list[Block]) -> None:
    lines = [line.words for block in blocks for line in block.lines()]
    is_rest = False
    for words, following in zip(lines, [*lines[1:], None], strict=False):
        if following and following[0].text[0].islower() and _is_hyphen(words[-1].text):
            words[-1].text = _BROKEN.sub("-", words[-1].text)
        for word in words:
            for pattern, replacement in _RULES:
                word.text = pattern.sub(replacement, word.text)
            is_part, is_rest = is_rest, word is words[-1] and word.text.endswith("-")
            core = _CORE.fullmatch(word.text)
            if core and word.confidence < _SURE and not (is_part or is_rest):
                word.text = word.text.replace(core[1], _likeliest(core[1]))


def _is_hyphen(text: str) -> bool:
    """Fraktur's double hyphen is read as a quote, which could also close a whole word."""
    mark = _BROKEN.search(text)
    return bool(mark and ("“" not in mark[0] or not _is_word(text[: mark.start()].lstrip("„"))))


@lru_cache(maxsize=10_000)
def _likeliest(word: str) -> str:
    if _is_word(word) or _is_word(word.replace("ß", "ss")):
        return word
    return next(filter(_is_word, _variants(word)), word)


def _variants(word: str) -> Iterator[str]:
    for read, meant in _CONFUSIONS:
        for found in re.finditer(read, word):
            yield word[: found.start()] + meant + word[found.end() :]


def _is_word(word: str) -> bool:
    from textspur.language.lexicon import is_word

    return is_word(word, "de")
