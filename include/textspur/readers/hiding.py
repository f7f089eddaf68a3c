"""Which hidden text deserves a flag. All of it leaves the text, and is kept among the asides."""

import re

HIDDEN_TEXT = "hidden_text"
# Hidden quotation marks make a copied passage pass for a quotation.
_TELLING = re.compile(r"[^\W_]|[\"'„“”‚‘’«»‹›]")
_PAGE_NUMBER = re.compile(r"(?<![^\n])\d{1,4}(?![^\r])")
_ADDRESS_START = re.compile(r"(?:://|www\.)\S*\Z")
_ADDRESS_END = re.compile(r"\S+(?![^\r])")
_LONGEST_ADDRESS = 300


def says_something(hidden: str) -> bool:
    return bool(_TELLING.search(hidden))


def is_typesetting(page: str, start: int, end: int) -> bool:
    """A spacer, a page number or the end of an overlong address. `page` has CR LF between lines."""
    if not says_something(page[start:end]):
        # Signs in place of spaces would run words together.
        return not (page[start - 1 : start] + page[end : end + 1]).strip()
    if _ADDRESS_START.search(page, max(start - _LONGEST_ADDRESS, 0), start):
        found = _ADDRESS_END.match(page, start)
    else:
        found = _PAGE_NUMBER.match(page, start)
    return found is not None and found.end() == end
