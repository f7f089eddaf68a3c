"""The passages that a report prints, within a size that a browser and a board can take."""

from collections import defaultdict
from collections.abc import Iterator

from markupsafe import Markup
from msgspec import Struct

from textspur.document import Document
from textspur.report.excerpts import Excerpt, Pair, marked, next_word, pages_of, parts_of
from textspur.report.sources import SHOWN_WITH_SOURCE, Source, Sources
from textspur.reuse.passage import Excluded, Passage
from textspur.screening.assessment import Assessment
from textspur.screening.decisions import Decision

# Up to here, all is printed in full. The characters are those of about 150 pages.
MOST_CHARACTERS, MOST_PASSAGES = 400_000, 1_000
# A note that less was left out would save no paper.
_SHORTEST_GAP = 300
_MOST_PLACES, _PLACE_CHARACTERS = 200, 160


class Gap(Struct):
    """The middle of a passage that is too long to print."""

    characters: int
    pages: list[int]


class Shown(Struct):
    # Counts within its source, as on the page of the finding.
    number: int
    passage: Passage
    decision: Decision | None
    pages: list[int]
    rows: list[tuple[Excerpt, Excerpt] | Gap]


class Chapter(Struct):
    source: Source
    shown: list[Shown] = []
    left_out: list[Shown] = []


class Place(Struct):
    """Text that does not count, once, however many documents have it."""

    span: tuple[int, int]
    sources: set[int]
    pages: list[int] = []
    html: Markup = Markup()


class Exclusion(Struct):
    reason: Excluded
    count: int
    characters: int
    pages: list[int]
    places: list[Place]


def chapters(document: Document, sources: Sources) -> dict[Excluded | None, list[Chapter]]:
    """The passages that count, own reuse and dismissed passages, each by source."""
    ranked = [
        (rank > 0, bool(passage.excluded), -size, source.number, index)
        for source in sources.listed
        for rank, (size, index, passage) in enumerate(_longest_first(source))
    ]
    # Each source's longest passage is printed, however many the others have.
    chosen = {(number, index): -size for *_, size, number, index in sorted(ranked)[:MOST_PASSAGES]}
    room = _room(sorted(chosen.values()))
    found = defaultdict(list)
    for source in sources.listed:
        its = {reason: Chapter(source) for reason in SHOWN_WITH_SOURCE}
        for index, passage in enumerate(source.match.passages):
            if passage.excluded not in its:
                continue
            pages = pages_of(document, passage.offset, passage.end)
            shown = Shown(index + 1, passage, source.match.decisions[index], pages, [])
            if (source.number, index) in chosen:
                shown.rows += _rows(document, sources.pair(source), passage, room)
            chapter, is_shown = its[passage.excluded], shown.rows or source.match.is_identical
            (chapter.shown if is_shown else chapter.left_out).append(shown)
        for reason, chapter in its.items():
            if chapter.shown or chapter.left_out:
                found[reason].append(chapter)
    return {reason: found[reason] for reason in SHOWN_WITH_SOURCE}


def _size(passage: Passage) -> int:
    return max(passage.length, passage.source_length)


def _longest_first(source: Source) -> list[tuple[int, int, Passage]]:
    """An identical file needs no text beside it."""
    passages = [] if source.match.is_identical else source.match.passages
    shown = [(_size(p), at, p) for at, p in enumerate(passages) if p.excluded in SHOWN_WITH_SOURCE]
    return sorted(shown, key=lambda one: (-one[0], one[1]))


def _room(sizes: list[int]) -> int:
    """The most characters for one passage. The short ones leave what they do not need."""
    left = MOST_CHARACTERS
    for done, size in enumerate(sizes):
        if size * (len(sizes) - done) > left:
            return left // (len(sizes) - done)
        left -= size
    return MOST_CHARACTERS


def _rows(
    document: Document, pair: Pair, passage: Passage, room: int
) -> Iterator[tuple[Excerpt, Excerpt] | Gap]:
    if _size(passage) <= room + _SHORTEST_GAP:
        yield from (pair.part(passage, *part) for part in parts_of(passage.length))
        return
    half = max(room * passage.length // _size(passage) // 2, 1)
    rest, parts = passage.length - half, parts_of(half)
    head = [pair.part(passage, start, end) for start, end in parts]
    tail = [pair.part(passage, rest + start, rest + end) for start, end in parts]
    start, end = head[-1][0].span[1], tail[0][0].span[0]
    yield from head
    yield Gap(max(end - start, 0), pages_of(document, start, end))
    yield from tail


def exclusions(assessment: Assessment, sources: Sources) -> Iterator[Exclusion]:
    numbers = {one.match.source.submission_key: one.number for one in sources.listed}
    spans = defaultdict(list)
    for match in assessment.matches:
        number = numbers.get(match.source.submission_key, 0)
        for passage in match.passages:
            spans[passage.excluded].append((passage.offset, passage.end, number))
    document = assessment.document
    for reason in (one for one in Excluded if one in spans and one not in SHOWN_WITH_SOURCE):
        places = _merged(sorted(spans[reason]))
        for place in places:
            place.pages = pages_of(document, *place.span)
        for place in places[:_MOST_PLACES]:
            start, end = place.span
            stop = next_word(document.text, start + _PLACE_CHARACTERS, end)
            # With what follows, so that a name across the cut is still recognised.
            text = sources.veil(document.text[start : stop + _PLACE_CHARACTERS])[: stop - start]
            place.html = marked(text + "…" * (stop < end))
        characters = sum(place.span[1] - place.span[0] for place in places)
        pages = [page for place in places for page in place.pages]
        yield Exclusion(reason, len(places), characters, pages, places[:_MOST_PLACES])


def _merged(spans: list[tuple[int, int, int]]) -> list[Place]:
    places: list[Place] = []
    for start, end, number in spans:
        if not places or start >= places[-1].span[1]:
            places.append(Place((start, end), set()))
        last = places[-1]
        last.span = last.span[0], max(last.span[1], end)
        last.sources |= {number} - {0}
    return places
