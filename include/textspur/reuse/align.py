"""The one aligner: seed, chain, fit the edges."""

from collections.abc import Callable

import numpy as np

from textspur.reuse.chains import chain
from textspur.reuse.edges import Box, fit
from textspur.reuse.passage import Kind, Passage, text_order
from textspur.reuse.seeds import Seeds, word_seeds
from textspur.reuse.words import Words

# A chain is dropped if stronger passages hold this share of its seeds on both sides.
_EXPLAINED = 0.7


def align(
    suspicious: Words, source: Words, seeding: Callable[[Words, Words], Seeds] = word_seeds
) -> list[Passage]:
    """The raw alignments, in text order. Exchanging the texts gives their mirror images."""
    if not len(suspicious) or not len(source):
        return []
    if _goes_first(suspicious, source):
        passages = _align(suspicious, source, seeding)
    else:
        passages = [passage.mirrored() for passage in _align(source, suspicious, seeding)]
    return sorted(passages, key=text_order)


def _goes_first(a: Words, b: Words) -> bool:
    """An order that depends on content alone, so that ties fall the same way from both sides."""
    if len(a) != len(b):
        return len(a) < len(b)
    a_content, b_content = ([x.forms.tobytes(), x.breaks.tobytes()] for x in (a, b))
    return a_content <= b_content


def _align(a: Words, b: Words, seeding: Callable[[Words, Words], Seeds]) -> list[Passage]:
    taken_a, taken_b = np.zeros(len(a), bool), np.zeros(len(b), bool)
    passages = []
    for seeds in chain(seeding(a, b), len(a), len(b)):
        if min(taken_a[seeds.a].sum(), taken_b[seeds.b].sum()) < _EXPLAINED * len(seeds.a):
            box = fit(seeds, a, b)
            taken_a[box.a_start : box.a_end] = taken_b[box.b_start : box.b_end] = True
            passages.append(_passage(box, a, b))
    return passages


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
