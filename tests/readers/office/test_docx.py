from datetime import UTC, datetime
from hashlib import sha256

import pytest

from tests.readers.office.zips import (
    docx,
    links,
    open_file,
    paragraph,
    paragraphs,
    refusal,
    run,
    traces,
)
from textspur.document import Asides, Flag, Role
from textspur.outcome import Reason

WHITE = '<w:color w:val="FFFFFF"/>'
DARK = '<w:shd w:val="clear" w:fill="000080"/>'


def field(step):
    return f'<w:r><w:fldChar w:fldCharType="{step}"/></w:r>'


def cell(content, formatting=""):
    return f"<w:tbl><w:tr><w:tc><w:tcPr>{formatting}</w:tcPr>{content}</w:tc></w:tr></w:tbl>"


def test_changes_are_accepted_and_their_authors_kept():
    body = paragraph(
        run("The ")
        + '<w:del w:author="Ann"><w:r><w:delText>old</w:delText></w:r></w:del>'
        + f'<w:ins w:author="Bob">{run("new")}</w:ins>',
        '<w:rPr><w:del w:author="Ann"/></w:rPr>',
    ) + paragraph(
        run(" text", '<w:rPrChange w:author="Cy"><w:rPr><w:vanish/></w:rPr></w:rPrChange>')
        + f'<w:moveFrom w:author="Ann">{run("moved")}</w:moveFrom>'
    )
    document = open_file(docx(body))
    assert document.text == "The new text"
    assert document.asides == Asides(deleted=["old", "moved"])
    assert document.metadata.revision_authors == ["Ann", "Bob", "Cy"]


def test_field_codes_are_left_out_even_when_nested():
    inner = field("begin") + field("separate") + run("operand") + field("end")
    code = "<w:r><w:instrText>IF</w:instrText></w:r>" + inner
    body = paragraph(field("begin") + code + field("separate") + run("result") + field("end"))
    unended = paragraph(field("begin")) + paragraph("next")
    assert open_file(docx(body + unended)).text == "result\n\nnext"


@pytest.mark.parametrize(
    "options", [{}, {"namespace": "http://purl.oclc.org/ooxml/wordprocessingml/main"}]
)
def test_notes_boxes_tables_and_controls_come_once(options):
    box = f"<w:txbxContent>{paragraph('box')}</w:txbxContent>"
    twice = f"<AlternateContent><Choice>{box}</Choice><Fallback>{box}</Fallback></AlternateContent>"
    marks = '<w:r><w:footnoteReference w:id="2"/><w:endnoteReference w:id="2"/></w:r>'
    data = docx(
        paragraph(run("One ") + marks + f"<w:r>{twice}</w:r>" + run("sentence."))
        + cell(paragraph("cell"))
        + f"<w:sdt><w:sdtContent>{paragraph('control')}</w:sdtContent></w:sdt>",
        footnotes=f'<w:footnote w:id="2">{paragraph("foot")}</w:footnote>',
        endnotes=f'<w:endnote w:id="2">{paragraph("end")}</w:endnote>',
        comments=f'<w:comment w:author="Rita">{paragraph("Why?")}</w:comment>',
        header=paragraph("running head"),
        **options,
    )
    document = open_file(data)
    assert document.text == "One sentence.\n\nfoot\n\nend\n\nbox\n\ncell\n\ncontrol"
    assert [one.role for one in document.paragraphs[1:4]] == [Role.FOOTNOTE] * 2 + [Role.BODY]
    assert (document.asides.comments, document.metadata.comment_authors) == (["Why?"], ["Rita"])
    assert document.metadata.raw["headers_and_footers"] == ["running head"]
    assert (document.reason, document.page_starts) == (None, [])


@pytest.mark.parametrize(
    ("formatting", "seen"),
    [
        ("<w:vanish/>", "ab"),
        ('<w:sz w:val="2"/>', "ab"),
        ('<w:rStyle w:val="Secret"/>', "ab"),
        (WHITE, "a b"),
    ],
)
def test_hidden_runs_are_set_aside(formatting, seen):
    styles = '<w:style w:styleId="Secret"><w:rPr><w:vanish/></w:rPr></w:style>'
    body = paragraph(run("a") + run("filler", formatting) + run("b"))
    document = open_file(docx(body, styles=styles))
    assert (document.text, document.asides.hidden) == (seen, ["filler"])
    assert document.flags == [Flag("hidden_text")]


@pytest.mark.parametrize(
    "data",
    [
        docx(paragraph(run("seen", WHITE), DARK)),
        docx(cell(paragraph(run("seen", WHITE)), DARK)),
        docx(paragraph(run("seen", WHITE)), background='<w:background w:color="101010"/>'),
        docx(paragraph('<w:r><anchor behindDoc="1"><x/></anchor></w:r>' + run("seen", WHITE))),
        docx(paragraph(run("seen", '<w:vanish w:val="0"/>') + run(" ", WHITE))),
    ],
    ids=["paragraph", "cell", "page", "picture", "switched off"],
)
def test_text_that_can_be_seen_raises_no_flag(data):
    document = open_file(data)
    assert (document.text, document.flags) == ("seen", [])


def test_styles_give_roles_through_inheritance_but_cannot_exclude_prose():
    styles = "".join(
        f'<w:style w:styleId="{key}"><w:name w:val="{name}"/><w:basedOn w:val="{base}"/></w:style>'
        for key, name, base in ["a1a", ("b", "heading 2", ""), "c3b", ("d", "toc 1", "")]
    )
    texts = [("a", "Loop"), ("c", "Method"), ("d", "Method 3"), ("d", "Prose. " * 99)]
    body = "".join(paragraph(text, f'<w:pStyle w:val="{key}"/>') for key, text in texts)
    roles = [one.role for one in open_file(docx(body, styles=styles)).paragraphs]
    assert roles == [Role.BODY, Role.HEADING, Role.CONTENTS, Role.BODY]


