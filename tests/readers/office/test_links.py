"""A link to a missing part is damage only where the file uses it."""

import pytest

from tests.readers.office.zips import docx, links, open_file, paragraph, pptx, shape, xlsx
from textspur.outcome import Reason


@pytest.mark.parametrize(
    ("use", "reason"), [("", None), ('<drawing id="r0"/>', Reason.DAMAGED_PART)]
)
def test_a_sheets_drawing(use, reason):
    parts = {"xl/_rels/sheet.xml.rels": links(("drawing", "gone.xml"))}
    document = open_file(xlsx("<row><c><v>1</v></c></row>", parts, use))
    assert (document.text, document.reason) == ("Data\n\n1", reason)


@pytest.mark.parametrize(
    ("kind", "use"),
    [
        ("header", '<w:sectPr><w:headerReference r:id="r0"/></w:sectPr>'),
        ("footer", paragraph("", '<w:sectPr><w:footerReference r:id="r0"/></w:sectPr>')),
        ("footnotes", paragraph('<w:r><w:footnoteReference w:id="1"/></w:r>')),
        ("endnotes", paragraph('<w:r><w:endnoteReference w:id="1"/></w:r>')),
        ("comments", paragraph('<w:r><w:commentReference w:id="1"/></w:r>')),
    ],
)
def test_a_documents_parts(kind, use):
    parts = {"word/_rels/document.xml.rels": links((kind, "gone.xml"))}
    assert open_file(docx(paragraph("text"), parts)).reason is None
    assert open_file(docx(paragraph("text") + use, parts)).reason is Reason.DAMAGED_PART


def test_a_slides_chart():
    parts = {"ppt/_rels/0.xml.rels": links(("chart", "gone.xml"))}
    assert open_file(pptx([shape("text")], parts)).reason is None
    assert (
        open_file(pptx([shape("text") + '<chart id="r0"/>'], parts)).reason is Reason.DAMAGED_PART
    )
