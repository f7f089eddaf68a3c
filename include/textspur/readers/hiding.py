"""Which hidden text deserves a flag. All of it leaves the text, and is kept among the asides."""

import re

HIDDEN_TEXT = "hidden_text"
# Hidden quotation marks make a copied passage pass for a quotation.
_QUOTES = "\"'„“”‚‘’«»‹›"
_TELLING = re.compile(rf"[^\W_]|[{_QUOTES}]")
_PAGE_NUMBER = re.compile(r"(?<![^\n])\d{1,4}(?![^\r])")
_ADDRESS_START = re.compile(r"(?:://|www\.)\S*\Z")
_ADDRESS_END = re.compile(rf"[^\s{_QUOTES}]+(?![^\r])")
_LONGEST_ADDRESS = 300
_MOST_CHARACTERS, _MOST_BETWEEN_LETTERS = 300, 3


def says_something(hidden: str) -> bool:
    return bool(_TELLING.search(hidden))


def is_typesetting(page: str, spans: list[tuple[int, int]]) -> bool:
    """Whether a page hides only a few spacers, page numbers and ends of overlong addresses.

    `page` has CR LF between lines.
    """
    if sum(end - start for start, end in spans) > _MOST_CHARACTERS:
        return False
    # Raised or spaced out, a sign within each word would pass for any of these.
    between_letters = sum(
        page[:start].rstrip()[-1:].isalpha() and page[end:].lstrip()[:1].isalpha()
        for start, end in spans
        if not _follows_address(page, start)
    )
    return between_letters <= _MOST_BETWEEN_LETTERS and all(
        _is_usual(page, start, end) for start, end in spans
    )


def _is_usual(page: str, start: int, end: int) -> bool:
    if not says_something(page[start:end]):
        # Signs in place of spaces would run words together.
        return not (page[start - 1 : start] + page[end : end + 1]).strip()
    found = (_ADDRESS_END if _follows_address(page, start) else _PAGE_NUMBER).match(page, start)
    return found is not None and found.end() == end


def _follows_address(page: str, at: int) -> bool:
    return bool(_ADDRESS_START.search(page, max(at - _LONGEST_ADDRESS, 0), at))
