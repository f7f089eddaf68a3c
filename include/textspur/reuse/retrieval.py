"""Which archived documents are worth aligning with a new one.

Every step depends on the archive as a whole, so it makes no difference how its documents are
spread over segments, provided that each is in one of them only.
"""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

import numpy as np

from textspur.reuse.arrays import Floats, Hashes, Integers, Mask, expand, neighbourhoods, runs
from textspur.reuse.fingerprints import WORDS
from textspur.reuse.segment import Segment

# Lengths and places count content words.
# A fingerprint with more holders is common, and is read only among many more of its kind: alone
# it is a stock phrase, in a long stretch it is a text that a class copied.
_COMMON, _STRETCH, _COMMON_IN_STRETCH = 16, 40, 12
# With more holders it is boilerplate, and is never read.
MOST_HOLDERS = 1000
# The postings that one query reads: so many for each fingerprint, within these bounds.
_BUDGET_EACH, _LEAST_BUDGET, _MOST_BUDGET = 40, 100_000, 2_000_000
# Hits this close in both documents are one match, which must cover enough rare words.
GAP, ENOUGH = 40, 7.5
# Heavy rewording leaves fainter matches. Their documents fill up a list that is shorter than this.
FAINT, _FILL_TO = 5.5, 6
# Sources compete for each block of the query. For a short match, fewer of them are taken.
_BLOCK, _SHORT, _SHORT_DEPTH = 32, 25, 3
EARLIEST = 3
# Nor is a crowd that shares one text worth aligning pair by pair.
_DEPTH, _CROWD, _CROWD_DEPTH = 12, 20, 4


class Candidates(NamedTuple):
    # The most promising first.
    keys: list[int]
    # False if the limit left out the best source of some stretch of the text.
    is_complete: bool
    # All that matched, if there were so many that `earliest_first` was asked.
    crowd: Sequence[int] = ()


class _Hits(NamedTuple):
    key: Integers
    place: Integers
    source_place: Integers
    holders: Integers


class _Matches(NamedTuple):
    key: Integers
    first_place: Integers
    last_place: Integers
    covered: Integers
    score: Floats


