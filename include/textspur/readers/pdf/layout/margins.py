"""Take running heads and page numbers off the pages.

A line goes only if it stands apart at the top or bottom, at a height where the document's other
pages prove that heads stand, and not body text: by repeating their words or counting the pages.
"""

import re
from collections import Counter
from collections.abc import Iterator
from operator import attrgetter

from msgspec import Struct

from textspur.readers.pdf.layout.style import Style
from textspur.readers.pdf.page import Line, Page

_MOST_LINES = 8
_SAME_HEIGHT = 4
_PAGE_WORD = r"(?:seite|page|strana|stránka|str\.|strona|página|pág\.|side|pagina|[sp]\.)"
_OF_TOTAL = r"(?: ?(?:/|von|of|ze?|sur|de|af) ?\d{1,4})?"
_ROMAN = r"(?=[ivxl])(?:xl|l?x{0,3})(?:ix|iv|v?i{0,3})"
_ONLY_NUMBER = re.compile(
    rf"[-–—\[(| ]*(?:{_PAGE_WORD} ?)?(?:(\d{{1,4}})|{_ROMAN}){_OF_TOTAL}[-–—\])| ]*", re.IGNORECASE
)
_NAMED_NUMBER = re.compile(rf"(?:\b{_PAGE_WORD}|[|•·–—]) ?(\d{{1,4}}){_OF_TOTAL}$", re.IGNORECASE)


class _Band(Struct, gc=False):
    """The outermost lines of a page, up to the first gap."""

    page: int
    # From the page's edge to the middle of the outermost line.
    depth: float
    # Empty where the outermost line belongs to the text.
    lines: list[Line]
    alone: bool = False
    # Several rows, or one with no gap towards the text: only repetition proves these.
    doubtful: bool = False
    text: str = ""
    # The text without its page number.
    words: str = ""
    # The printed number less the page's index, which stays the same from page to page.
    shift: int | None = None
    number_apart: bool = False


def without_margins(pages: list[Page], style: Style) -> list[list[Line]]:
    """Each page's lines, in the order of the file."""
    kept = [page.lines for page in pages]
    downwards = [sorted(lines, key=attrgetter("top")) for lines in kept]
    shifts: Counter[int] = Counter()
    for at_top in (True, False):
        # A page number may stand apart from a head, so there can be two bands.
        open_pages = [index for index, lines in enumerate(downwards) if lines]
        for outermost in (True, False):
            bands = [_band(i, pages[i], downwards[i], at_top, style) for i in open_pages]
            open_pages = []
            for band in _running(bands, shifts, style, at_top, outermost):
                index, count = band.page, len(band.lines)
                downwards[index] = downwards[index][count:] if at_top else downwards[index][:-count]
                gone = set(map(id, band.lines))
                kept[index] = [line for line in kept[index] if id(line) not in gone]
                if downwards[index]:
                    open_pages.append(index)
    return kept


def _band(index: int, page: Page, downwards: list[Line], at_top: bool, style: Style) -> _Band:
    inwards = downwards[: _MOST_LINES + 1] if at_top else downwards[: -_MOST_LINES - 2 : -1]
    first = inwards[0]
    top, bottom = first.top, first.bottom
    depth = (top + bottom) / 2 if at_top else page.height - (top + bottom) / 2
    if depth > page.height * (0.3 if at_top else 0.4):
        return _Band(index, depth, [])
    # Loosely spaced text can have wider gaps between its lines than towards the head.
    gap = min(style.pitch - 0.45, 1.1) * style.size
    count = first_row = 0
    for line in inwards:
        if line.top - bottom > gap or top - line.bottom > gap:
            break
        count += 1
        if line.top < first.bottom and line.bottom > first.top:
            first_row = count
        elif first_row == 1 and _ONLY_NUMBER.fullmatch(first.text):
            return _read(_Band(index, depth, [first]))
        top, bottom = min(top, line.top), max(bottom, line.bottom)
        if bottom - top > 3.6 * style.size or count > _MOST_LINES:
            if first_row > 3 or first.size > 0.95 * style.size or not at_top:
                return _Band(index, depth, [])
            return _read(_Band(index, depth, inwards[:first_row], doubtful=True))
    return _read(_Band(index, depth, inwards[:count], count == len(downwards), count > first_row))