def test_bold_lines_are_headings_where_no_styles_are_used():
    bold = paragraph(run("Results", "<w:b/>"))
    body = bold + cell(bold) + paragraph(run("Mind this.", "<w:b/>"))
    assert [role for _, role in paragraphs(open_file(docx(body)))] == ["heading", "body", "body"]
    styled = paragraph("Chapter", '<w:outlineLvl w:val="0"/>') * 3
    assert paragraphs(open_file(docx(styled + bold)))[-1] == ("Results", Role.BODY)


def test_look_alikes_and_soft_hyphens_are_mended():
    document = open_file(docx(paragraph("The ex\u0430m\xadple")))
    assert (document.text, document.flags) == ("The example", [Flag("look_alike_letters")])


def test_metadata_and_traces():
    data = docx(
        paragraph("text"),
        {
            "docProps/core.xml": "<c><title> Soil </title><creator>Ann</creator>"
            "<keywords>a; b, a</keywords><revision>-1</revision>"
            "<created>2020-01-02T03:04:05.25Z</created>"
            "<lastPrinted>1601-01-01T00:00:00Z</lastPrinted></c>",
            "docProps/app.xml": "<p><TotalTime>2</TotalTime><Template>Ghost.dotx</Template></p>",
            "docProps/custom.xml": '<p><property name="n"><i4>3</i4></property></p>',
            "word/media/a.png": b"picture",
            "word/embeddings/table.xlsx": b"",
        },
        settings='<w:rsids><w:rsidRoot w:val="00ab12cd"/><w:rsid w:val="00000F00"/></w:rsids>'
        '<w:docId w:val="{aa-11}"/>',
    )
    document = open_file(data)
    metadata = document.metadata
    assert (metadata.title, metadata.authors, metadata.keywords) == ("Soil", ["Ann"], ["a", "b"])
    assert metadata.created == datetime(2020, 1, 2, 3, 4, 5, 250_000, UTC)
    assert (metadata.printed, metadata.revision_count) == (None, None)
    assert (metadata.editing_seconds, metadata.custom) == (120, {"n": 3})
    assert metadata.raw["core"]["lastPrinted"] == "1601-01-01T00:00:00Z"
    assert metadata.raw["attachments"] == ["word/embeddings/table.xlsx"]
    assert traces(document) == {
        ("document_id", "AA-11"),
        ("picture", sha256(b"picture").hexdigest()),
        ("revision_save_id", "00000F00"),
        ("revision_save_root", "00AB12CD"),
        ("template", "Ghost.dotx"),
    }


def test_missing_editing_time_is_unknown_and_normal_is_no_trace():
    app = {"docProps/app.xml": "<p><Template>Normal.dotm</Template></p>"}
    metadata = open_file(docx(paragraph("text"), app)).metadata
    assert (metadata.editing_seconds, metadata.traces) == (None, [])


@pytest.mark.parametrize("part", ["styles", "footnotes", "comments", "settings", "header"])
def test_a_broken_part_costs_only_itself(part):
    document = open_file(docx(paragraph("text"), **{part: "<broken"}))
    assert (document.text, document.reason) == ("text", Reason.DAMAGED_PART)


def test_a_broken_body_keeps_what_precedes_the_damage():
    document = open_file(docx(paragraph("kept") + "<w:p></broken>"))
    assert (document.text, document.reason) == ("kept", Reason.DAMAGED_PART)
    assert refusal(docx("</broken>")) is Reason.DAMAGED


def test_no_text():
    assert open_file(docx(paragraph(" "))).reason is Reason.NO_TEXT


def with_inserted(data):
    body = paragraph("before") + '<w:altChunk r:id="r0"/>' + paragraph("after")
    parts = {"word/_rels/document.xml.rels": links(("aFChunk", "chunk")), "word/chunk": data}
    return docx(body, parts)


@pytest.mark.parametrize(
    "data",
    [
        docx(paragraph("one") + paragraph("two")),
        rb"{\rtf1 one\par two}",
        b"one\n\ntwo",
        b"<html><p>one<p>two",
    ],
)
def test_an_inserted_file_is_read_in_its_place(data):
    document = open_file(with_inserted(data))
    assert (document.text, document.reason) == ("before\n\none\n\ntwo\n\nafter", None)


def test_an_inserted_file_keeps_its_hidden_text_and_its_people():
    inner = f'<w:ins w:author="Bob">{run("seen")}</w:ins>' + run("filler", "<w:vanish/>")
    document = open_file(with_inserted(docx(paragraph(inner))))
    assert (document.asides.hidden, document.flags) == (["filler"], [Flag("hidden_text")])
    assert document.metadata.revision_authors == ["Bob"]


@pytest.mark.parametrize("data", [b"<?xml version='1.0'?><one/>", b"PK\x03\x04 cut off"])
def test_an_inserted_file_that_cannot_be_read_costs_only_itself(data):
    document = open_file(with_inserted(data))
    assert (document.text, document.reason) == ("before\n\nafter", Reason.DAMAGED_PART)


def test_inserted_files_do_not_nest_without_end():
    data = b"innermost"
    for _ in range(10):
        data = with_inserted(data)
    document = open_file(data)
    assert ("innermost" in document.text, document.reason) == (False, Reason.DAMAGED_PART)
