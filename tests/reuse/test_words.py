import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from textspur.reuse.differences import differing_words
from textspur.reuse.words import Break, prepare


@pytest.mark.parametrize(
    ("plain", "variant"),
    [
        ("Größe müßig", "GROESSE muessig"),
        ("Wälder café", unicodedata.normalize("NFD", "Wälder café")),
        ("copper a Box", "сoрреr а Вох"),
        ("Wasserfall", "Was\u00adser\u200bfall"),
        ("Wasserfall", "Was-\r\n  serfall"),
        ("office flat", "oﬃce ﬂat"),
        ("Łódź", "lodz"),
    ],
)
def test_spelling_makes_no_difference(plain, variant):
    words = prepare(variant)
    assert words.forms.tolist() == prepare(plain).forms.tolist()
    assert (words.starts[0], words.ends[-1]) == (0, len(variant))


@pytest.mark.parametrize(
    "family",
    [
        "Haus Hauses Häuser Häusern",
        "Ordnung Ordnungen",
        "plant plants planted planting",
        "study studies studied",
        "hrad hradu hradech hrady",
        "książka książki książkami",
        "grand grande grandes",
        "libro libros",
    ],
)
def test_inflections_share_a_stem(family):
    words = prepare(family + " Fenster")
    assert len(set(words.stems.tolist())) == 2
    assert len(set(words.forms.tolist())) == len(words)


def test_a_single_line_break_is_a_space():
    assert prepare("one\ntwo. Three\n \nfour").breaks.tolist() == [
        Break.PARAGRAPH,
        Break.NONE,
        Break.SENTENCE,
        Break.PARAGRAPH,
        Break.PARAGRAPH,
    ]


@settings(derandomize=True, deadline=None)
@given(st.text(st.characters() | st.sampled_from("-\n aeus.\u00ad\ud800")))
def test_words_lie_in_order_within_any_text(text):
    words = prepare(text)
    edges = [edge for pair in zip(words.starts, words.ends, strict=True) for edge in pair]
    assert [0, *edges, len(text)] == sorted([0, *edges, len(text)])
    assert (words.starts < words.ends).all()
    assert differing_words(text, text) == ([], [])


def marked(a, b):
    return [
        [text[start:end] for start, end in spans]
        for text, spans in zip((a, b), differing_words(a, b), strict=True)
    ]


def test_differing_words_are_the_replaced_added_and_inflected_ones():
    assert marked(
        "The very old bridge crosses two rivers near the town hall, they say.",
        "The old bridge spans two river near the Town Hall they say",
    ) == [["very", "crosses", "rivers"], ["spans", "river"]]


def test_moved_sentences_do_not_differ():
    first, second = "Cranes lift the heavy boxes.", "Trucks wait at the gate."
    assert marked(f"{first} {second}", f"{second} Indeed. {first}") == [[], ["Indeed"]]
    assert marked("", "Only here") == [[], ["Only here"]]
