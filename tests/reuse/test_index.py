import mmap
import random
from pathlib import Path

import numpy as np
import pytest

from tests.reuse.texts import CORPUS, ENGLISH, GERMAN, around, filler
from textspur.outcome import TextspurError
from textspur.reuse.exclusions import Span
from textspur.reuse.fingerprints import fingerprints
from textspur.reuse.passage import Excluded
from textspur.reuse.retrieval import MOST_HOLDERS, candidates, count_holders
from textspur.reuse.segment import Segment, merge_segments, write_segment
from textspur.reuse.words import prepare


def prints(text):
    return fingerprints(prepare(text))


def segment(path, texts):
    write_segment(path, {key: prints(text) for key, text in texts.items()})
    return Segment(path)


@pytest.fixture(scope="module")
def archive():
    return {number: CORPUS.document(number) for number in range(150)}


def test_fingerprints_stay_as_stored_indexes_have_them():
    """If this fails on purpose, raise fingerprints.VERSION."""
    assert prints("The old bridge crosses two rivers").tolist() == [
        1762410212,
        2001020601,
        1492694298,
    ]


def test_skipped_spans_have_no_fingerprints():
    words = prepare(f"{GERMAN} {ENGLISH}")
    kept = fingerprints(words, [Span(0, len(GERMAN), Excluded.TITLE_PAGE)])
    assert kept.tolist() == prints(ENGLISH).tolist()


def test_the_source_is_found_however_the_archive_is_spread(tmp_path, archive):
    whole = [segment(tmp_path / "whole", archive)]
    parts = [
        segment(tmp_path / str(part), {k: text for k, text in archive.items() if k % 3 == part})
        for part in range(4)
    ]
    for source in range(20):
        query = prints(CORPUS.planted(-1 - source, source).text)
        found = candidates(whole, query, 8)
        assert source in found.keys
        assert found == candidates(parts, query, 8) == candidates(parts[::-1], query, 8)


@pytest.mark.parametrize("step", [100, 1 << 20])
def test_merging_equals_writing_afresh(tmp_path, step):
    lowest, highest = -(2**63), 2**63 - 1
    old = segment(tmp_path / "old", {lowest: filler(1), 5: filler(2), 6: filler(3), 7: ""})
    new = segment(tmp_path / "new", {highest: filler(1) * 2, 5: filler(4)})
    merge_segments(tmp_path / "merged", [old, segment(tmp_path / "none", {}), new], {6}, step)
    segment(tmp_path / "fresh", {lowest: filler(1), 5: filler(4), 7: "", highest: filler(1) * 2})
    assert (tmp_path / "merged").read_bytes() == (tmp_path / "fresh").read_bytes()
    merged = [Segment(tmp_path / "merged")]
    assert candidates(merged, prints(filler(1)), 5).keys == [lowest, highest]
    assert candidates(merged, prints(filler(1)), 5, without=[lowest]).keys == [highest]
    assert candidates(merged, prints(filler(1)), 5, without=[lowest, highest]).keys == []


@pytest.mark.parametrize("query", ["", "two words", GERMAN])
def test_nothing_is_found_where_nothing_is(tmp_path, query):
    for segments in ([], [segment(tmp_path / "a", {})], [segment(tmp_path / "b", {1: ENGLISH})]):
        assert candidates(segments, prints(query), 5) == ([], True, ())
        assert count_holders(segments, prints(query)) == 0


@pytest.mark.parametrize("documents", [1, 127, 128, 129, 700])
def test_every_posting_is_found_wherever_the_blocks_end(tmp_path, documents):
    chance = np.random.default_rng(documents)
    held = {
        key: chance.integers(0, 6000, 1 + key % 9 * (documents > 200)) for key in range(documents)
    }
    held = {key: np.array([*its, 3000, 2**32 - 1], np.uint32) for key, its in held.items()}
    write_segment(tmp_path / "index", held)
    index, asked = Segment(tmp_path / "index"), np.array([*range(6001), 2**32 - 1], np.uint32)
    which, keys, places = index.read(index.find(asked), np.ones(len(asked), bool))
    assert list(zip(asked[which], keys, places, strict=True)) == sorted(
        (one, key, its.tolist().index(one)) for key, its in held.items() for one in set(its)
    )
    assert index.is_in_order()


def resident_bytes():
    return int(Path("/proc/self/statm").read_text().split()[1]) * mmap.PAGESIZE


def test_lookups_do_not_take_the_index_into_memory(tmp_path):
    held = np.arange(0, 2**32, 2**10, np.uint32)
    write_segment(tmp_path / "index", {1: held})
    index, before = Segment(tmp_path / "index"), resident_bytes()
    for _ in range(2):
        assert index.holds(held[::500]).all()
    assert resident_bytes() - before < index.size / 2


@pytest.mark.parametrize("place", [-8, -200])
def test_other_bytes_in_a_segment_are_noticed(tmp_path, place):
    segment(tmp_path / "good", {1: filler(1)})
    data = bytearray((tmp_path / "good").read_bytes())
    data[place : place + 8 or None] = bytes(8)
    (tmp_path / "bad").write_bytes(data)
    assert not Segment(tmp_path / "bad").is_in_order()


@pytest.mark.parametrize("keep", [0, 20, -8])
def test_a_damaged_segment_is_refused(tmp_path, keep):
    segment(tmp_path / "good", {1: GERMAN})
    (tmp_path / "bad").write_bytes((tmp_path / "good").read_bytes()[:keep])
    with pytest.raises(TextspurError, match="Rebuild"):
        Segment(tmp_path / "bad")


@pytest.mark.parametrize("paragraphs", [1, 12])
def test_the_source_of_a_whole_class_is_found(tmp_path, paragraphs):
    original = " ".join(filler(5000 + number) for number in range(paragraphs))
    copies = {key: around(original, key) for key in range(200)}
    index = [segment(tmp_path / "same", copies | {999: original})]
    found = candidates(index, prints(copies[0]), 5, without=[0], earliest_first=lambda keys: [999])
    assert 999 in found.keys

    copies = {key: CORPUS.disguise(original, random.Random(key), 0.15) for key in range(200)}
    index = [segment(tmp_path / "disguised", copies | {999: original})]
    assert 999 in candidates(index, prints(copies[0]), 50, without=[0]).keys


@pytest.mark.parametrize("holders", [300, 2 * MOST_HOLDERS])
def test_boilerplate_does_not_crowd_out_a_source(tmp_path, holders):
    boilerplate, planted = f"{filler(5000)} {filler(5001)}", CORPUS.planted(-1, 3)
    documents = dict.fromkeys(range(holders), prints(boilerplate))
    write_segment(tmp_path / "index", documents | {-3: prints(CORPUS.document(3))})
    index = [Segment(tmp_path / "index")]
    assert -3 in candidates(index, prints(f"{boilerplate} {planted.text}"), 3).keys
    assert count_holders(index, prints(filler(5000)[:100])) == holders


def test_a_limit_that_drops_a_source_says_so(tmp_path):
    index = [segment(tmp_path / "index", {key: filler(key) for key in range(6)})]
    query = np.concatenate([prints(filler(key)) for key in range(6)])
    assert not candidates(index, query, 3).is_complete
    found = candidates(index, query, 6)
    assert (sorted(found.keys), found.is_complete) == (list(range(6)), True)
