"""Raw alignments as a reader of the suspicious text wants them: one passage for one place.

This has a direction and so is no part of the aligner. Bridging the jumps of a summary costs the
summary nothing; seen from the longer text it would count words that match nothing.
"""

from collections.abc import Iterable

from textspur.reuse.passage import Kind, Passage, text_order

# In characters: the gaps that are bridged in the suspicious text and in the source.
GAP, SOURCE_GAP = 200, 700
# The source may jump further between the sentences of a summary.
SENTENCE, SOURCE_JUMP = 400, 4000
# A passage is dropped if this share of it lies within one that is clearly longer.
WITHIN, CLEARLY_LONGER = 0.9, 1.2
# Passages that coincide this far in one text and not at all in the other are two copies.
TWICE = 0.8
# Only so many earlier passages are looked at, in case thousands match one place.
_LOOK_BACK = 16


def join(passages: Iterable[Passage]) -> list[Passage]:
    # A passage that has grown may reach one that it did not reach before.
    return without_echoes(_joined(_joined(without_echoes(sorted(passages, key=text_order)))))


def _joined(ordered: list[Passage]) -> list[Passage]:
    joined: list[Passage] = []
    for passage in ordered:
        for index in reversed(range(max(len(joined) - _LOOK_BACK, 0), len(joined))):
            if _continues(joined[index], passage):
                joined[index] = union(joined[index], passage)
                break
        else:
            joined.append(passage)
    return joined


def without_echoes(ordered: list[Passage]) -> list[Passage]:
    return [
        passage
        for index, passage in enumerate(ordered)
        if not any(
            other.length > CLEARLY_LONGER * passage.length
            and _overlap(other, passage) >= WITHIN * passage.length
            for other in ordered[max(index - _LOOK_BACK, 0) : index + _LOOK_BACK]
        )
    ]


def _overlap(a: Passage, b: Passage) -> int:
    """Negative where there is a gap."""
    return min(a.end, b.end) - max(a.offset, b.offset)


def _continues(earlier: Passage, later: Passage) -> bool:
    overlap = _overlap(earlier, later)
    if overlap < -GAP or (earlier.kind is Kind.TRANSLATED) != (later.kind is Kind.TRANSLATED):
        return False
    source_overlap = _overlap(earlier.mirrored(), later.mirrored())
    shorter = min(earlier.length, later.length)
    if (
        max(overlap, source_overlap) >= TWICE * max(earlier.length, later.length)
        and min(overlap, source_overlap) <= 0
    ):
        return False
    return -source_overlap <= (SOURCE_JUMP if shorter <= SENTENCE else SOURCE_GAP)


def union(earlier: Passage, later: Passage) -> Passage:
    source_offset = min(earlier.source_offset, later.source_offset)
    longer = max(earlier, later, key=lambda passage: passage.length)
    return Passage(
        earlier.offset,
        max(earlier.end, later.end) - earlier.offset,
        source_offset,
        max(earlier.source_end, later.source_end) - source_offset,
        longer.kind if longer.is_deep else Kind.ALTERED,
    )
