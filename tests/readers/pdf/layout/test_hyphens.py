import pytest

from textspur.readers.pdf.layout.hyphens import Hyphens

GERMAN = "Der Fluss verlegt sein Bett, wenn das Wasser im Frühjahr über die Ufer tritt.\n"
ENGLISH = "The river moves its bed when the water rises over the banks in the spring.\n"
FRENCH = "La rivière déplace son lit lorsque les eaux montent au printemps dans la vallée.\n"


def mend(broken, document):
    line, following = broken.split("|")
    return Hyphens(f"{document}{line}\n{following}").mended(line, following, 0) + following


@pytest.mark.parametrize(
    ("broken", "document", "expected"),
    [
        ("Was-|ser", GERMAN, "Wasser"),
        ("Pegel-|messung", GERMAN, "Pegelmessung"),
        ("E-|Mail", GERMAN, "E-Mail"),
        ("Online-|Konto", GERMAN, "Online-Konto"),
        ("IT-|gestützt", GERMAN, "IT-gestützt"),
        ("3-|fach", GERMAN, "3-fach"),
        ("Ein-|und Ausgang", GERMAN, "Ein- und Ausgang"),
        ("so -|oder so", GERMAN, "so - oder so"),
        ("VER-|ZEICHNIS", GERMAN, "VERZEICHNIS"),
        ("Java-|Script", GERMAN + "JavaScript ", "JavaScript"),
        ("deutsch-|polnische", GERMAN + "deutsch-polnischen ", "deutsch-polnische"),
        ("česko-|-polský", "", "česko-polský"),
        ("pre-|and post-war", ENGLISH, "pre- and post-war"),
        ("thous-|and years", ENGLISH, "thousand years"),
        ("gravel-|covered", ENGLISH, "gravel-covered"),
        ("with-|out", ENGLISH, "without"),
        ("peut-|être", FRENCH, "peut-être"),
        ("égale-|ment", FRENCH, "également"),
        ("lisez-|le", FRENCH, "lisez-le"),
        ("https://example.org/river-|beds", ENGLISH, "https://example.org/river-beds"),
        ("https://example.org/|beds.html", ENGLISH, "https://example.org/beds.html"),
        ("https://example.org/|and more", ENGLISH, "https://example.org/ and more"),
        ("12–|14", GERMAN, "12–14"),
    ],
)
def test_line_ends(broken, document, expected):
    assert mend(broken, document) == expected


def test_hyphens_are_real_in_a_document_that_breaks_no_words():
    assert mend("grün-|graue", GERMAN * 300) == "grün-graue"
    assert mend("Was-|ser", GERMAN * 300) == "Wasser"
