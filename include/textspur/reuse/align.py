"""The one aligner: seed, chain, fit the edges, weigh the evidence."""

from collections.abc import Callable

import numpy as np

from textspur.reuse.arrays import Mask
from textspur.reuse.chains import SENTENCES, Chains, chain, summaries
from textspur.reuse.edges import Box, fit
from textspur.reuse.evidence import RUN_WORDS, evidence, has_long_run
from textspur.reuse.passage import Kind, Passage, text_order
from textspur.reuse.seeds import Seeds, word_seeds
from textspur.reuse.words import Words

# The strengths at which a chain is looked at, and at which it makes a summary with others.
PLAUSIBLE, SUMMARY = 18.0, 62.0
# The evidence that makes a passage.
CONVINCING = 42.0
# Longer texts have more room for chance. The thresholds grow with this power of it.
GROWTH = 0.04
# A chain is dropped if stronger passages hold this share of its seeds in both texts. If they hold
# them in one, it may be an echo of theirs and needs up to this much more evidence.
EXPLAINED, ECHO = 0.7, 1.0
# Within so many words of a passage in both texts, this share of the evidence is enough.
NEARBY, NEIGHBOUR = 100, 0.6
# The gap, in words, at which a lopsided passage falls into its parts.
PART_GAP = 8


def align(
    suspicious: Words, source: Words, seeding: Callable[[Words, Words], Seeds] = word_seeds
) -> list[Passage]:
    """The raw alignments, in text order. Exchanging the texts gives their mirror images."""
    if not len(suspicious) or not len(source):
        return []
    if _goes_first(suspicious, source):
        passages = _align(suspicious, source, seeding(suspicious, source))
    else:
        mirrored = _align(source, suspicious, seeding(source, suspicious))
        passages = [passage.mirrored() for passage in mirrored]
    return sorted(set(passages), key=text_order)


def _goes_first(a: Words, b: Words) -> bool:
    """An order that depends on content alone, so that ties fall the same way from both sides."""
    if len(a) != len(b):
        return len(a) < len(b)
    a_content, b_content = (
        [column.tobytes() for column in (x.forms, x.breaks, x.starts, x.ends)] for x in (a, b)
    )
    return a_content <= b_content


class _Taken:
    """The words of both texts that lie in passages."""

    def __init__(self, a: Words, b: Words) -> None:
        self.a, self.b = np.zeros(len(a), bool), np.zeros(len(b), bool)

    def add(self, box: Box) -> None:
        self.a[box.a_start : box.a_end] = self.b[box.b_start : box.b_end] = True

    def is_near(self, box: Box) -> bool:
        near_a = self.a[max(box.a_start - NEARBY, 0) : box.a_end + NEARBY]
        near_b = self.b[max(box.b_start - NEARBY, 0) : box.b_end + NEARBY]
        return bool(near_a.any() and near_b.any())

    def holds(self, seeds: Seeds) -> tuple[Mask, Mask]:
        return self.a[seeds.a], self.b[seeds.b]


def _align(a: Words, b: Words, all_seeds: Seeds) -> list[Passage]:
    if not len(all_seeds.a):
        return []
    chains = chain(all_seeds)
    room = (len(a) * len(b) / 1e6) ** GROWTH
    passages, long = [], _Taken(a, b)
    for box, seeds in _convincing(chains, a, b, room):
        passages.append(passage := _passage(box, a, b))
        if box.a_end - box.a_start > SENTENCES:
            long.add(box)
        if passage.is_lopsided:
            # From its long side it does not count as a whole, so its parts must.
            parts = chain(seeds, PART_GAP).at_least(PLAUSIBLE)
            passages += (_passage(fit(part, a, b), a, b) for _, part in parts)
    in_a, in_b = long.holds(chains.seeds)
    for seeds in summaries(chains, ~in_a & ~in_b, SUMMARY * room):
        if (passage := _passage(fit(seeds, a, b), a, b)).is_lopsided:
            passages.append(passage)
    return passages


def _convincing(chains: Chains, a: Words, b: Words, room: float) -> list[tuple[Box, Seeds]]:
    taken, found = _Taken(a, b), []
    for strength, seeds in chains.at_least(PLAUSIBLE * room, or_seeds=RUN_WORDS):
        less, more = sorted(np.count_nonzero(side) / len(side) for side in taken.holds(seeds))
        if less >= EXPLAINED:
            continue
        is_sure = has_long_run(seeds, a)
        if not is_sure and strength < PLAUSIBLE * room:
            continue
        box = fit(seeds, a, b)
        needed = CONVINCING * room * (1 + ECHO * more)
        if more < 0.5 and taken.is_near(box):
            needed *= NEIGHBOUR
        if is_sure or evidence(box, strength, a, b) >= needed:
            taken.add(box)
            found.append((box, seeds))
    return found


def _passage(box: Box, a: Words, b: Words) -> Passage:
    same = np.array_equal(a.forms[box.a_start : box.a_end], b.forms[box.b_start : box.b_end])
    a_last, b_last = box.a_end - 1, box.b_end - 1
    stop = int(a.has_stop[a_last] and b.has_stop[b_last])
    offset, source_offset = int(a.starts[box.a_start]), int(b.starts[box.b_start])
    return Passage(
        offset,
        int(a.ends[a_last]) + stop - offset,
        source_offset,
        int(b.ends[b_last]) + stop - source_offset,
        Kind.VERBATIM if same else Kind.ALTERED,
    )
