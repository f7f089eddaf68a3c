"""An immutable file of the fingerprint index.

It is an array of little-endian 64-bit numbers: a signature, the counts of documents and of
postings, the documents' keys, the place where each document starts (and where the last ends) if
all are laid end to end, the sorted postings, and the first posting of each block again. A posting
has a fingerprint in its high half and the place of its first occurrence in a document in its low
half.
"""

import os
import weakref
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np

from textspur.outcome import TextspurError
from textspur.reuse.arrays import Hashes, Integers, Mask, expand, firsts, runs
from textspur.reuse.fingerprints import VERSION

_SIGNATURE = int.from_bytes(b"TXSPUR" + VERSION.to_bytes(2, "little"), "little")
_HEADER = 3
_HALF, _LOW = np.uint64(32), np.uint64(0xFFFFFFFF)
# No posting has the last place, so that one marks the end of a fingerprint's postings.
_MOST_FINGERPRINTS = (1 << 32) - 1
# In postings: what is read for one fingerprint, and how many are in memory at a time.
_BLOCK, _STEP = 128, 1 << 18


class Found(NamedTuple):
    """For each fingerprint: where its postings start, how many they are, and the first of them."""

    first: Integers
    counts: Integers
    postings: Hashes


class Segment:
    """A segment on a local disk. It stays usable if its file is removed.

    Postings are read, not mapped: lookups are spread evenly, and would soon have the whole index
    in every worker's memory.
    """

    def __init__(self, path: Path) -> None:
        damaged = TextspurError(f"{path} is damaged or from another version. Rebuild the index.")
        self._file = os.open(path, os.O_RDONLY)
        weakref.finalize(self, os.close, self._file)
        self.size = path.stat().st_size
        if self.size < 8 * _HEADER or self.size % 8:
            raise damaged
        numbers = np.asarray(np.memmap(path, "<u8", "r"))
        signature, documents, self._count = numbers[:_HEADER].tolist()
        self._offset = _HEADER + 2 * documents + 1
        self._fences = numbers[self._offset + self._count :]
        blocks = -(-self._count // _BLOCK)
        if signature != _SIGNATURE or len(numbers) != self._offset + self._count + blocks:
            raise damaged
        self.keys, self.starts = np.split(numbers[_HEADER : self._offset].view("<i8"), [documents])

    def find(self, fingerprints: Hashes) -> Found:
        """They must be distinct and sorted."""
        lowest = fingerprints.astype(np.uint64) << _HALF
        places, postings = self._search(np.column_stack((lowest, lowest | _LOW)).ravel())
        return Found(places[::2], places[1::2] - places[::2], postings[::2])

    def holds(self, fingerprints: Hashes) -> Mask:
        distinct, inverse = np.unique(fingerprints, return_inverse=True)
        return self.find(distinct).counts[inverse] > 0

    def read(self, found: Found, wanted: Mask) -> tuple[Integers, Integers, Integers]:
        """For each posting wanted: the index of its fingerprint, its document and its place."""
        counts = found.counts * wanted
        asked, rank = expand(counts)
        postings, has_more = found.postings[asked], counts > 1
        postings[rank > 0] = self._postings(found.first[has_more] + 1, counts[has_more] - 1)
        documents, places = self._locate(postings)
        return asked, self.keys[documents], places

    def is_in_order(self) -> bool:
        """Everything is stored in rising order, which a block of other bytes would break."""
        for first in range(0, self._count, _STEP):
            postings = self._range(first, first + _STEP + 1)
            fences = postings[::_BLOCK]
            stored = self._fences[first // _BLOCK :][: len(fences)]
            if (postings[1:] <= postings[:-1]).any() or (fences != stored).any():
                return False
        keys, starts = self.keys, self.starts
        return bool((keys[1:] > keys[:-1]).all() and (starts[1:] >= starts[:-1]).all())

    def moved(self, new_starts: Integers, edges: Hashes) -> Iterator[Hashes]:
        """The postings between the edges, but for the documents whose new start is negative."""
        for first, after in pairwise([0, *self._search(edges)[0].tolist(), self._count]):
            postings = self._range(first, after)
            documents, places = self._locate(postings)
            starts = new_starts[documents]
            yield (postings & ~_LOW | (starts + places).astype(np.uint64))[starts >= 0]

    def _search(self, ordered: Hashes) -> tuple[Integers, Hashes]:
        """Where each value would stand among the postings, and the posting that stands there."""
        places, postings = np.zeros(len(ordered), np.int64), np.zeros(len(ordered), np.uint64)
        for start in range(0, len(ordered) if self._count else 0, _STEP // _BLOCK):
            part = slice(start, start + _STEP // _BLOCK)
            blocks = self._fences[1:].searchsorted(ordered[part])
            changes, askers = runs(blocks)
            first = blocks[changes] * _BLOCK
            # With the next block's first posting, for the values that fall between the two.
            read = self._postings(first, np.minimum(_BLOCK + 1, self._count - first))
            at = read.searchsorted(ordered[part])
            places[part] = at + (first - np.arange(len(first)) * (_BLOCK + 1)).repeat(askers)
            postings[part] = read.take(at, mode="clip")
        return places, postings

    def _range(self, first: int, after: int) -> Hashes:
        return self._postings(np.array([first]), np.array([min(after, self._count) - first]))

    def _postings(self, first: Integers, counts: Integers) -> Hashes:
        sizes, offsets = 8 * counts, 8 * (self._offset + first)
        parts = map(partial(os.pread, self._file), sizes.tolist(), offsets.tolist(), strict=True)
        return np.frombuffer(b"".join(parts), "<u8")

    def _locate(self, postings: Hashes) -> tuple[Integers, Integers]:
        """The index of each posting's document, and the place in that document."""
        places = (postings & _LOW).astype(np.int64)
        documents = self.starts.searchsorted(places, side="right") - 1
        return documents, places - self.starts[documents]


def write_segment(path: Path, documents: Mapping[int, Hashes]) -> None:
    """Write the fingerprints of documents, whose keys are signed 64-bit numbers."""
    keys = sorted(documents)
    starts = _starts(np.array([len(documents[key]) for key in keys], np.int64))
    parts = [np.empty(0, np.uint64)]
    for key, start in zip(keys, starts.tolist(), strict=False):
        places = np.arange(start, start + len(documents[key]), dtype=np.uint64)
        postings = np.sort(documents[key].astype(np.uint64) << _HALF | places)
        parts.append(postings[firsts(postings >> _HALF)])
    _write(path, np.array(keys, np.int64), starts, [np.concatenate(parts)])


def merge_segments(
    path: Path, segments: Sequence[Segment], drop: Collection[int] = (), step: int = _STEP
) -> None:
    """Write one segment for several, with about `step` postings in memory at a time.

    A document that is in several of them is taken from the last.
    """
    latest_first = segments[::-1]
    all_keys = np.concatenate([segment.keys for segment in latest_first])
    keys, chosen = np.unique(all_keys, return_index=True)
    is_kept = ~np.isin(keys, np.fromiter(drop, np.int64))
    keys, chosen = keys[is_kept], chosen[is_kept]
    lengths = np.concatenate([np.diff(segment.starts) for segment in latest_first])
    starts = _starts(lengths[chosen])
    new_starts = np.full(len(all_keys), -1)
    new_starts[chosen] = starts[:-1]
    by_segment = np.split(
        new_starts, np.cumsum([len(one.keys) for one in latest_first[:-1]], dtype=int)
    )
    ranges = sum(segment.size for segment in segments) // (8 * step) + 1
    edges = np.arange(1, ranges, dtype=np.uint64) * np.uint64((1 << 32) // ranges) << _HALF
    moved = (one.moved(its, edges) for one, its in zip(latest_first, by_segment, strict=True))
    _write(path, keys, starts, map(np.concatenate, zip(*moved, strict=True)))


def _starts(lengths: Integers) -> Integers:
    starts = np.cumulative_sum(lengths, dtype=np.int64, include_initial=True)
    if starts[-1] > _MOST_FINGERPRINTS:
        raise TextspurError(f"A segment holds at most {_MOST_FINGERPRINTS:,} fingerprints.")
    return starts


def _write(path: Path, keys: Integers, starts: Integers, ranges: Iterable[Hashes]) -> None:
    """The file appears complete or not at all."""
    with TemporaryDirectory(dir=path.parent, prefix=".") as folder:
        draft = Path(folder, path.name)
        with draft.open("wb") as file:
            file.seek(8 * _HEADER)
            file.write(np.concatenate((keys, starts)).astype("<i8").data)
            count, fences = 0, bytearray()
            for postings in ranges:
                postings.sort()
                file.write(postings.astype("<u8", copy=False).data)
                fences += postings[-count % _BLOCK :: _BLOCK].astype("<u8").tobytes()
                count += len(postings)
            file.write(fences)
            file.seek(0)
            file.write(np.array([_SIGNATURE, len(keys), count], "<u8").data)
        draft.replace(path)
