import base64
import io
import zlib

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pypdf import PdfWriter

from tests.readers.pdf.making import flags, pdf, picture, read, show, stream
from textspur.outcome import Reason, Refusal

PAGES = [show(f"Words on the {name} page.") for name in ("first", "second", "third")]
WHOLE = pdf(*PAGES, info="/Title(Mosses)")
PACKED = zlib.compress(PAGES[1].encode())
SCAN = {"extra": [picture(bytes(4), 2)], "resources": "/XObject<</Scan 4 0 R>>"}
SCANNED = "q 600 0 0 700 0 0 cm /Scan Do Q"


def refusal(data, **limits):
    with pytest.raises(Refusal) as caught:
        read(data, **limits)
    return caught.value.reason


def saved(writer):
    output = io.BytesIO()
    writer.write(output)
    return output.getvalue()


@pytest.mark.parametrize("algorithm", ["RC4-128", "AES-128", "AES-256"])
def test_only_a_real_password_locks_a_file(algorithm):
    def locked(password):
        writer = PdfWriter(clone_from=io.BytesIO(WHOLE))
        writer.encrypt(password, "owner", permissions_flag=0, algorithm=algorithm)
        return saved(writer)

    document = read(locked(""))
    assert (document.reason, document.metadata.title) == (None, "Mosses")
    assert "second" in document.text
    assert refusal(locked("user")) is Reason.ENCRYPTED


def test_a_file_cut_anywhere_is_refused():
    assert {refusal(WHOLE[:length]) for length in range(9, len(WHOLE) - 1, 7)} == {Reason.DAMAGED}


def test_a_file_cut_in_a_later_revision_is_refused():
    writer = PdfWriter(io.BytesIO(WHOLE), incremental=True)
    writer.add_metadata({"/Title": "Ferns"})
    data = saved(writer)
    assert read(data).metadata.title == "Ferns"
    lengths = range(len(WHOLE) + 2, len(data) - 2)
    assert {refusal(data[:length]) for length in lengths} == {Reason.DAMAGED}


def test_a_copy_into_reserved_space_is_refused_until_it_is_done():
    assert refusal(WHOLE[:-100].ljust(len(WHOLE), b"\0")) is Reason.DAMAGED


@pytest.mark.parametrize("junk", [b"\0" * 5000, b"<html>Downloaded from a portal</html>" * 200])
def test_junk_after_a_whole_file_is_ignored(junk):
    assert read(WHOLE + junk) == read(WHOLE)


@pytest.mark.parametrize(
    "broken",
    [
        stream(b"no deflate data", "/Filter/FlateDecode"),
        stream(PACKED[:-12], "/Filter/FlateDecode"),
        stream(PACKED[:30] + b"xx" + PACKED[32:], "/Filter/FlateDecode"),
        stream(base64.a85encode(PACKED[:-12]) + b"~>", "/Filter[/ASCII85Decode/FlateDecode]"),
        b"\0" * 50,
    ],
)
def test_broken_content_costs_its_page(broken):
    document = read(pdf(PAGES[0], broken, PAGES[2]))
    assert (document.reason, document.detail) == (Reason.DAMAGED_PART, "Damaged pages: 2.")
    assert "first" in document.text[: document.page_starts[1]]
    assert "third" in document.text[document.page_starts[2] :]


def test_a_missing_page_costs_that_page():
    document = read(WHOLE.replace(b"4 0 R 6 0 R", b"4 0 R 0 0 R"))
    assert (document.detail, len(document.page_starts)) == ("Damaged pages: 2.", 3)
    assert "third" in document.text


def test_a_file_with_no_readable_page_is_refused():
    assert refusal(pdf(stream(b"no deflate data", "/Filter/FlateDecode"))) is Reason.DAMAGED


def test_blank_pages_and_a_wrong_index_are_no_damage():
    assert read(pdf("", PAGES[0], stream(""))).reason is None
    document = read(WHOLE.replace(b"%PDF-1.7\n", b"%PDF-1.7\n% shifts every object\n"))
    assert (document.reason, document.text) == (None, read(WHOLE).text)


def test_the_limit_on_pages():
    assert refusal(WHOLE, pages=2) is Reason.TOO_LARGE
    assert read(WHOLE, pages=3).reason is None


@pytest.mark.parametrize("limit", [10, 24, 30, 60])
def test_the_limit_on_characters(limit):
    document = read(WHOLE, characters=limit)
    assert (document.reason, len(document.page_starts)) == (Reason.TRUNCATED, 3)
    assert 0 < len(document.text) <= limit
    assert read(WHOLE).text.startswith(document.text.rstrip())


def test_scans_have_no_text_even_with_a_header():
    stamped = SCANNED + " " + show("Scanned by the library", y=750)
    assert read(pdf("")).reason is Reason.NO_TEXT
    assert read(pdf(SCANNED, **SCAN)).reason is Reason.NO_TEXT
    assert read(pdf(PAGES[0], stamped, stamped, **SCAN)).reason is Reason.NO_TEXT
    assert read(pdf(*PAGES, stamped, **SCAN)).reason is None
    assert (
        read(pdf(SCANNED + " " + show("A short text layer", y=500, state="3 Tr"), **SCAN)).reason
        is None
    )


def test_unknown_glyphs_are_counted_and_many_make_the_document_partial(monkeypatch):
    monkeypatch.setattr(
        "textspur.readers.pdf.pages.Repair.mend",
        lambda self, page, text, objects, hidden: text.replace("#", "\ufffd"),
    )
    few = read(pdf(*PAGES, show("One w#rd is spoilt on this page.")))
    assert (few.reason, flags(few)) == (None, {"unknown_glyphs": (1, [4])})
    assert read(pdf(show("M#ny w#rds"))).reason is Reason.UNKNOWN_GLYPHS


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.tuples(st.integers(0, 10_000), st.binary(min_size=1, max_size=4)), max_size=5))
def test_any_damage_gives_a_document_or_a_refusal(changes):
    data = bytearray(pdf(*map(stream, PAGES), info="/Title(Mosses)/ModDate(D:2020)"))
    for place, noise in changes:
        data[place % len(data) : place % len(data) + len(noise)] = noise
    try:
        document = read(bytes(data))
    except Refusal as refused:
        assert refused.reason in (Reason.DAMAGED, Reason.TOO_LARGE)
    else:
        assert msgspec.json.encode(document)


def test_an_infinite_font_size_costs_no_other_line():
    lines = [show(f"Line {row} of the page goes on.", y=700 - 14 * row) for row in range(4)]
    vast = show("Vast words on a line of their own", y=600, size="9" * 39)
    assert read(pdf("".join([vast, *lines]))).text.count("of the page goes on") == 4
