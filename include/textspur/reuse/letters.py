"""A text as one byte for each letter, with all differences of mere spelling gone."""

import re
import unicodedata

import numpy as np

from textspur.readers.lookalikes import fold
from textspur.reuse.arrays import Hashes, Integers, Mask

# Bytes below FIRST_LETTER stand between words. Zero stands for nothing and is dropped.
SPACE, NEWLINE, STOP, PAUSE = 1, 2, 3, 4
FIRST_LETTER = ord("0")
# Spaces before and after the text, so that eight bytes can be read at either end of a word.
MARGIN = 8

_UNSEEN = 0xFFFFFFFF
_SPELLINGS = np.full(0x110000, _UNSEEN, "<u4")
_CAPITALS = np.zeros(0x110000, bool)
_SEPARATORS = (
    dict.fromkeys("\n\f\u2028\u2029", NEWLINE)
    | dict.fromkeys(".!?…。", STOP)
    | dict.fromkeys(",;:()[]–—•|", PAUSE)
)
_WITHOUT_DECOMPOSITION = str.maketrans(
    {"ł": "l", "ø": "o", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"}
)
_INVISIBLE = "\ufffe\u115f\u1160\u3164\uffa0"
_LINE_END_HYPHEN = re.compile(r"[-‐\xad](?<=\w.)[ \t]*+\r?\n[ \t]*+(?=\w)")


def _spell(character: str) -> bytes:
    if character in _SEPARATORS:
        return bytes([_SEPARATORS[character]])
    if character in _INVISIBLE or unicodedata.category(character) in ("Cf", "Mn", "Me"):
        return b""
    if not character.isalnum():
        return bytes([SPACE])
    # Folded as inside a Latin word wherever it stands, so that no context can change a word.
    latin = fold(f"word{character}word")[4]
    plain = unicodedata.normalize("NFKD", latin).casefold()
    codes = [ord(part) for part in plain.translate(_WITHOUT_DECOMPOSITION) if part.isalnum()]
    return bytes(code if code < 128 else 128 + code % 127 for code in codes[:4])


def _without_spelling_variants(letters: Hashes) -> Mask:
    """Keep all but the e of ae, oe and ue and the second s of ss: Müßig equals Muessig."""
    before, here = letters[:-1], letters[1:]
    vowel = (before == ord("a")) | (before == ord("o")) | (before == ord("u"))
    variant = vowel & (here == ord("e")) | (before == ord("s")) & (here == ord("s"))
    return np.concatenate(([True], ~variant))


def spell(text: str) -> tuple[Hashes, Integers, Mask]:
    """The text's bytes, the offset that each comes from, and which offsets hold capitals."""
    padded = " " * MARGIN + text + " " * MARGIN
    codes = np.frombuffer(padded.encode("utf-32-le", "surrogatepass"), "<u4").astype(np.intp)
    spellings = _SPELLINGS.take(codes)
    if spellings.max() == _UNSEEN:
        for code in set(codes[spellings == _UNSEEN].tolist()):
            _CAPITALS[code] = chr(code).isupper()
            _SPELLINGS[code] = int.from_bytes(_spell(chr(code)), "little")
        spellings = _SPELLINGS.take(codes)
    for hyphen in _LINE_END_HYPHEN.finditer(padded):
        if padded[hyphen.end()].islower():
            spellings[hyphen.start() : hyphen.end()] = 0
    # A character has room for four letters, as a ligature needs.
    slots = spellings.view(np.uint8)
    filled = (slots != 0).nonzero()[0]
    filled = filled[_without_spelling_variants(slots.take(filled))]
    return slots.take(filled), (filled >> 2) - MARGIN, _CAPITALS.take(codes[MARGIN:])
