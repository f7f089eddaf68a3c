"""From a word as written to its tokens, and from a token to its lemma."""

import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache
from typing import NamedTuple

import regex
import stopwordsiso
from simplemma.strategies import DefaultStrategy

from textspur.language.lexicon import TRIES, has_lexicon
from textspur.language.readability import LONG_WORD_LETTERS, syllables

STYLE_MARKS = frozenset(",.;:")

_TOKEN = regex.compile(
    r"""
      (?:https?://|www\.|[\w.+-]{1,64}+@)\S*[\w/]   # an address is one symbol
    | \d+(?:[.,:]\d+)+                              # so is 3.14, which holds no mark of style
    | [\p{L}\p{N}][\p{L}\p{M}\p{N}]*(?:[-'’][\p{L}\p{N}][\p{L}\p{M}\p{N}]*)*
    | \.{2,}
    | \S
    """,
    regex.VERBOSE,
)
_WORD = regex.compile(r"\p{L}[\p{L}\p{M}'’-]*")
# French and Italian articles cling to their noun, and the English possessive to its owner.
_CLITIC = regex.compile(r"^(?:[cdjlmnst]|qu|jusqu|lorsqu|puisqu|(?:de|a|da|ne|su)ll|un)'|'s$")
# The stopwords-iso lists hold these, but in a thesis they carry the subject.
_CONTENT_WORDS = {
    "en": """
        amount area areas bill bottom caption case cases cause causes changes click computer copy
        course date detail effect empty face faces fact facts fire front goods group grouped
        grouping groups help home homepage html importance index information interest interests
        invention keys length line member members microsoft mill name novel null number numbers
        order ordering orders page pages part parts place places point points problem problems
        research results ring room rooms section shell side sides site state states system test
        text thought thoughts value webpage website width words work works world year years
    """,
    "de": """
        beispiel dasein ende ernst gott jahr jahre jahren mann mensch menschen mittel ordnung
        recht rechte rechten sache schluss startseite suche tage tagen teil wissen zeit
    """,
}
_STEMMERS = {
    "ar": "arabic", "da": "danish", "de": "german", "en": "english", "es": "spanish",
    "fi": "finnish", "fr": "french", "hu": "hungarian", "it": "italian", "nl": "dutch",
    "no": "norwegian", "pt": "portuguese", "ro": "romanian", "ru": "russian", "sv": "swedish",
}  # fmt: skip
_LONGEST_WORD = 80
_LEMMAS = DefaultStrategy(dictionary_factory=TRIES)


class Written(NamedTuple):
    """What stands between two spaces: the tokens that it leaves, and its counts as written."""

    tokens: tuple[str, ...]
    words: int
    letters: int
    syllables: int
    long_words: int
    punctuation: int


@lru_cache(maxsize=200_000)
def analyse(written: str, language: str, min_word_length: int) -> Written:
    tokens = []
    words = letters = syllable_count = long_words = punctuation = 0
    for token in [written] if written.isalpha() else _TOKEN.findall(written):
        if len(token) <= _LONGEST_WORD and (token.isalpha() or _WORD.fullmatch(token)):
            lower = token.lower()
            words += 1
            letters += len(token)
            syllable_count += syllables(lower, language)
            long_words += len(token) >= LONG_WORD_LETTERS
            # Only its capital tells the German noun "Arbeit" from a form of "abarbeiten".
            is_noun = language == "de" and token[0].isupper()
            if len(kept := lemma(lower, language, is_noun)) >= min_word_length:
                tokens.append(kept)
        elif unicodedata.category(token[0])[0] == "P":
            punctuation += 1
            if token in STYLE_MARKS:
                tokens.append(token)
    return Written(tuple(tokens), words, letters, syllable_count, long_words, punctuation)


@lru_cache(maxsize=100_000)
def lemma(word: str, language: str, is_noun: bool = False) -> str:
    """A lower-case word's lemma, else its stem, else itself; "" for a stop word."""
    dropped = stop_words(language)
    if not word.isalpha():
        word = unicodedata.normalize("NFC", word.replace("’", "'"))
        word = word if word in dropped else _CLITIC.sub("", word)
    if not word or word in dropped:
        return ""
    found = has_lexicon(language) and _LEMMAS.get_lemma(word.title() if is_noun else word, language)
    return found.lower() if found else _stem(word, language)


@cache
def stop_words(language: str) -> set[str]:
    return stopwordsiso.stopwords(language) - set(_CONTENT_WORDS.get(language, "").split())


def _stem(word: str, language: str) -> str:
    if language not in _STEMMERS:
        return word
    # The stemmers also fold ä to a and ß to ss. Only their cut is taken, so the letters survive.
    stem = _stemmer(language)(word)
    return word[: len(stem) - word.count("ß", 0, len(stem) - 1)] or word


@cache
def _stemmer(language: str) -> Callable[[str], str]:
    from nltk.stem.snowball import SnowballStemmer

    return SnowballStemmer(_STEMMERS[language]).stem
