"""Which words find each other.

The index holds words as written, in lower case. Beside them it holds links such as `=muller müller`
and `de:laufen lief`, so a query can look up the spellings and inflections that the archive uses.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, repeat

from textspur.language.lexicon import lexicon
from textspur.language.words import lemma
from textspur.search.words import LONGEST_WORD, SPELT_OUT_UMLAUT, folded

SPELLING = "="
UMLAUTS_SPELT_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})


def spellings(word: str, languages: Iterable[str]) -> set[str]:
    """Two spellings of one word have one of these in common."""
    found = {word} if word.isascii() else {folded(word), folded(word.translate(UMLAUTS_SPELT_OUT))}
    # Mueller is Muller, but a poet is no pot.
    if SPELT_OUT_UMLAUT.search(word) and not any(_listed(word, one) for one in languages):
        found.add(folded(SPELT_OUT_UMLAUT.sub(r"\1", word)))
    return found


def lemmas(word: str, language: str) -> frozenset[str]:
    if not word.isalpha():
        return frozenset()
    # `lemma` drops stop words, and "went" is one.
    found = {lemma(word, language, is_noun) for is_noun in {False, language == "de"}}
    found.add(_listed(word, language).lower())
    # The German list has "arbeit" as the first half of "arbeit ab".
    return frozenset(one for one in found if one[1:] and word not in one[2:] and " " not in one)


def links(words: Iterable[str], language: str) -> Iterator[str]:
    """A word needs none to itself."""
    usual = [word for word in set(words) if len(word) <= LONGEST_WORD]
    return chain.from_iterable(map(_links, usual, repeat(language)))


@lru_cache(maxsize=100_000)
def _links(word: str, language: str) -> tuple[str, ...]:
    kinds = (SPELLING, spellings(word, [language])), (f"{language}:", lemmas(word, language))
    return tuple(f"{kind}{key} {word}" for kind, keys in kinds for key in keys if key != word)


def _listed(word: str, language: str) -> str:
    forms = lexicon(language)
    return forms.get(word) or (language == "de" and forms.get(word.title())) or ""
