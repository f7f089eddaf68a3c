"""From raw alignments to the passages that are shown, each counted or excluded with a reason."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from textspur.reuse.exclusions import Exclusions, Outline, Span
from textspur.reuse.joining import join, union, without_echoes
from textspur.reuse.passage import Excluded, Kind, Passage, text_order
from textspur.reuse.words import Words

# In characters. What a cut leaves of a passage may be no more than the gap that the aligner
# bridged between two quotations, unless it is this long.
LONGEST_BRIDGE = 200
# With so much unquoted text beside it, a quotation may have been copied along.
COPIED_CONTEXT = 120
# A quotation up to this length is a phrase. It stays in reworded text that is this far unquoted.
PHRASE, REWORDED = 80, 0.7
_PUNCTUATION = 4


class _Regions:
    """A text divided at the edges of its excluded spans."""

    def __init__(self, spans: Iterable[Span]) -> None:
        changes: defaultdict[int, Counter[Excluded]] = defaultdict(Counter)
        for start, end, reason in spans:
            changes[start][reason] += 1
            changes[end][reason] -= 1
        self.starts = [0]
        self.reasons: list[Excluded | None] = [None]
        depth: Counter[Excluded] = Counter()
        for offset in sorted(changes):
            depth.update(changes[offset])
            first = next((reason for reason in Excluded if depth[reason]), None)
            if first is not self.reasons[-1]:
                self.starts.append(offset)
                self.reasons.append(first)

    def cut(self, start: int, end: int) -> Iterator[tuple[int, int, int]]:
        """The region, start and end of each part of a span."""
        for region in range(bisect_right(self.starts, start) - 1, bisect_left(self.starts, end)):
            stop = min([end, *self.starts[region + 1 : region + 2]])
            yield region, start, stop
            start = stop

    def length(self, start: int, end: int, reason: Excluded | None) -> int:
        parts = self.cut(start, end)
        return sum(stop - at for region, at, stop in parts if self.reasons[region] is reason)


def review(
    raw: Sequence[Passage],
    own: Outline,
    source: Outline,
    settings: Exclusions,
    *,
    more_spans: Iterable[Span] = (),
    words: tuple[Words, Words] | None = None,
) -> list[Passage]:
    """Cut one pair's raw alignments at the suspicious text's excluded spans, and join the rest.

    `more_spans`, such as a template's, may overlap each other and the outline's. `words` only
    places the cuts in the source more exactly: without it they may fall inside a word.
    """
    if not raw:
        return []
    passages = without_echoes(sorted((one for one in raw if not one.is_summarised), key=text_order))
    regions = _Regions([*_standing_spans(passages, own, source), *more_spans])
    pieces: defaultdict[int, list[Passage]] = defaultdict(list)
    shown = []
    for passage in passages:
        is_mostly_excluded = 2 * regions.length(passage.offset, passage.end, None) < passage.length
        may_be_bridge = is_mostly_excluded and passage.kind is Kind.ALTERED
        for region, start, end in regions.cut(passage.offset, passage.end):
            if end - start <= _PUNCTUATION:
                continue
            piece = _piece(passage, start, end, words)
            if may_be_bridge and not regions.reasons[region] and piece.length < LONGEST_BRIDGE:
                shown.append(replace(piece, excluded=Excluded.SHORT))
            else:
                pieces[region].append(piece)
    for region, inside in pieces.items():
        for piece in join(inside):
            is_short = settings.short_matches and piece.length < settings.shortest_match
            reason = regions.reasons[region] or (Excluded.SHORT if is_short else None)
            shown.append(replace(piece, excluded=reason))
    return _without_crumbs(sorted(shown, key=text_order))


def counted_length(passages: Iterable[Passage]) -> int:
    """The characters that count, overlaps once. The passages may have several sources."""
    total = reached = 0
    for passage in sorted(passages, key=text_order):
        if not passage.excluded and passage.end > reached:
            total += passage.end - max(passage.offset, reached)
            reached = passage.end
    return total


def _standing_spans(passages: Sequence[Passage], own: Outline, source: Outline) -> list[Span]:
    """Leave out the quotations that are just a part of a longer, unquoted passage.

    Marks that were copied along credit nobody. Nor does a quoted phrase interrupt reworded text.
    """
    regions = _Regions(own.spans)
    overruled = set()
    for passage in passages:
        unquoted = regions.length(passage.offset, passage.end, None)
        if unquoted < COPIED_CONTEXT:
            continue
        marks_there = _count(source.marks, passage.source_offset, passage.source_end)
        # To quote the source takes two marks more than it has.
        is_copied = 0 < marks_there > _count(own.marks, passage.offset, passage.end) - 2
        is_reworded = passage.kind is Kind.ALTERED and unquoted > REWORDED * passage.length
        for region, start, end in regions.cut(passage.offset, passage.end):
            is_inner_phrase = passage.offset < start and end < passage.end and end - start <= PHRASE
            if is_copied or (is_reworded and is_inner_phrase):
                overruled.add(region)
    return [
        span
        for span in own.spans
        if span.reason is not Excluded.QUOTATION
        or bisect_right(regions.starts, span.start) - 1 not in overruled
    ]


def _without_crumbs(ordered: list[Passage]) -> list[Passage]:
    """Add what is too short to count, such as a citation, to the excluded piece that it touches."""
    shown: list[Passage] = []
    for piece in ordered:
        last = shown[-1] if shown else None
        if (
            last
            and last.excluded
            and piece.excluded
            and abs(piece.offset - last.end) <= _PUNCTUATION
        ):
            reasons = {last.excluded, piece.excluded} - {Excluded.SHORT}
            if len(reasons) == 1 and abs(piece.source_offset - last.source_end) <= LONGEST_BRIDGE:
                kind = piece.kind if piece.kind is last.kind else Kind.ALTERED
                shown[-1] = replace(union(last, piece), kind=kind, excluded=reasons.pop())
                continue
        shown.append(piece)
    return shown


def _count(marks: Sequence[int], start: int, end: int) -> int:
    return bisect_right(marks, end + 1) - bisect_left(marks, start - 2)


def _piece(passage: Passage, start: int, end: int, words: tuple[Words, Words] | None) -> Passage:
    source_start, source_end = (
        passage.source_offset + (at - passage.offset) * passage.source_length // passage.length
        for at in (start, end)
    )
    if words and end - start < passage.length:
        own, source = words
        low, first, after, high = own.starts.searchsorted([passage.offset, start, end, passage.end])
        source_low, source_high = source.starts.searchsorted(
            [passage.source_offset, passage.source_end]
        )
        if first < after:
            scale = (source_high - source_low) / (high - low)
            source_start = int(source.starts[source_low + int((first - low) * scale)])
            if end < passage.end:
                source_end = int(source.ends[source_low + int((after - 1 - low) * scale)])
    return Passage(
        start, end - start, source_start, max(source_end - source_start, 1), passage.kind
    )
