"""The words to mark when a passage is shown beside its source."""

from difflib import SequenceMatcher

import numpy as np

from textspur.reuse.arrays import Mask, runs
from textspur.reuse.seeds import shared_phrases
from textspur.reuse.words import Words, prepare

Spans = list[tuple[int, int]]

# difflib is at least quadratic, so it gets only the gaps between shared phrases, cut to this.
_LONGEST_GAP = 100


def differing_words(a: str, b: str) -> tuple[Spans, Spans]:
    """The start and end of each run of words in `a`, and in `b`, that the other has not there.

    A changed ending differs. Spelling, punctuation and the order of sentences do not.
    """
    words_a, words_b = prepare(a), prepare(b)
    in_a, in_b = shared_phrases(words_a, words_b)
    equal = words_a.forms[in_a] == words_b.forms[in_b]
    in_a, in_b = in_a[equal], in_b[equal]
    same_a, same_b = np.zeros(len(words_a), bool), np.zeros(len(words_b), bool)
    same_a[in_a] = same_b[in_b] = True
    partner = np.full(len(words_a) + 1, -1)
    np.maximum.at(partner, in_a + 1, in_b)
    next_same_b = np.append(same_b.nonzero()[0], len(words_b))
    for start, end in _gaps(same_a):
        # Its counterpart is the gap after the counterpart of the word before it.
        b_start = partner[start] + 1
        b_end = next_same_b[next_same_b.searchsorted(b_start)]
        left = words_a.forms[start : min(end, start + _LONGEST_GAP)]
        right = words_b.forms[b_start : min(b_end, b_start + _LONGEST_GAP)]
        blocks = SequenceMatcher(None, left.tolist(), right.tolist()).get_matching_blocks()
        for at, b_at, size in blocks:
            same_a[start + at :][:size] = same_b[b_start + b_at :][:size] = True
    return _spans(words_a, same_a), _spans(words_b, same_b)


def _gaps(same: Mask) -> Spans:
    starts, counts = runs(same)
    gaps = ~same[starts]
    return list(zip(starts[gaps].tolist(), (starts + counts)[gaps].tolist(), strict=True))


def _spans(words: Words, same: Mask) -> Spans:
    return [(int(words.starts[start]), int(words.ends[end - 1])) for start, end in _gaps(same)]
