"""What a word is, and which words find each other.

The index holds words as written, in lower case. Beside them it holds links such as `=muller müller`
and `de:laufen lief`, so a query can look up the spellings and inflections that the archive uses.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, repeat

from textspur.language.lexicon import lexicon
from textspur.language.words import lemma

LONGEST_WORD = 80
SPELLING = "="
# Chinese and Japanese have no spaces: each character is a word, and a run of them a phrase.
UNSPACED = "\u3040-\u30ff\u3400-\u9fff"

_UNSPACED = re.compile(f"[{UNSPACED}]")
# Most characters are among these, and `re` passes them fast.
_UNUSUAL = re.compile(r"[^a-z0-9 \nß-öø-ž+#]+")
_PLUS_OR_SHARP = re.compile(r"[+#]((?<=(?<![^ \n+#])[cfg]\+)\+|(?<=(?<![^ \n+#])[cf]#))?")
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


def spaced(text: str) -> str:
    """The words of a text in lower case, with only white space between them.

    A word is a run of letters, digits and accents, or a name such as c++ and c#. Tantivy's own
    tokenizer for regular expressions takes four times as long, and far longer on short texts.
    """
    text = _UNUSUAL.sub(lambda run: "".join(map(_in_place_of, run[0])), text)
    return _PLUS_OR_SHARP.sub(lambda sign: " " if sign[1] is None else f"{sign[0]} ", text)


@lru_cache(maxsize=10_000)
def _in_place_of(character: str) -> str:
    if _UNSPACED.match(character):
        return f" {character} "
    return character if unicodedata.category(character)[0] in "LNM" else " "


def words_of(text: str) -> list[str]:
    return spaced(lowered(plain(text))).split()


def folded(word: str) -> str:
    if word.isascii():
        return word
    return _ACCENT.sub("", unicodedata.normalize("NFD", word)).translate(_WITHOUT_STROKES)


def spellings(word: str, languages: Iterable[str]) -> set[str]:
    """Two spellings of one word have one of these in common."""
    found = {word} if word.isascii() else {folded(word), folded(word.translate(_UMLAUTS_SPELT_OUT))}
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
