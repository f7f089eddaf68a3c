import pytest

from tests.readers.pdf.making import pdf, picture, read, show

SENTENCE = "The river carries sand, and we wait for it."


def spaced(text, gap):
    glyphs = f" {-gap} ".join("-278" if letter == " " else f"({letter})" for letter in text)
    return f"BT /F 10 Tf 20 700 Td [{glyphs}] TJ ET\n"


@pytest.mark.parametrize("gap", [200, 300, 600])
def test_letter_spaced_words_stay_whole(gap):
    assert read(pdf(spaced(SENTENCE, gap))).text == SENTENCE


def test_letters_that_spell_nothing_stay_apart():
    assert read(pdf(spaced("xyzuvw", 400))).text == "x y z u v w"


def test_typed_spaces_stay():
    assert read(pdf(show("The letters w o r d"))).text == "The letters w o r d"


def test_the_text_layer_of_a_scan_keeps_the_last_letter_of_a_word():
    layer = "BT 3 Tr /C 10 Tf 72 400 Td 3 Tc (Rive) Tj 0 Tc (r ) Tj 3 Tc (ban) Tj 0 Tc (k ) Tj ET"
    data = pdf(
        "q 600 0 0 800 0 0 cm /Scan Do Q " + layer,
        extra=[picture(b"\xf0" * 4, 2)],
        resources="/XObject<</Scan 4 0 R>>",
        fonts="/C<</Type/Font/Subtype/Type1/BaseFont/Courier>>",
    )
    assert read(data).text == "River bank"


def test_a_spaced_word_is_known_by_the_language_of_its_page():
    body = show("Wir haben den Fluss im letzten Jahr an mehreren Stellen vermessen.", y=600)
    assert read(pdf(spaced("Einleitung", 300) + body)).text.startswith("Einleitung\n")
