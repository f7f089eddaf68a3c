"""A byte for each character that says its kind. Bytes are far quicker to search than text."""

import string

import numpy as np
from numpy.typing import NDArray

ACCENTS = {
    **dict.fromkeys("`ˋ", "\u0300"),
    **dict.fromkeys("´ˊ", "\u0301"),
    **dict.fromkeys("^ˆ", "\u0302"),
    **dict.fromkeys("~˜", "\u0303"),
    **dict.fromkeys("¯ˉ", "\u0304"),
    **dict(zip("˘˙¨˚˝ˇ¸˛", "\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328", strict=True)),
}
ACCENTS |= {mark: mark for mark in ACCENTS.values()}

_KINDS = np.full(0x10000, ord("."), np.uint8)
for _kind, _first, _last in [
    ("l", 0xC0, 0x17F),  # a Latin letter beyond ASCII
    ("x", 0x370, 0x1FFF),  # another script
    ("x", 0x3040, 0xD7FF),
    ("#", 0x180, 0x2AF),  # inside a word, may be a ligature with a wrong code
    ("!", 0x00, 0x1F),  # never right for a glyph
    ("!", 0x7F, 0x9F),
    ("!", 0xE000, 0xF8FF),
]:
    _KINDS[_first : _last + 1] = ord(_kind)
for _kind, _characters in [
    ("c", string.ascii_lowercase),
    ("v", "aeiouy"),
    ("A", string.ascii_uppercase),
    ("l", "șțȘȚơưəƒǎǐǒǔȷ"),
    ("#", string.digits + '!"#$%&*+;<>?@'),
    ("!", "\ufffd"),
    (" ", " \t\xa0"),
    ("r", "\r"),
    ("n", "\n"),
    ("^", "".join(ACCENTS)),
    ("'", "’'"),
]:
    _KINDS[list(map(ord, _characters))] = ord(_kind)
_KINDS[0xFFFF] = ord("*")  # beyond U+FFFF


def classify(codes: NDArray[np.uint32]) -> bytes:
    return _KINDS.take(codes, mode="clip").tobytes()
