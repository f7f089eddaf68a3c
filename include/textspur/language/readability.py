"""The readability index that suits each language."""

import re
from typing import NamedTuple

LONG_WORD_LETTERS = 7


class Flesch(NamedTuple):
    name: str
    base: float
    per_sentence_length: float
    per_syllable: float
    syllable: re.Pattern[str]


_FLESCH = {
    "en": Flesch(
        "flesch", 206.835, 1.015, 84.6,
        # A final e is silent, as is the e of most -es and -ed; that of "table" is not.
        re.compile(r"(?!(?<![^aeiouy]l)e$|(?<![cghsxz])(?<![^aeiouy]l)es$|(?<![dt])ed$)[aeiouy]+"),
    ),
    "de": Flesch("amstad", 180, 1, 58.5, re.compile("a[aiu]|äu|e[eiu]|ie|oo|(?<!q)u|[aeioyäöü]")),
    "fr": Flesch("kandel_moles", 207, 1.015, 73.6, re.compile("(?!es?$)[aeiouyàâéèêëîïôûùœ]+")),
    "es": Flesch("szigriszt", 206.835, 1, 62.3, re.compile("[iuü]*[aeoáéó][iuy]?|[íú]|[iuü]+")),
}  # fmt: skip
# No index fits an unknown language, or a script that sets no spaces between its words.
_NO_INDEX = frozenset({"und", "bo", "ja", "km", "lo", "my", "th", "zh"})


def index_name(language: str) -> str | None:
    if language in _FLESCH:
        return _FLESCH[language].name
    return None if language in _NO_INDEX else "lix"


def syllables(word: str, language: str) -> int:
    """Estimated from a lower-case word's vowels; 0 for a language whose index needs none."""
    flesch = _FLESCH.get(language)
    return (len(flesch.syllable.findall(word)) or 1) if flesch else 0


def readability(
    language: str, sentences: int, words: int, syllable_count: int, long_words: int
) -> float | None:
    if not (words and sentences) or language in _NO_INDEX:
        return None
    if flesch := _FLESCH.get(language):
        return (
            flesch.base
            - flesch.per_sentence_length * words / sentences
            - flesch.per_syllable * syllable_count / words
        )
    return words / sentences + 100 * long_words / words
