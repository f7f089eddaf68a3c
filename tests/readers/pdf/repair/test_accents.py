import pytest
from reportlab.pdfbase.pdfmetrics import registerFont, stringWidth
from reportlab.pdfbase.ttfonts import TTFont

from benchmarks.typesetter import typeset
from tests.readers.pdf.repair.typeset import GOTHIC, VERA, painted, words_of


@pytest.mark.parametrize("way", ["accent_first", "accent_last", "accent_late"])
def test_every_accent_joins_its_letter(way):
    text = "naïve Ångström små Erdős Dvořák kůň Martínez España Ça mąka żółw Doğan Rīga ĺ Île"
    assert words_of(typeset(text, GOTHIC, way)) == text


def test_ligatures_become_letters_and_real_letters_stay():
    text = "office waffle off fine flat æble cœur Straße"
    assert words_of(typeset(text, GOTHIC, "mapped")) == text


@pytest.mark.parametrize("font", ["Times-Roman", "Times-Italic", "Helvetica", "Courier"])
def test_signs_beside_a_letter_stay(font):
    text = "Run `echo` in ~alice, then a^e and it´s done: it’s l’eau d’un o'clock."

    def paint(canvas):
        canvas.setFont(font, 10)
        canvas.drawString(50, 700, text)

    assert words_of(painted(paint)) == text


def test_a_kerned_apostrophe_in_french_is_no_caron():
    rest = "’homme est arrivé hier soir avec tous ses amis pour voir la mer."

    def paint(canvas):
        canvas.setFont("Times-Roman", 10)
        canvas.drawString(50, 700, "L")
        canvas.drawString(50 + stringWidth("L", "Times-Roman", 10) - 1, 700, rest)

    assert words_of(painted(paint)) == f"L{rest}"


def test_an_accent_joins_in_turned_text():
    def paint(canvas):
        canvas.rotate(90)
        canvas.setFont("Courier", 10)
        canvas.drawString(100, -100, "the cafe is open")
        canvas.drawString(142, -100, "´")

    assert words_of(painted(paint)) == "the café is open"


def test_without_kerning_only_a_known_word_gets_the_caron():
    def paint(canvas):
        canvas.setFont("Courier", 10)
        canvas.drawString(
            50, 700, "Ziak musí vediet’ odpoved’ na otázku, ktorú sme mu dali: it’s ok"
        )
        canvas.setFont("Vera", 10)
        canvas.drawString(50.5, 701, "ˇ")

    registerFont(TTFont("Vera", VERA))
    expected = "Žiak musí vedieť odpoveď na otázku, ktorú sme mu dali: it’s ok"
    assert words_of(painted(paint)) == expected
