"""From raw alignments to the passages that are shown, each counted or excluded with a reason."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from textspur.reuse.exclusions import Outline, Span
from textspur.reuse.joining import join, union, without_echoes
from textspur.reuse.passage import Excluded, Kind, Passage, text_order
from textspur.reuse.words import Words
from textspur.settings import Screening

# Lengths are in characters. The aligner bridges gaps up to about this one.
LONGEST_BRIDGE = 200
# With so much unquoted text beside it, a quotation may have been copied along.
COPIED_CONTEXT = 100
# A quotation up to this length is a phrase. It stays in reworded text that is this far unquoted.
PHRASE, REWORDED = 80, 0.7
# An unclosed quotation that opens further before a passage, and ends within it, is not about it.
STRAY = 40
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

    def open_lengths(self, passage: Passage) -> list[int]:
        """The lengths of a passage's parts that lie in no span."""
        parts = self.cut(passage.offset, passage.end)
        return [end - start for region, start, end in parts if not self.reasons[region]]

    def longest_bridge(self, passage: Passage) -> int:
        """Up to which length its open parts may be just the author's words between quotations."""
        is_mostly_excluded = 2 * sum(self.open_lengths(passage)) < passage.length
        return LONGEST_BRIDGE if is_mostly_excluded and passage.kind is not Kind.VERBATIM else 0


def review(
    raw: Sequence[Passage],
    own: Outline,
    source_marks: Sequence[int],
    settings: Screening,
    *,
    more_spans: Iterable[Span] = (),
    words: tuple[Words, Words] | None = None,
) -> list[Passage]:
    """Cut one pair's raw alignments at the suspicious text's excluded spans, and join the rest.

    `more_spans`, such as a template's, may overlap each other and the outline's. `words` only
    places the cuts in the source more exactly: without it they may fall inside a word.
    Neither it nor `source_marks` matters where no passage touches a span or another passage.
    """
    if not raw:
        return []
    passages = without_echoes(sorted((one for one in raw if not one.is_summarised), key=text_order))
    regions = _Regions([*_standing_spans(passages, own, source_marks), *more_spans])
    pieces: defaultdict[int, list[Passage]] = defaultdict(list)
    shown = []
    for passage in passages:
        bridge = regions.longest_bridge(passage)
        for region, start, end in regions.cut(passage.offset, passage.end):
            if end - start <= _PUNCTUATION:
                continue
            piece = _piece(passage, start, end, words)
            if not regions.reasons[region] and piece.length <= bridge:
                shown.append(replace(piece, excluded=Excluded.SHORT))
            else:
                pieces[region].append(piece)
    for region, inside in pieces.items():
        joined = join(inside)
        verbatim = [
            one
            for one in joined
            if one.kind is Kind.VERBATIM and one.length >= settings.shortest_match
        ]
        for piece in joined:
            is_short = settings.short_matches and piece.length < settings.shortest_match
            reason = regions.reasons[region] or (Excluded.SHORT if is_short else None)
            shown.append(replace(_without_loose_ends(piece, verbatim, words), excluded=reason))
    return _without_crumbs(sorted(shown, key=text_order))


def counted_length(passages: Iterable[Passage]) -> int:
    """The characters that count, overlaps once. The passages may have several sources."""
    total = reached = 0
    for passage in sorted(passages, key=text_order):
        if not passage.excluded and passage.end > reached:
            total += passage.end - max(passage.offset, reached)
            reached = passage.end
    return total


def _standing_spans(
    passages: Sequence[Passage], own: Outline, source_marks: Sequence[int]
) -> list[Span]:
    """Leave out the quotations that are just a part of a longer, unquoted passage.

    Marks that were copied along credit nobody. Nor does a quoted phrase interrupt reworded text.
    """
    regions = _Regions(own.spans)
    overruled = set()
    for passage in passages:
        bridge = regions.longest_bridge(passage)
        unquoted = sum(length for length in regions.open_lengths(passage) if length > bridge)
        if unquoted < COPIED_CONTEXT:
            continue
        marks_there = _count(source_marks, passage.source_offset, passage.source_end)
        # To quote the source takes two marks more than it has, unless its wording is not kept.
        marks_here = _count(own.marks, passage.offset, passage.end)
        is_copied = not passage.is_deep and marks_there > 0 and marks_here < marks_there + 2
        is_stray = not _count(own.marks, passage.offset - STRAY, passage.end)
        is_reworded = passage.kind is not Kind.VERBATIM and unquoted > REWORDED * passage.length
        for region, start, end in regions.cut(passage.offset, passage.end):
            is_inner_phrase = passage.offset < start and end < passage.end and end - start <= PHRASE
            if is_copied or is_stray or (is_reworded and is_inner_phrase):
                overruled.add(region)
    return [
        span
        for span in own.spans
        if span.reason is not Excluded.QUOTATION
        or bisect_right(regions.starts, span.start) - 1 not in overruled
    ]


def _without_loose_ends(
    passage: Passage, verbatim: Sequence[Passage], words: tuple[Words, Words] | None
) -> Passage:
    """Words of one subject can lead an altered passage on into a copy from another place."""
    if passage.kind is not Kind.ALTERED:
        return passage
    start, end = passage.offset, passage.end
    middle = (start + end) // 2
    at = bisect_left(verbatim, middle, key=lambda one: one.offset)
    for copy in verbatim[max(at - 1, 0) : at + 1]:
        if copy.offset <= start < copy.end < middle:
            start = copy.end
        elif middle < copy.offset < end <= copy.end:
            end = copy.offset
    return _piece(passage, start, end, words)


def _without_crumbs(ordered: list[Passage]) -> list[Passage]:
    """Show an excluded place once, together with the scraps that touch it, such as a citation."""
    shown = ordered[:1]
    for piece in ordered[1:]:
        last = shown[-1]
        reasons = {last.excluded, piece.excluded} - {Excluded.SHORT}
        is_alike = None not in reasons and len(reasons) <= 1
        if is_alike and piece.end <= last.end and reasons <= {last.excluded}:
            continue
        touches = abs(piece.offset - last.end) <= _PUNCTUATION
        if is_alike and touches and abs(piece.source_offset - last.source_end) <= LONGEST_BRIDGE:
            both = union(last, piece)
            kind = piece.kind if piece.kind is last.kind else both.kind
            reason = next(iter(reasons), Excluded.SHORT)
            shown[-1] = replace(both, kind=kind, excluded=reason)
        else:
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
