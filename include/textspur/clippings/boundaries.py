"""Decide whether a page begins an article, by weighing what it and the page before show."""

import re
from typing import NamedTuple

from rapidfuzz import fuzz, utils

from textspur.clippings.lines import PageText, page_text
from textspur.clippings.model import Clipping, Headline
from textspur.scan import Scan

# From this scale on, a headline is a title wherever it stands.
_TITLE_SCALE = 1.7
# A note with no headline is hardly longer: about 30 lines of a column.
SHORT_NOTE_CHARACTERS = 1100
_CONTINUED = re.compile(
    r"\W*(forts(etzung|\.)|schlu(ss|ß) (von|des)|continued|suite de|segue da)\b", re.IGNORECASE
)
_FROM = re.compile(r"\b(von|from|de|da|des)\b|^\W*\w+\W*$", re.IGNORECASE)


class Leaf(NamedTuple):
    """A page, and its text if its likeliest headline is taken for the title."""

    clipping: Clipping
    title: Headline | None
    text: PageText
    # How far down the sheet the clipping reaches, from 0 to 1.
    depth: float

    @classmethod
    def of(cls, scan: Scan, clipping: Clipping) -> Leaf:
        could_be = (
            one for one in clipping.headlines if one.leads or one.spans or one.scale >= _TITLE_SCALE
        )
        title = next((one for one in could_be if one.text and not _CONTINUED.match(one.text)), None)
        text = page_text(scan, clipping, title)
        boxes = [*(line.box for line in text.lines), *clipping.pictures]
        return cls(clipping, title, text, max((box[3] / scan.height for box in boxes), default=0))

    @property
    def opening(self) -> str:
        return " ".join(line.text for line in self.text.body[:5])

    @property
    def is_short(self) -> bool:
        return sum(len(line.text) for line in self.text.lines) <= SHORT_NOTE_CHARACTERS


def begins_article(page: Leaf, before: Leaf, first: Leaf) -> bool:
    """`before` is the last page with text, and `first` the one that its article began on."""
    top = [line.text for line in page.text.lines[:3]] + [h.text for h in page.clipping.headlines]
    if any(_CONTINUED.match(text) and _FROM.search(text) and len(text) < 50 for text in top):
        return False
    # Nobody takes a new sheet while half of the last is empty.
    by_room = 0.75 if before.depth < 0.6 else -0.5 if before.depth > 0.8 else 0
    by_text = _by_sentence(page, before) + _by_type(page, before)
    return _by_headline(page, before, first) + by_text + by_room > 0


def _by_headline(page: Leaf, before: Leaf, first: Leaf) -> float:
    title = page.title
    if not title:
        if first is before and not first.title and first.is_short:
            return 2  # A short note has one page.
        return 1.5 if page.is_short else -1.5
    if (
        first.title
        and fuzz.ratio(title.text, first.title.text, processor=utils.default_process) > 90
    ):
        # A continuation may repeat the headline, but only a second copy repeats the text too.
        return 6 if fuzz.ratio(page.opening, first.opening) > 80 else 0.5
    if not title.leads:
        return 3.5 if title.spans else 2.5
    if title.turn or title.spans or title.scale >= _TITLE_SCALE or not first.title:
        return 6
    # A subheading may fall at the top of a page, but is smaller than its article's title.
    if title.scale > 0.85 * first.title.scale:
        return 3
    return 1 if title.scale > 1.15 else 0.4


def _by_sentence(page: Leaf, before: Leaf) -> float:
    if not (page.text.body and before.text.body):
        return 0
    last, opening = before.text.body[-1], page.text.body[0]
    letters = [letter for letter in opening.text if letter.isalnum()]
    if letters[0].islower():
        under_title = page.title is not None and page.title.box[1] < opening.box[1]
        return -2.5 if last.ends_sentence or under_title else -5
    if any(_CONTINUED.match(line.text) for line in before.text.lines[-2:]):
        return -4
    if page.title and page.title.leads:
        return 0 if last.ends_sentence else 1  # No heading stands within a sentence.
    if not (last.ends_sentence or last.short):
        return -0.5 if opening.indented else -3
    # Where paragraphs are indented, a first line that is not belongs to one under way.
    indents = sum(line.indented for line in before.text.body) >= 2
    return -1.5 if indents and not opening.indented and not last.short else 0


def _by_type(page: Leaf, before: Leaf) -> float:
    """The pages of an article are set in one size, and mostly in columns of one width."""
    one, other = page.clipping, before.clipping
    if not (one.column and other.column):
        return 0
    size, column = abs(one.letter / other.letter - 1), abs(one.column / other.column - 1)
    if size > 0.09:
        return 2
    if column > 0.05:
        return 0.75
    return -1.25 if size < 0.045 and column < 0.02 else 0
