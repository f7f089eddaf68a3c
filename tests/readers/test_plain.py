import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.readers.office.zips import open_file, paragraphs
from textspur.document import Flag, Role
from textspur.outcome import Reason

GERMAN = "Die Prüfung der Größe ergab „schöne“ Werte – für 5 €.\r\n"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((GERMAN, name) for name in ("cp1252", "utf-8", "utf-8-sig", "utf-16", "utf-16-le")),
        ("Müller", "cp1252"),
        ("L'été dernier, nous sommes allés à la forêt.", "cp1252"),
        ("Tato práce se zabývá měřením vlhkosti půdy.", "cp1250"),
        ("Эта работа посвящена изучению почвы.", "cp866"),
        ("Nothing but ASCII for long. " * 10_000 + GERMAN, "cp1252"),
    ],
    ids=lambda value: value[:12],
)
def test_the_text_is_the_decoded_file(text, encoding):
    document = open_file(text.encode(encoding))
    assert (document.format, document.text) == ("txt", text)


def test_look_alikes_are_flagged_but_stay():
    document = open_file("An ex\u0430mple".encode())
    assert (document.text, document.flags) == ("An ex\u0430mple", [Flag("look_alike_letters")])


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_blank_lines_and_unwrapped_lines_part_paragraphs(end):
    long = "word " * 50 + "end"
    document = open_file(end.join([" a", "b", " ", "c", long, "d", ""]).encode())
    assert [text for text, _ in paragraphs(document)] == [f"a{end}b", "c", long, "d"]


@settings(derandomize=True, deadline=None)
@given(st.text("ab #>=-`\r\n\t"), st.sampled_from(["", "a.md"]))
def test_only_white_space_lies_between_paragraphs(text, name):
    document = open_file(f"a{text}".encode(), name)
    assert " ".join(text for text, _ in paragraphs(document)).split() == document.text.split()


def test_markdown_keeps_its_marks_and_gives_roles():
    text = (
        "---\ntitle: 'Soil'\n---\n# One\nText\n\nTwo\n===\n> said\n\n```\n# code\n```\n[^1]: note"
    )
    document = open_file(text.encode(), "wrong.txt")
    assert (document.format, document.text, document.metadata.title) == ("md", text, "Soil")
    assert paragraphs(document)[1:] == [
        ("# One", Role.HEADING),
        ("Text", Role.BODY),
        ("Two\n===", Role.HEADING),
        ("> said", Role.QUOTATION),
        ("```\n# code\n```", Role.BODY),
        ("[^1]: note", Role.FOOTNOTE),
    ]


def test_the_name_decides_only_where_the_marks_do_not():
    assert [open_file(b"# one\ntext", name).format for name in ("a.MD", "a.txt")] == ["md", "txt"]


def test_limits_and_blank_files():
    document = open_file("größer".encode() * 100, characters=4)
    assert (document.text, document.reason) == ("größ", Reason.TRUNCATED)
    assert open_file(b" \n").reason is Reason.NO_TEXT
