from datetime import UTC, datetime
from hashlib import sha256
from struct import pack

import pytest

from tests.readers.office import compounds
from tests.readers.office.compounds import counted, doc, plc, string_property, string_table
from tests.readers.office.zips import open_file, paragraphs, refusal, traces
from textspur.document import Asides, Role
from textspur.outcome import Reason

DELETED, HIDDEN, WHITE = b"\x00\x08\x01", b"\x3c\x08\x01", b"\x70\x68\xff\xff\xff\x00"


def with_everything():
    return doc(
        [
            ("😀\x02\x08 One ", b""),
            ("old\r", DELETED),
            ("filler", HIDDEN),
            ("\x13 IF \x13 A \x14x\x15 \x14long\x15", b""),
            ("i", WHITE),
            ("sentence.\rcell\x07\x07", b""),
        ],
        stories={1: "\x02foot\r", 2: "head\r", 4: "\x05Why?\r", 6: "box\r\r"},
        tables={
            2: plc([2, 99], b"\1\0"),
            3: plc([0, 6, 7]),
            5: plc([0, 6, 7]),
            36: counted("Rita"),
            40: plc([3, 99], pack("<I22x", 7)),
            51: string_table("Unknown", "Ann", " "),
            56: plc([0, 4, 5], pack("<14xI4x", 7) + bytes(22)),
            71: string_table("Bob", "A:\\a.doc", "Bob", "C:\\b.doc"),
            113: pack("<I20xI", 1, 0xAB),
        },
    )


def test_text_asides_and_people():
    document = open_file(with_everything())
    assert paragraphs(document) == [
        ("😀 One long sentence.", Role.BODY),
        ("foot", Role.FOOTNOTE),
        ("box", Role.BODY),
        ("cell", Role.BODY),
    ]
    assert (document.asides, document.reason) == (Asides(["Why?"], ["old"], ["filler", "i"]), None)
    metadata = document.metadata
    assert (metadata.comment_authors, metadata.revision_authors) == (["Rita"], ["Ann"])
    assert metadata.saved_by == ["Bob"]
    assert metadata.raw["saved_by"][1] == {"name": "Bob", "path": "C:\\b.doc"}
    assert traces(document) == {("revision_save_id", "000000AB")}


def test_properties_are_decoded_by_their_code_page():
    summary = {
        1: pack("<IH2x", 2, 1250),
        4: string_property("Aleš Dvořák", "cp1250"),
        10: pack("<IQ", 64, 600_000_000),
        11: pack("<IQ", 64, 0),
        12: pack("<IQ", 64, 132_223_104_005_000_000),
    }
    custom = {
        0: pack("<3I", 1, 2, 5) + "Kurs\0\0".encode("utf-16-le"),
        1: pack("<IH2x", 2, 1200),
        2: string_property("Půda", "utf-16-le"),
    }
    streams = {
        "\x05SummaryInformation": compounds.property_sets((b"", summary)),
        "\x05DocumentSummaryInformation": compounds.property_sets(
            (b"", {15: string_property("Müller", "cp1252")}), (compounds.USER_DEFINED, custom)
        ),
        "Data": b"junk" + pack("<HHI17x", 0x6E00, 0xF01E, 20) + b"PNG",
    }
    document = open_file(doc([("text\r", b"")], streams=streams))
    metadata = document.metadata
    assert (metadata.authors, metadata.company) == (["Aleš Dvořák"], "Müller")
    assert (metadata.created, metadata.printed) == (
        datetime(2020, 1, 1, 0, 0, 0, 500000, UTC),
        None,
    )
    assert (metadata.editing_seconds, metadata.custom) == (60, {"Kurs": "Půda"})
    assert traces(document) == {("picture", sha256(b"PNG").hexdigest())}


def test_word_6_takes_its_code_page_from_its_fonts():
    assert open_file(compounds.old_doc("před lety\r".encode("cp1250"), 238)).text == "před lety"


def test_a_broken_table_costs_only_itself():
    document = open_file(doc([("text\r", b"")], tables={1: b"\xff"}))
    assert (document.text, document.reason) == ("text", Reason.DAMAGED_PART)


def test_passwords_are_refused():
    assert refusal(doc([("text\r", b"")], flags=0x100)) is Reason.ENCRYPTED
    assert refusal(compounds.compound({"EncryptedPackage": b""})) is Reason.ENCRYPTED


IN_TABLE, ROW_END = b"\x16\x24\x01", b"\x16\x24\x01\x17\x24\x01"
NO_SHADE, NAVY = b"\0\0\0\xff" * 2 + b"\0\0", b"\0\0\0\xff\0\0\x80\0\0\0"


@pytest.mark.parametrize(
    ("row", "hidden"),
    [
        (ROW_END, ["one\ntwo", "three"]),
        (ROW_END + b"\x12\xd6\x14" + NO_SHADE + NAVY, ["one", "three"]),
        (ROW_END + b"\x09\xd6\x02\x20\x01", ["two", "three"]),
        (ROW_END + b"\x60\xd6\x0a" + NAVY, ["three"]),
        (b"\x46\x66\0\0\0\0", ["three"]),
    ],
    ids=["plain", "second cell", "Word 97", "whole table", "stored apart"],
)
def test_white_text_in_a_table_is_hidden_where_its_cell_is_white(row, hidden):
    texts = ["one\x07", "two\x07", "\x07", "seen\x07", "three\x07", "\x07"]
    runs = [(text, b"" if "seen" in text else WHITE) for text in texts]
    marks = [IN_TABLE, IN_TABLE, row, IN_TABLE, IN_TABLE, ROW_END]
    document = open_file(doc(runs, paragraphs=marks))
    assert (document.asides.hidden, document.reason) == (hidden, None)
