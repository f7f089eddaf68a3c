"""Which language a text is in."""

import re

import pycld2

UNKNOWN = "und"
# CLD2 rejects control characters and non-characters as invalid UTF-8.
_REJECTED = re.compile("[^\n -~\xa0-\ud7ff\ue000-\ufdcf\ufdf0-\ufffd]")
_WITHDRAWN_CODES = {"iw": "he", "jw": "jv"}


def detect(text: str, *, guess: bool = False) -> str:
    """Return an ISO 639 code, or UNKNOWN where it is unclear and no `guess` is asked for."""
    try:
        reliable, _, found = pycld2.detect(text, isPlainText=True, bestEffort=guess)
    except (pycld2.error, ValueError):
        cleaned = _REJECTED.sub(" ", text)
        reliable, _, found = pycld2.detect(cleaned, isPlainText=True, bestEffort=guess)
    code = found[0][1].partition("-")[0]
    if code in ("un", "xx", "xxx") or not (reliable or guess):
        return UNKNOWN
    return _WITHDRAWN_CODES.get(code, code)
