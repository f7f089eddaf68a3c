import hashlib
import io
from datetime import UTC, datetime

import msgspec
import pytest
from pypdf import PdfWriter

from tests.readers.pdf.making import pdf, picture, read, show, stream
from textspur.document import Trace

TEXT = show("Some words on a page.")
TITLE_PAGE = show("On the Growth of Mosses", 150, 600, size=26) + "".join(
    show(text, 200, 400 - 20 * n)
    for n, text in enumerate(["Bachelor thesis", "submitted by", "Jane Doe", "University of X"])
)
XMP = """<x:xmpmeta xmlns:x="adobe:ns:meta/">
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:a="http://ns.adobe.com/xap/1.0/"
 xmlns:mm="http://ns.adobe.com/xap/1.0/mm/" xmlns:prism="http://prismstandard.org/ns/"
 xmlns:e="http://ns.adobe.com/xap/1.0/sType/ResourceEvent#"
 a:CreatorTool="Typewriter" a:CreateDate="2020-05-06T07:08:09.25Z" prism:doi="doi:10.1000/x.1">
<dc:title><rdf:Alt><rdf:li xml:lang="de">Moose</rdf:li>
<rdf:li xml:lang="x-default">Mosses</rdf:li></rdf:Alt></dc:title>
<dc:creator><rdf:Seq><rdf:li>Jane Doe</rdf:li><rdf:li>John Roe</rdf:li></rdf:Seq></dc:creator>
<mm:DocumentID>uuid:01234567-89AB-CDEF-0123-456789ABCDEF</mm:DocumentID>
<mm:History><rdf:Seq><rdf:li e:action="saved" e:instanceID="xmp.iid:fedcba98"/></rdf:Seq>
</mm:History></rdf:Description></rdf:RDF></x:xmpmeta>"""


def metadata(content=TEXT, xmp=None, **options):
    if xmp:
        options |= {"extra": [stream(xmp, "/Type/Metadata")], "catalog": "/Metadata 4 0 R"}
    found = read(pdf(content, **options)).metadata
    assert msgspec.json.encode(found)
    return found


def test_the_info_dictionary_is_read_whole():
    found = metadata(
        info="/Title(Mosses)/Subject(Botany)/Keywords(moss, bog; moss)/Creator(Typewriter)"
        "/Producer(Press)/CreationDate(D:20200506070809Z)/ModDate(D:)/Course(B 12)/Marks[1 2.5]"
    )
    assert (found.title, found.title_source, found.subject) == ("Mosses", "metadata", "Botany")
    assert (found.application, found.producer) == ("Typewriter", "Press")
    assert found.keywords == ["moss", "bog"]
    assert (found.created, found.modified) == (datetime(2020, 5, 6, 7, 8, 9, tzinfo=UTC), None)
    assert found.custom == {"Course": "B 12", "Marks": [1, 2.5]}
    assert found.raw["info"]["ModDate"] == "D:"


@pytest.mark.parametrize(
    ("stored", "title"),
    [
        ("Größe 😀".encode("utf-16"), "Größe 😀"),
        (b"\xfe\xff" + "Gr\0öße\ud800".encode("utf-16-be", "surrogatepass"), "Größe"),
        ("Größe “č”".encode(), "Größe “č”"),
        ("Größe".encode("utf-8-sig"), "Größe"),
        (b"Gr\xf6\xdfe \x84 \x93t", "Größe — fit"),
    ],
)
def test_a_title_is_read_in_any_encoding(stored, title):
    assert metadata(info=f"/Title<{stored.hex()}>").title == title


@pytest.mark.parametrize(
    ("declared", "authors"),
    [
        ("Jane Doe; John Roe", ["Jane Doe", "John Roe"]),
        ("Jane Doe, John Roe and Ann Poe", ["Jane Doe", "John Roe", "Ann Poe"]),
        ("Doe, Jane Mary", ["Doe, Jane Mary"]),
        (" ", []),
    ],
)
def test_each_author_is_listed(declared, authors):
    assert metadata(info=f"/Author({declared})").authors == authors


def test_xmp_fills_the_gaps():
    found = metadata(xmp=XMP, info="/Author(Jane Doe / John Roe)")
    assert (found.title, found.authors) == ("Mosses", ["Jane Doe", "John Roe"])
    assert (found.application, found.doi) == ("Typewriter", "10.1000/x.1")
    assert found.created == datetime(2020, 5, 6, 7, 8, 9, 250_000, UTC)
    assert found.raw["xmp"]["xmpMM:History"][0]["stEvt:action"] == "saved"


def test_ids_become_traces_once_each():
    found = metadata(xmp=XMP, trailer=f"/ID[<{'0123456789abcdef' * 2}><{'0' * 32}>]")
    assert found.traces == [
        Trace("document_id", "0123456789abcdef" * 2),
        Trace("document_id", "fedcba98"),
    ]


