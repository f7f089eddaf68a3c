"""What the index knows of a document: its triples of content words, in any order."""

from collections.abc import Iterable

import numpy as np

from textspur.reuse.arrays import Hashes, mix
from textspur.reuse.exclusions import Span
from textspur.reuse.words import Words

# Raise this when the fingerprints of a text or a segment's format change: the index is built again.
VERSION = 2
WORDS = 3


def fingerprints(words: Words, skip: Iterable[Span] = ()) -> Hashes:
    """One 32-bit number for each content word but the last two, in text order.

    Order matters: the index takes a fingerprint's place in the array for its place in the text.
    """
    wanted = words.is_content.copy()
    for span in skip:
        first, after = words.starts.searchsorted(np.array(span[:2], words.starts.dtype))
        wanted[first:after] = False
    stems = words.stems[wanted]
    return (mix(stems[:-2] + stems[1:-1] + stems[2:]) >> np.uint64(32)).astype(np.uint32)
