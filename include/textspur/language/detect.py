"""Which language a text is in."""

import re
from collections import Counter

import pycld2

UNKNOWN = "und"
# CLD2 rejects control characters and non-characters as invalid UTF-8.
_REJECTED = re.compile("[^\n -~\xa0-\ud7ff\ue000-\ufdcf\ufdf0-\ufffd]")
_GUESS_FROM_PARTS = 100
_SAMPLE_LENGTH = 400
_PROSE_STOP_WORDS = 4
_WITHDRAWN_CODES = {"iw": "he", "jw": "jv"}


def detect(text: str, *, guess: bool = False) -> str:
    """Return an ISO 639 code, or UNKNOWN where it is unclear and no `guess` is asked for."""
    try:
        reliable, _, found = pycld2.detect(text, isPlainText=True, bestEffort=guess)
    except pycld2.error, ValueError:
        cleaned = _REJECTED.sub(" ", text)
        reliable, _, found = pycld2.detect(cleaned, isPlainText=True, bestEffort=guess)
    code = found[0][1].partition("-")[0]
    if code in ("un", "xx", "xxx") or not (reliable or guess):
        return UNKNOWN
    return _WITHDRAWN_CODES.get(code, code)


def guess_from_samples(text: str, samples: int) -> str:
    """The likeliest language of a text, at a cost that does not grow with its length."""
    if len(text) > samples * _SAMPLE_LENGTH:
        starts = range(0, len(text), len(text) // samples)
        text = " ".join(text[start : start + _SAMPLE_LENGTH] for start in starts)
    return detect(text, guess=True)


def detect_parts(parts: list[str]) -> list[str]:
    """The language of each part of one text. A part that is unclear takes the prevailing one."""
    found = [detect(part) for part in parts]
    sizes: Counter[str] = Counter()
    for language, part in zip(found, parts, strict=True):
        sizes[language] += len(part)
    del sizes[UNKNOWN]
    prevailing = max(sorted(sizes), key=sizes.__getitem__, default=None)
    prevailing = prevailing or detect(" ".join(parts[:_GUESS_FROM_PARTS]), guess=True)
    return [
        language if language == prevailing or _is_prose_in(language, part) else prevailing
        for language, part in zip(found, parts, strict=True)
    ]


def _is_prose_in(language: str, text: str) -> bool:
    """CLD2 takes program code and tables of numbers for Danish, and is sure of it."""
    import stopwordsiso

    stop_words = stopwordsiso.stopwords(language)
    if not any(map(str.isascii, stop_words)):  # no list, or a script that code is not written in
        return language != UNKNOWN
    found = {word for word in stop_words.intersection(text.lower().split()) if len(word) > 1}
    return len(found) >= min(_PROSE_STOP_WORDS, len(text) // 50)


def language_name(code: str) -> str:
    for name, known in pycld2.LANGUAGES:
        if _WITHDRAWN_CODES.get(known, known) == code:
            return name.replace("_", " ").title()
    return "Unknown"