def candidates(
    segments: Sequence[Segment],
    fingerprints: Hashes,
    limit: int,
    *,
    without: Collection[int] = (),
    depth: int | None = None,
    earliest_first: Callable[[list[int]], Sequence[int]] | None = None,
) -> Candidates:
    """At most `limit` documents: the best for each stretch of the text, then the second best…

    A stretch claims no more than `depth`, by default a few. Where more share it, the text may not
    tell the source from its copies, so `earliest_first` is asked to order those keys whose order is
    known (references, then submissions by date), and the earliest are taken too.
    """
    if not segments:
        return Candidates([], is_complete=True)
    hits = _hits(segments, fingerprints)
    wanted = ~np.isin(hits.key, list(without))
    if not wanted.any():
        return Candidates([], is_complete=True)
    matches = _matches(_Hits(*(column[wanted] for column in hits)))
    keys, document = np.unique(matches.key, return_inverse=True)
    total = np.bincount(document, matches.score).round(6)
    first_block = matches.first_place // _BLOCK
    blocks = (matches.last_place // _BLOCK - first_block + 1) * (matches.score >= ENOUGH)
    match, nth = expand(blocks)
    block, document = first_block[match] + nth, document[match]
    rank = _ranks(block, document, -total[document], -matches.score[match])
    is_crowded = np.bincount(block)[block] > _CROWD
    taken = rank < (depth or np.where(is_crowded, _CROWD_DEPTH, _DEPTH))
    taken &= (matches.covered[match] >= _SHORT) | (rank < _SHORT_DEPTH)
    turn = np.full(len(keys), np.inf)
    np.minimum.at(turn, document[taken], rank[taken])
    crowd = []
    if earliest_first and (not taken.all() or np.isfinite(turn).sum() > limit):
        age = np.full(len(keys), np.inf)
        crowd = keys[np.unique(document)].tolist()
        known = np.array(earliest_first(crowd), np.int64)
        age[keys.searchsorted(known)] = np.arange(len(known))
        rank = _ranks(block, age[document])
        taken = (rank < EARLIEST) & np.isfinite(age[document])
        np.minimum.at(turn, document[taken], rank[taken])
    chosen = np.lexsort((-total, turn))[: min(limit, max(np.isfinite(turn).sum(), _FILL_TO))]
    return Candidates(keys[chosen].tolist(), bool((turn == 0).sum() <= limit), tuple(crowd))


def count_holders(segments: Sequence[Segment], fingerprints: Hashes) -> int:
    """How many documents hold a passage: the median over its fingerprints."""
    if not segments or not len(fingerprints):
        return 0
    distinct, inverse = np.unique(fingerprints, return_inverse=True)
    holders = np.sum([segment.find(distinct).counts for segment in segments], axis=0)
    return int(np.sort(holders[inverse])[(len(inverse) - 1) // 2])


def holding(segments: Sequence[Segment], fingerprints: Hashes, most: int) -> list[int]:
    """The documents that hold a passage at least half as fully as the best one does.

    A fingerprint with more than `most` holders in a segment is left out there.
    """
    distinct, keys = np.unique(fingerprints), []
    for segment in segments:
        found = segment.find(distinct)
        keys.append(segment.read(found, found.counts <= most)[1])
    documents, hits = np.unique(np.concatenate(keys), return_counts=True)
    return documents[2 * hits >= hits.max()].tolist()


def _hits(segments: Sequence[Segment], fingerprints: Hashes) -> _Hits:
    distinct, places, asked_at = np.unique(fingerprints, return_index=True, return_inverse=True)
    found = [segment.find(distinct) for segment in segments]
    holders = np.sum([its.counts for its in found], axis=0)
    common = ((holders > _COMMON) & (holders <= MOST_HOLDERS))[asked_at].nonzero()[0]
    around = common.searchsorted(places + _STRETCH // 2) - common.searchsorted(
        places - _STRETCH // 2
    )
    worth_reading = holders <= np.where(around >= _COMMON_IN_STRETCH, MOST_HOLDERS, _COMMON)
    wanted = _within_budget(distinct, holders, worth_reading)
    parts = [segment.read(its, wanted) for segment, its in zip(segments, found, strict=True)]
    asked, keys, source_places = map(np.concatenate, zip(*parts, strict=True))
    return _Hits(keys, places[asked], source_places, holders[asked])


def _within_budget(distinct: Hashes, holders: Integers, wanted: Mask) -> Mask:
    """Thin out the commoner fingerprints by lot, so that no passage loses all of its own."""
    budget = min(max(_BUDGET_EACH * len(distinct), _LEAST_BUDGET), _MOST_BUDGET)
    costs = holders * wanted
    if costs.sum() <= budget:
        return wanted
    order = (holders * (distinct + 1.0)).argsort(kind="stable")
    is_affordable = np.empty(len(wanted), bool)
    is_affordable[order] = costs[order].cumsum() <= budget
    return wanted & is_affordable


def _matches(hits: _Hits) -> _Matches:
    """The groups of hits that are dense in both documents."""
    document = np.unique(hits.key, return_inverse=True)[1]
    apart = document * (hits.source_place.max() + GAP + 1) + hits.source_place
    labels = neighbourhoods(hits.place, apart, GAP, GAP)
    order = (labels << 32 | hits.place).argsort()
    place = hits.place[order]
    starts, counts = runs(labels[order])
    new_words = np.minimum(np.diff(place, prepend=0), WORDS)
    new_words[starts] = WORDS
    # One holder may be the document itself.
    others = np.maximum(hits.holders[order] - 1, 1)
    rarity = 1 / (1 + np.log2(others) / 4)
    score = np.add.reduceat(new_words * rarity, starts)
    covered = np.add.reduceat(new_words, starts)
    enough = score >= FAINT
    first, last = starts[enough], (starts + counts - 1)[enough]
    return _Matches(
        hits.key[order[first]], place[first], place[last], covered[enough], score[enough]
    )


def _ranks(groups: Integers, *merits: Integers | Floats) -> Integers:
    """Each row's rank in its group, by the last merit first, lowest first."""
    order = np.lexsort((*merits, groups))
    ranks = np.empty(len(groups), np.int64)
    ranks[order] = expand(runs(groups[order])[1])[1]
    return ranks
