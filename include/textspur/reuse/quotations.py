"""Text between quotation marks, as German, English, French, Czech and Polish set them."""

import re
from collections.abc import Iterator, Sequence

from textspur.document import Paragraph, Role

_CLOSERS = {
    "„": '“”"',
    "“": '”"“',
    "”": "”",
    '"': '"”“',
    "»": "«»",
    "«": "»",
}
MARK = re.compile(f"[{''.join(_CLOSERS)}]")
_BEFORE_OPENING = "([{:/–—-"
_QUOTATION_START = re.compile(r"[\[…‚‘›‹'¿¡§]|\(?\.\.\.|\(…|\(\w\)")


def quotations(text: str, paragraphs: Sequence[Paragraph]) -> Iterator[tuple[int, int]]:
    """Spans with their marks. One that is never closed ends with its paragraph."""
    # The mark that the last paragraph of running text left open. A page break can split a
    # quotation, and footnotes may then stand between its halves.
    left_open, previous_end = "", 0
    for paragraph in paragraphs:
        is_running = paragraph.role not in (Role.FOOTNOTE, Role.CAPTION)
        opener, start = "", paragraph.start
        carried = left_open if is_running else ""
        for match in MARK.finditer(text, paragraph.start, paragraph.end):
            mark, at = match[0], match.start()
            if opener:
                if _is_before_word(text, at):
                    if mark == opener == '"':
                        # Straight marks cannot nest, so the earlier one was a stray.
                        start = at
                elif mark in _CLOSERS[opener]:
                    yield start, at + 1
                    opener = ""
            elif carried and mark in _CLOSERS[carried] and not _opens(text, at):
                yield previous_end, at + 1
            elif _opens(text, at):
                opener, start = mark, at
            carried = ""
        if opener:
            yield start, paragraph.end
        if is_running:
            left_open = opener
        previous_end = paragraph.end


def _opens(text: str, at: int) -> bool:
    before, after = text[at - 1 : at], text[at + 1 : at + 2]
    if before.strip() and before not in _BEFORE_OPENING:
        return False
    # French sets a space inside the marks.
    return text[at] in "„«" or after.isalnum() or _QUOTATION_START.match(text, at + 1) is not None


def _is_before_word(text: str, at: int) -> bool:
    return text[at - 1].isspace() and text[at + 1 : at + 2].isalpha()