def test_broken_metadata_costs_only_itself():
    assert metadata(xmp=XMP.replace("Moose", "R & \xff D")[:-60]).application == "Typewriter"
    assert metadata(xmp="\0 no XML", info="/Title(Kept)").title == "Kept"
    found = metadata(info="/Loop 3 0 R/Author 99 0 R/Title[/A 1]/ModDate 5/Producer(Kept)")
    assert (found.producer, found.authors, found.modified) == ("Kept", [], None)


def test_xmp_is_kept_to_a_depth_that_a_database_can_store():
    deep = XMP.replace("<dc:title>", "<a:x>" * 150 + "</a:x>" * 150 + "<dc:title>")
    found = metadata(xmp=deep)
    assert found.title == "Mosses"
    assert str(found.raw["xmp"]["xmp:x"]).count("{") == 16


def test_xmp_loads_no_outside_entity(tmp_path):
    (tmp_path / "private").write_text("private words")
    head = f'<!DOCTYPE x [<!ENTITY e SYSTEM "{(tmp_path / "private").as_uri()}">]>'
    found = metadata(xmp=head + XMP.replace("Mosses", "Mosses &e;"))
    assert found.raw["xmp"]["dc:title"] == ["Mosses", "Moose"]


@pytest.mark.parametrize("title", ["", "Microsoft Word - x.docx", "Untitled 1", "main.tex", "v_2"])
def test_an_unusable_title_gives_way_to_the_title_page(title):
    found = metadata(TITLE_PAGE, info=f"/Title({title})")
    assert (found.title, found.title_source) == ("On the Growth of Mosses", "title_page")


def test_a_usable_title_stays():
    assert metadata(TITLE_PAGE, info="/Title(Thesis on Node.js)").title == "Thesis on Node.js"


def test_comments_and_their_authors():
    note = "<</Subtype/Text/Rect[0 0 9 9]/T(John Roe)/Contents({})>>"
    link = "<</Subtype/Link/Rect[0 0 9 9]/Contents(A link)>>"
    document = read(pdf(TEXT, page=f"/Annots[{note.format('Source?')}{link}{note.format('Ok')}]"))
    assert document.asides.comments == ["Source?", "Ok"]
    assert document.metadata.comment_authors == ["John Roe"]
    assert "Source" not in document.text


@pytest.mark.parametrize("has_form", [True, False])
def test_form_fields_are_read_as_they_are_shown(has_form):
    widget = "<</Type/Annot/Subtype/Widget/Rect[72 {0} 272 {0}9]{1}>>"
    fields = [
        "/FT/Tx/T(name)/V(Jane Doe)",
        "/FT/Ch/Ff 131072/T(course)/V(b)/Opt[[(a)(Art)][(b)(Botany)]]",
        "/FT/Tx/T(unseen)/V(Unseen)/F 2",
        "/FT/Tx/T(pin)/V(Guarded)/Ff 8192",
    ]
    references = "[4 0 R 5 0 R 6 0 R 7 0 R]"
    data = pdf(
        TEXT,
        extra=[widget.format(60 - 10 * n, field) for n, field in enumerate(fields)],
        catalog=f"/AcroForm<</Fields{references}>>" * has_form,
        page=f"/Annots{references}",
    )
    document = read(data)
    assert sorted(document.text.split()) == sorted("Some words on a page. Jane Doe Botany".split())
    assert document.metadata.raw["form_fields"] == {
        "name": "Jane Doe",
        "course": "Botany",
        "unseen": "Unseen",
    }


def test_pictures_are_hashed_once_and_icons_not_at_all():
    pixels = bytes(range(100)) * 100
    found = metadata(
        TEXT + "100 0 0 100 0 0 cm /P Do /P Do /Icon Do",
        extra=[picture(pixels, 100), picture(bytes(64), 8)],
        resources="/XObject<</P 4 0 R/Icon 5 0 R>>",
    )
    assert found.traces == [Trace("picture", hashlib.sha256(pixels).hexdigest())]


def test_attachments_and_incremental_saves():
    data = pdf(TEXT)
    assert read(data).metadata.raw["incremental_saves"] == 0
    for name in ("a.txt", "b.txt"):
        writer, saved = PdfWriter(io.BytesIO(data), incremental=True), io.BytesIO()
        writer.add_attachment(name, b"notes")
        writer.write(saved)
        data = saved.getvalue()
    raw = read(data).metadata.raw
    assert (raw["incremental_saves"], raw["attachments"]) == (2, ["a.txt", "b.txt"])


def test_an_empty_second_index_is_no_save():
    data = pdf(TEXT)
    trailer = f"<</Size 6/Root 1 0 R/Prev {data.index(b'xref')}>>"
    data += f"xref\n0 0\ntrailer\n{trailer}\nstartxref\n{len(data)}\n%%EOF".encode()
    assert read(data).metadata.raw["incremental_saves"] == 0
