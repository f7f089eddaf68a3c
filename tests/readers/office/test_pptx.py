from tests.readers.office.zips import LINKS, links, open_file, paragraphs, pptx, refusal, shape
from textspur.document import Asides, Role
from textspur.outcome import Reason


def talk():
    first = shape("Soil", "title") + shape("1", "sldNum") + shape("filler", "body", 'hidden="1"')
    last = f'<graphicFrame><nv/><chart xmlns:r="{LINKS}" r:id="r2"/></graphicFrame>'
    parts = {
        "ppt/_rels/0.xml.rels": links(
            ("notesSlide", "n.xml"), ("comments", "c.xml"), ("chart", "g.xml")
        ),
        "ppt/n.xml": f"<notes>{shape('Say hello')}</notes>",
        "ppt/c.xml": "<l><cm><text>Why?</text></cm>"
        "<cm><txBody><p><r><t>Because</t></r></p></txBody></cm></l>",
        "ppt/g.xml": f"<chart>{'<strCache><pt><v>Clay</v></pt></strCache>' * 2}</chart>",
    }
    return pptx([first, "", last], parts)


def test_slides_are_pages_in_the_order_shown():
    document = open_file(talk())
    assert paragraphs(document) == [
        ("Soil", Role.HEADING),
        ("Clay", Role.BODY),
        ("Say hello", Role.FOOTNOTE),
    ]
    assert (document.page_starts, document.reason) == ([0, 6, 6], None)
    assert document.asides == Asides(["Why?", "Because"], [], ["filler"])
    assert document.metadata.comment_authors == ["Rita Reviewer"]


def test_a_broken_slide_costs_only_itself():
    document = open_file(pptx(["<broken", shape("kept")]))
    assert (document.text, document.page_starts) == ("kept", [0, 0])
    assert document.reason is Reason.DAMAGED_PART


def test_too_many_slides():
    assert refusal(talk(), pages=2) is Reason.TOO_LARGE
