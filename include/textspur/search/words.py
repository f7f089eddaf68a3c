"""What a word is."""

import re
import unicodedata
from functools import lru_cache

LONGEST_WORD = 80
# Chinese and Japanese have no spaces: each character is a word, and a run of them a phrase.
UNSPACED = "\u3040-\u30ff\u3400-\u9fff"

UNSPACED_LETTER = re.compile(f"[{UNSPACED}]")
_SIGNS = bytes(code for code in range(128) if not chr(code).isalnum() and chr(code) not in "+#")
_SIGNS_TO_SPACES = bytes.maketrans(_SIGNS, b" " * len(_SIGNS))
# What is left after that, but for the usual accented letters.
_UNUSUAL = re.compile("[^\0-\x7fß-öø-ž]+")
_PLUS_OR_SHARP = re.compile(r"[+#]((?<=(?<![^ +#])[cfg]\+)\+|(?<=(?<![^ +#])[cf]#))?")
_INVISIBLE = re.compile("[\0\xad\u200b-\u200d\u2060\ufeff\ud800-\udfff]")
_ACCENT = re.compile("[\u0300-\u036f]")
_WITHOUT_STROKES = str.maketrans(
    {"ß": "ss", "æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ı": "i"}
)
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
    text = text.encode().translate(_SIGNS_TO_SPACES).decode()
    text = _UNUSUAL.sub(lambda run: "".join(map(_in_place_of, run[0])), text)
    return _PLUS_OR_SHARP.sub(lambda sign: " " if sign[1] is None else f"{sign[0]} ", text)


@lru_cache(maxsize=10_000)
def _in_place_of(character: str) -> str:
    if UNSPACED_LETTER.match(character):
        return f" {character} "
    return character if unicodedata.category(character)[0] in "LNM" else " "


def words_of(text: str) -> list[str]:
    return spaced(lowered(plain(text))).split()


def folded(word: str) -> str:
    if word.isascii():
        return word
    return _ACCENT.sub("", unicodedata.normalize("NFD", word)).translate(_WITHOUT_STROKES)
