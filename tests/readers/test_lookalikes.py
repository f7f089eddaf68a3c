import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from textspur.readers.lookalikes import fold, unmask


@pytest.mark.parametrize(
    ("disguised", "seen", "count"),
    [
        ("The m\u0435th\u043ed w\u03bfrks", "The method works", 3),
        ("\u0422his is \u0430 \u0441\u043e\u0440\u0443 of it", "This is a copy of it", 6),
        ("the st\u03b1ndard w\uff41y", "the standard way", 2),
        ("The ri\u03bder is \u03bdery wide", "The river is very wide", 2),
        ("In the \u03bdalley", "In the valley", 1),
        ("w\u03b1ter \u03b1nd d\u03b1t\u03b1", "water and data", 4),
        ("Wir haben das H\u03b1us nicht gesehen", "Wir haben das Haus nicht gesehen", 1),
        ("\u0251bout \u0261ravel, \u217ceve\u217c \u217eata", "about gravel, level data", 5),
        ("Ο λόγος of M\u043escow", "Ο λόγος of Moscow", 1),
        (
            "The word сор means litter in the streets of M\u043escow",
            "The word сор means litter in the streets of Moscow",
            1,
        ),
        ("Это пpимep текста", "Это пример текста", 3),
    ],
)
def test_look_alikes_become_the_letters_that_a_reader_sees(disguised, seen, count):
    assert unmask(disguised) == (seen, {"look_alike_letters": count})
    assert fold(disguised) == seen


def test_zero_width_characters_count_inside_words_only():
    assert unmask("co\u200bpi\u2060ed\u200b \ufeffword") == (
        "copied word",
        {"zero_width_characters": 2},
    )
    assert unmask("Auf\u200clage") == ("Auflage", {})


@pytest.mark.parametrize(
    "text",
    [
        "5 μm, Δt, kΩ, TNFα, ρgh, νmax, sinαcos and the α-helix",
        "hν, αtom, sinα, dρ/dt, IκBα and Kα",
        "Say /\u0261et/ or [ˈpro\u0261ram] in the \u2169e siècle, part \u2170",
        "The Russian word сор means litter, and ο λόγος is Greek.",
        "Это обычный текст о PDF-файлах XX века.",
        "👩\u200d👩\u200d👧 می\u200cخواهم क्\u200dष",
    ],
)
def test_real_scripts_and_formulas_raise_nothing(text):
    assert unmask(text) == (text, {})


@settings(derandomize=True, max_examples=300)
@given(st.text("aeoxTд\u0430\u043e\u03bfαμ \u200b."))
def test_folding_keeps_the_length_and_all_that_is_no_letter(text):
    assert all(a == b or a.isalpha() for a, b in zip(text, fold(text), strict=True))
