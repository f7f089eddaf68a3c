"""Title pages, and the title that they print."""

import re
from collections.abc import Iterator
from itertools import chain, groupby, takewhile
from operator import attrgetter
from typing import NamedTuple

from textspur.document import Role
from textspur.readers.pdf.layout.blocks import Block, joined
from textspur.readers.pdf.layout.style import Style
from textspur.readers.pdf.page import Line
from textspur.readers.role_wording import BY, COVER_LABEL, OATH, cover_signs, part_named, plain

_FRONT_PAGES = 5
_MOST_CHARACTERS = 1300
_LONGEST_BLOCK = 300
_ALL_SIGNS = 3


class _Candidate(NamedTuple):
    """A possible title. The greatest wins."""

    several_words: bool
    size: int
    bold: bool
    length: int
    text: str


def mark_title_pages(columns: list[list[Block]], style: Style) -> str | None:
    """Mark the title pages among the first pages, and return the title."""
    early = takewhile(lambda block: block.page < _FRONT_PAGES, chain.from_iterable(columns))
    front = [list(blocks) for _, blocks in groupby(early, attrgetter("page"))]
    candidates: list[_Candidate] = []
    for number, blocks in enumerate(front):
        if len(front) > 1 and _is_title_page(blocks, style, is_first=number == 0):
            candidates += _candidates(blocks)
            for block in blocks:
                if len(joined(block.lines)) <= _LONGEST_BLOCK:
                    block.role = Role.TITLE_PAGE
    if front and not candidates:
        # A paper has its title above the text, and no page for it.
        candidates = [c for c in _candidates(front[0][:6]) if c.size >= 1.25 * style.size]
    if not candidates:
        return None
    title = re.sub(r"-\n(?=[a-zß-ž])", "", max(candidates).text)
    return title.replace("-\n", "-").replace("\n", " ")


def _is_title_page(blocks: list[Block], style: Style, is_first: bool) -> bool:
    """Little text, hardly a sentence, and the words or the large type of a title page."""
    if sum([len(line.text) for block in blocks for line in block.lines]) > _MOST_CHARACTERS:
        return False
    texts = [joined(block.lines) for block in blocks]
    words = plain(" ".join(texts))
    prose = sum(len(text) for text in texts if len(text) > 60 and text[-1] == ".")
    if OATH.search(words) or any(map(part_named, texts[:2])):
        return False
    signs = cover_signs(words)
    if not is_first:
        return signs == _ALL_SIGNS and prose < 0.2 * len(words)
    if prose > (0.6 if signs == _ALL_SIGNS else 0.3) * len(words):
        return False
    large = any(block.lines[0].size > 1.3 * style.size for block in blocks)
    return signs >= 2 or (large and not prose and (signs > 0 or len(words) < _LONGEST_BLOCK))


def _candidates(blocks: list[Block]) -> Iterator[_Candidate]:
    """The passages in one type that name neither institution, kind of work, author nor date."""
    passages: list[list[Line]] = []
    for line in (line for block in blocks for line in block.lines if line.upright):
        last = passages[-1][-1] if passages else None
        same_type = last and (round(last.size), last.bold) == (round(line.size), line.bold)
        if last and same_type and abs(line.top - last.bottom) <= 1.6 * line.size:
            passages[-1].append(line)
        else:
            passages.append([line])
    before = ""
    for passage in passages:
        text = "\n".join(line.text for line in passage)
        words = plain(text)
        is_wordy = (
            sum(map(str.isalpha, text)) > 0.66 * len(text) and 5 < len(text) <= _LONGEST_BLOCK
        )
        if is_wordy and not (COVER_LABEL.fullmatch(words) or part_named(text) or BY.search(before)):
            first = passage[0]
            yield _Candidate(" " in words, round(first.size), first.bold, len(text), text)
        before = words
