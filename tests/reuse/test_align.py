import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.reuse.texts import CORPUS, ENGLISH, GERMAN, around, filler
from textspur.reuse.align import align
from textspur.reuse.counting import counted_length
from textspur.reuse.passage import Kind, text_order
from textspur.reuse.seeds import Seeds, word_seeds
from textspur.reuse.words import prepare

REWORDED = {
    "de": (
        GERMAN,
        "Nach heftigem Regen speichert der Wald im Mittelgebirge eine grosse Menge an Wasser. "
        "Fehlt nach Stürmen die Fichte, so trocknen die Böden aus und verlieren die Fähigkeit. "
        "Wurzeln und Moos verzögern nämlich den Abfluss, und der Bach im Tal steigt langsam. "
        "Förster pflanzen daher heute Eiche, Buche und Tanne im gemischten Bestand.",
    ),
    "en": (
        ENGLISH,
        "A container is lifted from the deck by harbour cranes and lowered onto a waiting truck. "
        "Any mistake in the schedule forces a driver to restack entire columns at night. "
        "Before vessels reach the quay, planners assign all boxes their slots in the yard. "
        "A modern terminal thus simulates arrivals some days in advance.",
    ),
    "cs": (
        "Horské lesy zadržují po silném dešti velké množství vody. Mechy a kořeny zpomalují odtok, "
        "takže potoky v údolí stoupají pomalu. Kde po vichřici chybějí smrky, půda vysychá. "
        "Lesníci proto dnes sázejí buky, duby a jedle ve smíšených porostech.",
        "Po silných deštích zadržuje horský les značné množství vody. Kořeny i mech zpomalují "
        "její odtok a potok v údolích stoupá pomalu. Půda vysychá tam, kde po vichřicích chybějí "
        "smrky. Dnes tedy lesníci sázejí dub, buk a jedli do smíšeného porostu.",
    ),
}


def aligned(a, b):
    return [
        (a[p.offset : p.end], b[p.source_offset : p.source_end], p.kind)
        for p in align(prepare(a), prepare(b))
    ]


@pytest.mark.parametrize("copy", [GERMAN, ENGLISH, ENGLISH[27:-40].strip()])
def test_a_copy_has_exact_offsets(copy):
    assert aligned(around(copy, 1), around(copy, 2)) == [(copy, copy, Kind.VERBATIM)]


def test_a_copy_in_look_alike_letters_is_verbatim():
    copy = ENGLISH.replace("e", "е").replace("n", "n\u200b")
    assert aligned(around(copy, 1), around(ENGLISH, 2)) == [(copy, ENGLISH, Kind.VERBATIM)]


@pytest.mark.parametrize("language", REWORDED)
def test_reworded_text_is_found_whole(language):
    original, copy = REWORDED[language]
    assert aligned(around(copy, 1), around(original, 2)) == [(copy, original, Kind.ALTERED)]


def test_each_of_two_copies_is_found():
    twice = around(GERMAN, 1) + " " + around(GERMAN, 3)
    expected = [(GERMAN, GERMAN, Kind.VERBATIM)] * 2
    assert aligned(twice, around(GERMAN, 2)) == aligned(around(GERMAN, 2), twice) == expected


@pytest.mark.parametrize("other", ["", "…", "the", ENGLISH, filler(7)])
def test_unrelated_texts_do_not_match(other):
    assert aligned(around(GERMAN, 1), other) == []


def test_tables_of_small_numbers_do_not_match():
    a, b = (" ".join(random.Random(seed).choices("0123", k=3000)) for seed in (1, 2))
    assert aligned(a, b) == []


@pytest.mark.parametrize("unit", ["word ", "tick tock ", ENGLISH + " "])
@pytest.mark.parametrize("repeats", [(400, 400), (400, 290)])
def test_repetitive_texts_are_covered_with_linear_work(unit, repeats):
    a, b = (prepare(unit * count) for count in repeats)
    assert len(word_seeds(a, b).a) < 10 * len(a)
    passages = align(a, b)
    assert len(passages) <= 3
    assert counted_length(passages) > 0.98 * len(unit) * repeats[0]


def test_seeds_of_another_kind_are_chained():
    a, b = prepare(GERMAN), prepare(ENGLISH)

    def diagonal(a, b):
        count = min(len(a), len(b))
        in_a, in_b = (np.linspace(0, len(words) - 1, count).astype(int) for words in (a, b))
        return Seeds(in_a, in_b, np.full(count, 8.0))

    [passage] = align(a, b, diagonal)
    assert (passage.length, passage.source_length) == (len(GERMAN), len(ENGLISH))


def mosaic(draw):
    chance = random.Random(draw(st.integers(0, 99)))
    parts = draw(st.lists(st.tuples(st.integers(0, 4), st.sampled_from([0, 0.3, 0.6])), max_size=5))
    return " ".join(CORPUS.disguise(filler(number), chance, rate) for number, rate in parts)


@settings(derandomize=True, deadline=None, max_examples=80)
@given(st.data())
def test_exchanging_the_texts_mirrors_the_passages(data):
    a, b = mosaic(data.draw), mosaic(data.draw)
    passages = align(prepare(a), prepare(b))
    mirrored = [passage.mirrored() for passage in align(prepare(b), prepare(a))]
    assert passages == sorted(mirrored, key=text_order)
    for passage in passages:
        assert 0 <= passage.offset < passage.end <= len(a)
        assert 0 <= passage.source_offset < passage.source_end <= len(b)
