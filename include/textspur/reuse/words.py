"""A text's words as arrays. They depend on nothing but the text, so they can be kept."""

from dataclasses import dataclass, field
from enum import IntEnum
from functools import cache
from typing import Any

import numpy as np

from textspur.reuse.arrays import ODD, Hashes, Integers, Mask, mix
from textspur.reuse.letters import FIRST_LETTER, NEWLINE, PAUSE, STOP, spell
from textspur.reuse.vocabulary import ENDINGS, FUNCTION_WORDS

_SHORTEST_STEM, _LONGEST_STEM = 3, 7
_FIRST_BYTES = np.array([(1 << 8 * count) - 1 for count in range(9)], np.uint64)


class Break(IntEnum):
    """What stands between two words. A single line break is a space like any other."""

    NONE = 0
    PAUSE = 1
    # A capital after no mark: that of a name or noun, and that of a function word.
    CAPITAL = 2
    OPENER = 3
    STOP = 4
    SENTENCE = 5
    PARAGRAPH = 6


@dataclass(frozen=True, eq=False)
class Words:
    starts: Integers
    ends: Integers
    # Hashes of the whole word and of its stem, both blind to case, accents and look-alikes.
    forms: Hashes
    stems: Hashes
    # Neither a function word nor a number of one or two digits.
    is_content: Mask
    is_number: Mask
    # Whether a full stop or the like follows at once.
    has_stop: Mask
    # The Break before each word, and one after the last.
    breaks: Integers
    # What the seeding has worked out, kept for the next pair.
    tables: dict[Any, Any] = field(default_factory=dict, repr=False)

    def __len__(self) -> int:
        return len(self.starts)


def prepare(text: str) -> Words:
    letters, offsets, capitals = spell(text)
    first, after = _word_edges(letters)
    forms = _forms(letters, first, after)
    listed = _function_words()
    is_listed = listed.take(listed.searchsorted(forms), mode="clip") == forms
    is_number = letters.take(first) <= ord("9")
    is_content = (after - first > 2) & ~is_listed
    starts = offsets.take(first)
    return Words(
        starts=starts.astype(np.int32),
        ends=offsets.take(after).astype(np.int32),
        forms=forms,
        stems=np.where(is_number, forms, _stems(letters, first, after)),
        is_content=is_content,
        is_number=is_number,
        has_stop=letters.take(after) == STOP,
        breaks=_breaks(letters, first, after, capitals.take(starts), is_content),
    )


def _word_edges(letters: Hashes) -> tuple[Integers, Integers]:
    inside = letters >= FIRST_LETTER
    edges = (inside[1:] != inside[:-1]).nonzero()[0] + 1
    return edges[::2].copy(), edges[1::2].copy()


def _read(letters: Hashes, at: Integers, count: Integers) -> Hashes:
    """Up to eight letters from each place, as one number."""
    windows: Hashes = np.ndarray(len(letters) - 7, "<u8", letters.data, strides=(1,))
    return windows[at] & _FIRST_BYTES.take(count, mode="clip")


def _forms(letters: Hashes, first: Integers, after: Integers) -> Hashes:
    length = after - first
    head = _read(letters, first, length)
    last_eight = np.maximum(first, after - 8)
    tail = _read(letters, last_eight, length)
    return mix(mix(head) + tail * ODD + length.astype(np.uint64))


def _stems(letters: Hashes, first: Integers, after: Integers) -> Hashes:
    low = (letters & 31).astype(np.uint16)
    ending_before = _ending_lengths().take(low[:-2] << 10 | low[1:-1] << 5 | low[2:])
    shortest = np.minimum(first + _SHORTEST_STEM, after)
    for _ in range(3):
        without_ending = after - ending_before.take(after - 3)
        after = np.maximum(without_ending, shortest)
    return mix(_read(letters, first, np.minimum(after - first, _LONGEST_STEM)))


@cache
def _ending_lengths() -> Integers:
    """The length of the longest ending, by the low five bits of a word's last three letters."""
    lengths = np.zeros((32, 32, 32), np.int8)
    for ending in sorted(ENDINGS.split(), key=len):
        last_letters: Any = (..., *(ord(letter) & 31 for letter in ending))
        lengths[last_letters] = len(ending)
    return lengths.ravel()


@cache
def _function_words() -> Hashes:
    letters = spell(FUNCTION_WORDS)[0]
    return np.sort(_forms(letters, *_word_edges(letters)))


def _breaks(
    letters: Hashes, first: Integers, after: Integers, is_capital: Mask, is_content: Mask
) -> Integers:
    def next_words(separator: int) -> Integers:
        return first.searchsorted((letters == separator).nonzero()[0])

    breaks = np.zeros(len(first) + 1, np.uint8)
    breaks[:-1][is_capital] = Break.CAPITAL
    breaks[next_words(PAUSE)] = Break.PAUSE
    breaks[:-1][is_capital & ~is_content] = Break.OPENER
    stops = next_words(STOP)
    breaks[stops] = Break.STOP
    stops = stops[(stops > 0) & (stops < len(first))]
    follows_initial = after[stops - 1] - first[stops - 1] == 1
    breaks[stops[is_capital[stops] & ~follows_initial]] = Break.SENTENCE
    lines = next_words(NEWLINE)
    breaks[lines[1:][lines[1:] == lines[:-1]]] = Break.PARAGRAPH
    breaks[[0, -1]] = Break.PARAGRAPH
    return breaks