def _read(band: _Band) -> _Band:
    """Part the band's page number from its words."""
    words, number = [], None
    for line in sorted(band.lines, key=attrgetter("left")):
        text = line.text
        if len(text) < 24 and (found := _ONLY_NUMBER.fullmatch(text)):
            number, band.number_apart = found[1], True
            continue
        if not band.number_apart:
            start, end = text.partition(" ")[0], text.rpartition(" ")[2]
            if text[-1].isdecimal() and (found := _NAMED_NUMBER.search(text, len(text) - 24)):
                number, band.number_apart, text = found[1], True, text[: found.start()]
            elif end.isdecimal() or start.isdecimal():
                number = (end if end.isdecimal() else start)[:5]
                text = text.removesuffix(end) if end.isdecimal() else text.removeprefix(start)
                band.number_apart = line.right - line.left > 0.7 * line.size * len(line.text)
        words.append(text.strip())
    band.text = " ".join([line.text for line in band.lines])
    band.words = " ".join(words)
    band.shift = int(number) - band.page if number else None
    return band


def _running(
    bands: list[_Band], shifts: Counter[int], style: Style, at_top: bool, outermost: bool
) -> Iterator[_Band]:
    """`shifts` gathers the page numbering, which may move between a page's head and foot."""
    shifts.update([band.shift for band in bands if band.shift is not None])
    for level in _levels(bands):
        apart = [band for band in level if band.lines]
        if not apart:
            continue
        wordings = Counter([band.words for band in apart if not band.alone])
        texts = Counter([band.text for band in apart if not band.alone])
        proven: list[_Band] = []
        unproven: list[_Band] = []
        for band in apart:
            counts_pages = band.shift is not None and (shifts[band.shift] > 1 or band.shift == 1)
            likely = outermost and not band.doubtful and band.lines[0].size <= 1.15 * style.size
            if not band.words:
                is_head = (likely and (counts_pages or band.shift is None)) or (
                    counts_pages and len(apart) > 2
                )
            elif band.shift is None or band.number_apart:
                is_head = (likely and counts_pages and len(apart) > 1) or (
                    wordings[band.words] >= (2 if likely else 3)
                )
            else:
                # Neither the heading "Exercise 2" nor the footnote "7 See above." is a head.
                is_head = texts[band.text] >= (2 if likely else 3) or (
                    " " in band.words and band.words[-1] != "." and wordings[band.words] > 2
                )
            (proven if is_head else unproven).append(band)
        if len(proven) >= len(level) * (0.4 if len(apart) >= 0.9 * len(level) else 0.7):
            yield from proven
            if outermost and len(proven) > 1:
                worded = at_top or any(band.words for band in proven)
                yield from (band for band in unproven if _could_be_head(band, style, worded))
        elif outermost and at_top and len(apart) == len(bands) and _alternate(apart, style):
            yield from apart
        elif outermost:
            yield from (band for band in proven if not band.words and band.shift is not None)


def _levels(bands: list[_Band]) -> list[list[_Band]]:
    """Bands at the same distance from the edge."""
    levels: list[list[_Band]] = []
    for band in sorted(bands, key=attrgetter("depth")):
        if levels and band.depth - levels[-1][0].depth <= _SAME_HEIGHT:
            levels[-1].append(band)
        else:
            levels.append([band])
    return levels


def _alternate(bands: list[_Band], style: Style) -> bool:
    """Two pages with a head each, one to the left and one to the right, repeat nothing."""
    if len(bands) != 2 or not all(_could_be_head(band, style, worded=True) for band in bands):
        return False
    one, other = (band.lines[0] for band in bands)
    return not (one.bold or other.bold) and (one.right < other.left or other.right < one.left)


def _could_be_head(band: _Band, style: Style, worded: bool) -> bool:
    """For a head that stands only once, such as that of a short section."""
    return (
        (worded or not band.words)
        and not band.doubtful
        and band.lines[0].size <= 1.15 * style.size
        and not band.words.endswith((".", "-", ","))
    )
