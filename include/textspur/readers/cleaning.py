"""Text that is safe to store and to compare."""

import re
import unicodedata
from collections.abc import Iterable

# The bold, italic, sans-serif and typewriter letters of formulas. Script, Fraktur and double-struck
# letters stay, since they name other things than the plain ones.
_STYLED = "\u210e\U0001d400-\U0001d49b\U0001d5a0-\U0001d7d7\U0001d7e2-\U0001d7ff"
_DIRT = re.compile(
    "\r\n|[\ud800-\udbff][\udc00-\udfff]"
    "|[\x00-\x08\x0b-\x1f\x7f-\x9f\xad\u2028\u2029\ud800-\udfff\ufb00-\ufb06\ufffe\uffff"
    f"{_STYLED}]"
)
_STYLED_LETTER = re.compile(f"[{_STYLED}]")
_REPLACEMENTS = {
    **dict.fromkeys(["\r\n", *"\r\v\f\x85\u2028\u2029"], "\n"),
    **{chr(code): unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)},
}


def clean(text: str) -> str:
    """NFC, with ligatures as letters, and no soft hyphen, lone surrogate or control character.

    Tabs stay, every kind of line break becomes a line feed, and styled letters become plain ones.
    """
    if is_clean(text):
        return text
    return unicodedata.normalize("NFC", _DIRT.sub(_replacement, text))


def is_clean(text: str) -> bool:
    """A quick look. It also says no to some clean texts, such as those with a tab or a "²"."""
    return text.isprintable() and unicodedata.is_normalized("NFKC", text)


def clean_value(value: object) -> str | None:
    """A metadata string, clean and trimmed. None where nothing is left."""
    if value is None:
        return None
    return clean(str(value).replace("\ufeff", "")).strip() or None


def distinct_values(values: Iterable[object]) -> list[str]:
    """Clean, each once and in order, without the empty ones."""
    return list(dict.fromkeys(filter(None, map(clean_value, dict.fromkeys(values)))))


def _replacement(match: re.Match[str]) -> str:
    found = match[0]
    if found in _REPLACEMENTS:
        return _REPLACEMENTS[found]
    if len(found) == 2:
        found = found.encode("utf-16", "surrogatepass").decode("utf-16")
    elif not _STYLED_LETTER.match(found):
        return ""
    return unicodedata.normalize("NFKC", found) if _STYLED_LETTER.match(found) else found
