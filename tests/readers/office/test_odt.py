from datetime import datetime

from tests.readers.office.zips import PREFIXES, odt, open_file, paragraphs, refusal
from textspur.document import Asides, Role
from textspur.outcome import Reason

STYLES = (
    '<style:style style:family="text" style:name="T1">'
    '<style:text-properties text:display="none"/></style:style>'
    '<style:style style:family="paragraph" style:name="P1" style:parent-style-name="Quotations"/>'
)
BODY = """
<text:tracked-changes><text:changed-region text:id="c1"><text:deletion>
  <office:change-info><dc:creator>Ann</dc:creator><dc:date>2020</dc:date></office:change-info>
  <text:p>removed</text:p></text:deletion></text:changed-region></text:tracked-changes>
<text:h>Method</text:h>
<text:p>One<text:s text:c="999999999"/>long<text:note><text:note-citation>1</text:note-citation
  ><text:note-body><text:p>foot</text:p></text:note-body></text:note><office:annotation
  ><dc:creator>Rita</dc:creator><text:p>Why?</text:p></office:annotation>
  sentence<text:span text:style-name="T1">filler</text:span><draw:frame><draw:text-box
  ><text:p>box</text:p></draw:text-box><svg:title>alt</svg:title></draw:frame>.</text:p>
<text:section text:display="none"><text:p>folded</text:p></text:section>
<table:table><table:table-row><table:table-cell><text:p text:style-name="P1">cell</text:p>
</table:table-cell></table:table-row></table:table>
"""


def test_text_and_asides():
    document = open_file(odt(BODY, STYLES))
    assert paragraphs(document) == [
        ("Method", Role.HEADING),
        ("One long sentence.", Role.BODY),
        ("foot", Role.FOOTNOTE),
        ("box", Role.BODY),
        ("cell", Role.QUOTATION),
    ]
    assert document.asides == Asides(["Why?"], ["removed"], ["filler", "folded"])
    metadata = document.metadata
    assert (metadata.comment_authors, metadata.revision_authors) == (["Rita"], ["Ann"])


def test_metadata():
    meta = (
        "<meta:initial-creator>Ann</meta:initial-creator><dc:creator>Bob</dc:creator>"
        "<meta:generator>Writer/7.4$Linux</meta:generator><dc:date>2020-01-02T03:04:05.39</dc:date>"
        "<meta:keyword>a</meta:keyword><meta:keyword>b</meta:keyword>"
        "<meta:editing-duration>P1DT1M1S</meta:editing-duration>"
        '<meta:user-defined meta:name="Course">Soil</meta:user-defined>'
    )
    metadata = open_file(odt("<text:p>text</text:p>", meta=meta)).metadata
    assert (metadata.authors, metadata.last_modified_by) == (["Ann"], "Bob")
    assert metadata.modified == datetime(2020, 1, 2, 3, 4, 5, 390_000)
    assert (metadata.application_version, metadata.editing_seconds) == ("7.4", 86_461)
    assert (metadata.keywords, metadata.custom) == (["a", "b"], {"Course": "Soil"})


def test_a_password_is_refused():
    secret = "<manifest:encryption-data><manifest:algorithm/></manifest:encryption-data>"
    manifest = {"META-INF/manifest.xml": f"<m {PREFIXES}>{secret}</m>"}
    assert refusal(odt("", others=manifest)) is Reason.ENCRYPTED
