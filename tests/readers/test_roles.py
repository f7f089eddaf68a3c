import pytest

from textspur.document import Paragraph, Role
from textspur.readers.roles import assign_roles

PROSE = (
    "Alpha (2019, p. 4) and Beta (2020, p. 17) have shown that river beds move faster than was "
    "thought, and this is why the gauges of 1998, 2003 and 2011 can be read in two ways."
)
REFERENCE = "Alpha, A. (2019). River beds. Journal of Examples, 12(3), 45–67."


def roles(*texts):
    """A text that starts with "# " is a heading."""
    paragraphs, whole = [], ""
    for text in texts:
        role = Role.HEADING if text.startswith("# ") else Role.BODY
        text = text.removeprefix("# ")
        paragraphs.append(Paragraph(len(whole), len(whole) + len(text), role))
        whole += text + "\n\n"
    assign_roles(whole, paragraphs)
    return " ".join(paragraph.role for paragraph in paragraphs)


@pytest.mark.parametrize(
    "title",
    [
        "7 Literaturverzeichnis",
        "Quellen- und Literaturverzeichnis",
        "REFERENCES",
        "Seznam použité literatury",
        "Zoznam použitej literatúry",
        "Références bibliographiques",
        "Bibliografía",
        "Piśmiennictwo",
    ],
)
def test_bibliography_in_each_language(title):
    assert roles(f"# {title}", REFERENCE, REFERENCE) == "heading bibliography bibliography"


@pytest.mark.parametrize(
    "title",
    ["Inhalt", "List of Figures", "Obsah", "Zoznam tabuliek", "Sommaire", "Índice", "Spis treści"],
)
def test_contents_end_with_their_entries(title):
    found = roles(f"# {title}", "1 Rivers\t3", "1.1 Beds . . . . . . 4", PROSE)
    assert found == "heading contents contents body"


@pytest.mark.parametrize(
    "oath",
    [
        "Hiermit versichere ich, dass ich diese Arbeit selbstständig verfasst habe.",
        "I hereby declare that this thesis is my own work and that all sources are named.",
        "Prohlašuji, že jsem práci napsal samostatně a uvedl všechny zdroje.",
        "Čestne vyhlasujem, že som prácu napísal samostatne.",
        "Je déclare que ce mémoire est un travail personnel.",
        "Declaro que este trabajo es original y de mi autoría.",
        "Oświadczam, że pracę napisałem samodzielnie.",
    ],
)
def test_a_declaration_needs_no_heading(oath):
    found = roles(PROSE, oath, "Exampletown, 1. 2. 2020", PROSE)
    assert found == "body declaration declaration body"


def test_an_unstyled_title_becomes_a_heading_only_above_its_part():
    assert roles("Literatur", REFERENCE) == "heading bibliography"
    assert roles("Literatur", PROSE) == "body body"


@pytest.mark.parametrize("title", ["References", "Literature", "Contents", "Declaration"])
@pytest.mark.parametrize("prose", [PROSE, f"[1] {PROSE}", f"{PROSE} 12", " ".join([PROSE] * 9)])
def test_prose_stays_body_under_any_heading(title, prose):
    assert roles(f"# {title}", prose, prose) == "heading body body"


def test_prose_between_references_stays_body():
    found = roles("# References", REFERENCE, PROSE, REFERENCE)
    assert found == "heading bibliography body bibliography"


def test_an_oath_does_not_cover_the_prose_after_it():
    assert roles("I declare that this is my own work. " + " ".join([PROSE] * 3)) == "body"


def test_thanks_after_a_declaration_stay_body():
    oath = "I declare that I wrote this thesis independently."
    thanks = "I thank my supervisor, who read my thesis twice, and I thank my family."
    assert roles("# Declaration", oath, thanks) == "heading declaration body"


def test_a_review_of_the_literature_is_no_bibliography():
    assert roles("# Literature review", REFERENCE) == "heading body"


def test_a_bibliography_runs_through_subheadings_and_ends_at_an_appendix():
    found = roles("# References", "# Books", REFERENCE, "# Appendix A", REFERENCE)
    assert found == "heading heading bibliography heading body"


@pytest.mark.parametrize("mark", ["# ", ""])
def test_own_publications_are_a_bibliography_with_or_without_a_heading_style(mark):
    title = f"{mark}Publikace autora vztahující se k tématu této práce"
    found = roles("# Literatura", REFERENCE, title, REFERENCE, PROSE)
    assert found == "heading bibliography heading bibliography body"
