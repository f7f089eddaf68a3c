import pytest

from tests.readers.office.zips import docx, odt, open_file, paragraph, paragraphs, run
from tests.reuse.texts import ENGLISH, GERMAN
from textspur.document import Role

# The title is the third line.
COVERS = [
    "Hochschule Musterstadt|Bachelorarbeit|Moose als Speicher im Wald|vorgelegt von|Erika A. Muster"
    "|zur Erlangung des akademischen Grades Bachelor of Science (B.Sc.)"
    "|1. Gutachter: Prof. Dr. rer. nat. habil. Max Beispiel|Abgabedatum: 15. März 2024",
    "University of Exampletown|Faculty of Science|Why mosses are what they are|by|Jane Mary Doe"
    "|A thesis submitted in partial fulfilment of the requirements for the degree of Master."
    "|Supervisor:|John Doe",
    "Univerzita Příkladová|Diplomová práce|Mechy a voda v lese|Vedoucí práce: Jan Vzor, Ph.D.|2024",
    "Univerzita Príkladová|Bakalárska práca|Machy a voda v lese|Školiteľ: Ján Vzor",
    "Université d'Exemple|Mémoire de master|Les mousses en forêt|Présenté par Jean Exemple",
    "Universidad de Ejemplo|Trabajo Fin de Grado|Los musgos del bosque|Tutor: Juan Ejemplo",
    "Politechnika Przykładowa|Praca magisterska|Mchy i woda w lesie|Promotor: dr Jan Wzór",
]
WRITERS = {
    "docx": lambda lines: docx("".join(map(paragraph, lines))),
    "odt": lambda lines: odt("".join(f"<text:p>{line}</text:p>" for line in lines)),
    "rtf": lambda lines: (
        r"{\rtf1\uc0 "
        + "".join(c if c.isascii() else rf"\u{ord(c)} " for c in r"\par ".join(lines))
        + "}"
    ).encode(),
    "txt": lambda lines: "\n\n".join(lines).encode("utf-8-sig"),
    "html": lambda lines: "<p>".join(["<html>", *lines]).encode("utf-8-sig"),
}


def cover(document):
    return [text for text, role in paragraphs(document) if role is Role.TITLE_PAGE]


@pytest.mark.parametrize("kind", WRITERS)
@pytest.mark.parametrize("lines", [one.split("|") for one in COVERS])
def test_a_cover_is_known_by_its_words(kind, lines):
    document = open_file(WRITERS[kind]([*lines, "1 Moose seit jeher", GERMAN]))
    assert cover(document) == lines
    assert (document.metadata.title, document.metadata.title_source) == (lines[2], "title_page")


def test_a_cover_may_be_one_block_of_lines():
    block = COVERS[0].replace("|", "\n")
    assert cover(open_file(f"{block}\n\n{GERMAN}".encode())) == [block]


@pytest.mark.parametrize(
    "prose",
    [
        ENGLISH,
        "This thesis compares the master degrees of one university.",
        "Die Arbeit der Hochschule begann im Jahr 2020.",
        "Universities award degrees. Every thesis\nneeds a supervisor",
    ],
)
def test_prose_ends_a_cover_and_is_never_part_of_it(prose):
    lines = COVERS[2].split("|")
    assert cover(open_file(WRITERS["txt"]([*lines, prose, "Betreuer: Max Beispiel"]))) == lines
    assert cover(open_file(WRITERS["txt"]([prose] * 4))) == []


def test_prose_in_lines_of_their_own_is_no_cover():
    lines = ["The university is where a", "master thesis can be written and it", "has a tutor who"]
    assert cover(open_file(WRITERS["txt"](lines))) == []


def test_the_largest_line_is_the_title_unless_the_file_declares_one():
    lines = COVERS[2].split("|")
    large = paragraph(run("Moss and rain", '<w:sz w:val="48"/>'))
    body = large + "".join(map(paragraph, lines))
    assert open_file(docx(body)).metadata.title == "Moss and rain"
    core = {"docProps/core.xml": "<core><title>Declared</title></core>"}
    assert open_file(docx(body, core)).metadata.title == "Declared"
