"""An immutable file of the fingerprint index.

It is an array of little-endian 64-bit numbers: a signature, the counts of documents and of
postings, the documents' keys, the place where each document starts (and where the last ends) if
all are laid end to end, and the sorted postings. A posting has a fingerprint in its high half and
the place of its first occurrence in a document in its low half.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from textspur.outcome import TextspurError
from textspur.reuse.arrays import Hashes, Integers, expand, firsts
from textspur.reuse.fingerprints import VERSION

_SIGNATURE = int.from_bytes(b"TXSPUR" + VERSION.to_bytes(2, "little"), "little")
_HEADER = 3
_HALF, _LOW = np.uint64(32), np.uint64(0xFFFFFFFF)
MOST_FINGERPRINTS = 1 << 32


class Segment:
    """A segment on a local disk, mapped into memory."""

    def __init__(self, path: Path) -> None:
        damaged = TextspurError(f"{path} is damaged or from another version. Rebuild the index.")
        size = path.stat().st_size
        if size < 8 * _HEADER or size % 8:
            raise damaged
        numbers = np.asarray(np.memmap(path, "<u8", "r"))
        signature, documents, postings = numbers[:_HEADER].tolist()
        if signature != _SIGNATURE or len(numbers) != _HEADER + 2 * documents + 1 + postings:
            raise damaged
        keys, starts, self.postings = np.split(numbers[_HEADER:], [documents, 2 * documents + 1])
        self.keys, self.starts = keys.view("<i8"), starts.view("<i8")

    def find(self, fingerprints: Hashes) -> tuple[Integers, Integers]:
        """Each fingerprint's first posting, and how many documents hold it."""
        lowest = fingerprints.astype(np.uint64) << _HALF
        first = self.postings.searchsorted(lowest)
        return first, self.postings.searchsorted(lowest | _LOW, side="right") - first

    def read(self, first: Integers, counts: Integers) -> tuple[Integers, Integers, Integers]:
        """For each posting found: the index of its fingerprint, its document and its place."""
        asked, rank = expand(counts)
        documents, places = self.locate(self.postings[first[asked] + rank])
        return asked, self.keys[documents], places

    def locate(self, postings: Hashes) -> tuple[Integers, Integers]:
        """The index of each posting's document, and the place in that document."""
        places = (postings & _LOW).astype(np.int64)
        documents = self.starts.searchsorted(places, side="right") - 1
        return documents, places - self.starts[documents]


def write_segment(path: Path, documents: Mapping[int, Hashes]) -> None:
    """Write the fingerprints of documents, whose keys are signed 64-bit numbers."""
    keys = sorted(documents)
    starts = _starts([len(documents[key]) for key in keys])
    parts = [np.empty(0, np.uint64)]
    for key, start in zip(keys, starts.tolist(), strict=False):
        places = np.arange(start, start + len(documents[key]), dtype=np.uint64)
        postings = np.sort(documents[key].astype(np.uint64) << _HALF | places)
        parts.append(postings[firsts(postings >> _HALF)])
    _write(path, np.array(keys, np.int64), starts, [np.concatenate(parts)])


def merge_segments(
    path: Path, segments: Sequence[Segment], drop: Collection[int] = (), step: int = 1 << 20
) -> None:
    """Write one segment for several, with about `step` postings in memory at a time.

    A document that is in several of them is taken from the last.
    """
    latest = {
        key: (number, index)
        for number, segment in enumerate(segments)
        for index, key in enumerate(segment.keys.tolist())
    }
    keys = sorted(latest.keys() - set(drop))
    lengths = [np.diff(segment.starts) for segment in segments]
    starts = _starts([lengths[number][index] for number, index in map(latest.__getitem__, keys)])
    new_starts = [np.full(len(segment.keys), -1) for segment in segments]
    for key, start in zip(keys, starts, strict=False):
        number, index = latest[key]
        new_starts[number][index] = start
    _write(path, np.array(keys, np.int64), starts, _moved(segments, new_starts, step))


def _moved(segments: Sequence[Segment], new_starts: list[Integers], step: int) -> Iterator[Hashes]:
    """The kept postings with their new places, one range of fingerprints after another."""
    ranges = sum(len(segment.postings) for segment in segments) // step + 1
    edges = np.arange(1, ranges, dtype=np.uint64) * np.uint64((1 << 32) // ranges) << _HALF
    slices = [np.split(one.postings, one.postings.searchsorted(edges)) for one in segments]
    for in_range in zip(*slices, strict=True):
        parts = []
        for segment, starts, postings in zip(segments, new_starts, in_range, strict=True):
            documents, places = segment.locate(postings)
            moved = postings & ~_LOW | (starts[documents] + places).astype(np.uint64)
            parts.append(moved[starts[documents] >= 0])
        yield np.concatenate(parts)


def _starts(lengths: Sequence[int]) -> Integers:
    starts = np.cumsum([0, *lengths], dtype=np.int64)
    if starts[-1] > MOST_FINGERPRINTS:
        raise TextspurError(f"A segment holds at most {MOST_FINGERPRINTS:,} fingerprints.")
    return starts


def _write(path: Path, keys: Integers, starts: Integers, ranges: Iterable[Hashes]) -> None:
    """The file appears complete or not at all."""
    with TemporaryDirectory(dir=path.parent, prefix=".") as folder:
        draft = Path(folder, path.name)
        with draft.open("wb") as file:
            file.seek(8 * _HEADER)
            file.write(np.concatenate((keys, starts)).astype("<i8").data)
            count = 0
            for postings in ranges:
                postings.sort()
                file.write(postings.astype("<u8", copy=False).data)
                count += len(postings)
            file.seek(0)
            file.write(np.array([_SIGNATURE, len(keys), count], "<u8").data)
        draft.replace(path)
