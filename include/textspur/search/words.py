"""What a word is, and which words find each other.

The index holds words as written, in lower case. Beside them it holds links such as `=muller müller`
and `de:laufen lief`, so a query can look up the spellings and inflections that the archive uses.
"""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from tantivy import TextAnalyzerBuilder, Tokenizer

from textspur.language.lexicon import lexicon
from textspur.language.words import lemma

LONGEST_WORD = 80
SPELLING = "="
# Chinese and Japanese have no spaces: each character is a word, and a run of them a phrase.
UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
WORDS = TextAnalyzerBuilder(
    Tokenizer.regex(
        rf"[cfg]\+\+|[cf]#|[{UNSPACED}]|[\p{{L}}\p{{N}}\p{{M}}--{UNSPACED}]{{1,{LONGEST_WORD}}}"
    )
).build()

_INVISIBLE = re.compile("[\0\xad\u200b-\u200d\u2060\ufeff\ud800-\udfff]")
_ACCENT = re.compile("[\u0300-\u036f]")
_WITHOUT_STROKES = str.maketrans(
    {"ß": "ss", "æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ı": "i"}
)
_UMLAUTS_SPELT_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
# Not in "Bauer" or "Quelle".
SPELT_OUT_UMLAUT = re.compile(r"(?<![aeiouq])([aou])e")


def plain(text: str) -> str:
    """With ligatures resolved, accents joined to their letters and soft hyphens gone."""
    return unicodedata.normalize("NFKC", _INVISIBLE.sub("", text))


def lowered(text: str) -> str:
    """Every offset stays: İ is the one letter that would grow."""
    return text.replace("İ", "i").lower()


def words_of(text: str) -> list[str]:
    return WORDS.analyze(lowered(plain(text)))


def folded(word: str) -> str:
    if word.isascii():
        return word
    return _ACCENT.sub("", unicodedata.normalize("NFD", word)).translate(_WITHOUT_STROKES)


def spellings(word: str, languages: Iterable[str]) -> set[str]:
    """Two spellings of one word have one of these in common."""
    found = {folded(word), folded(word.translate(_UMLAUTS_SPELT_OUT))}
    # Mueller is Muller, but a poet is no pot.
    if SPELT_OUT_UMLAUT.search(word) and not any(_listed(word, one) for one in languages):
        found.add(folded(SPELT_OUT_UMLAUT.sub(r"\1", word)))
    return found


@lru_cache(maxsize=50_000)
def lemmas(word: str, language: str) -> frozenset[str]:
    if not word.isalpha():
        return frozenset()
    # `lemma` drops stop words, and "went" is one.
    found = {lemma(word, language, is_noun) for is_noun in {False, language == "de"}}
    found.add(_listed(word, language).lower())
    # The German list has "arbeit" as the first half of "arbeit ab".
    return frozenset(one for one in found if one[1:] and word not in one[2:] and " " not in one)


def links(text: str, language: str) -> set[str]:
    """The links for a text in lower case. A word needs none to itself."""
    return set().union(*(_links(written, language) for written in set(text.split())))


@lru_cache(maxsize=400_000)
def _links(written: str, language: str) -> tuple[str, ...]:
    return tuple(
        f"{kind}{key} {word}"
        for word in WORDS.analyze(written)
        for kind, keys in (
            (SPELLING, spellings(word, [language])),
            (f"{language}:", lemmas(word, language)),
        )
        for key in keys
        if key != word
    )


def _listed(word: str, language: str) -> str:
    forms = lexicon(language)
    return forms.get(word) or (language == "de" and forms.get(word.title())) or ""
