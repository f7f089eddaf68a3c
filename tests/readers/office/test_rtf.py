from datetime import datetime
from hashlib import sha256

import pytest

from tests.readers.office.zips import open_file, paragraphs, traces
from textspur.document import Asides, Role
from textspur.outcome import Reason

HEAD = (
    rb"{\rtf1\ansi\ansicpg1252{\fonttbl{\f0\fcharset0 A;}{\f1\fcharset204 B;}{\f2\fcharset128 C;}}"
    rb"{\colortbl;\red255\green255\blue255;\red0\green0\blue128;}"
    rb"{\stylesheet{Normal;}{\s1 heading 1;}}{\*\revtbl{Unknown;}{Ann;}}"
)
BODY = (
    rb"\pard\s1 Method\par\pard One {\deleted old }{\v filler}{\field{\*\fldinst REF x}"
    rb"{\fldrslt long}}{\footnote\pard\chftn foot}{\*\atnauthor Rita}{\*\annotation Why?} sentence"
    rb"{\shp{\*\shpinst{\sp{\sn a}{\sv 1}}{\shptxt box\par}}{\shprslt box}}{\*\new {x\}}}.\par"
    rb"{\header running head}\intbl a\cell b\cell\row}"
)


@pytest.mark.parametrize(
    ("source", "text"),
    [
        (rb"Gr\'f6\'dfe \{\\\}", "Größe {\\}"),
        (rb"{\f1\'e4\'e0} \'e4", "да ä"),
        (rb"\f2\'93\'fa\'96\{", "日本"),
        (rb"\u228\'e4\u246?{\uc2\u252 ue}\uc0\u223 e", "äöüße"),
        (rb"\u-10179?\u-8704?", "😀"),
        (rb"{\upr{?}{\*\ud{\u337?}}}", "ő"),
        (b"wrap\r\nped\\-ness\\\nnext", "wrappedness\n\nnext"),
        (rb"a{\pict\bin3 }{\}b{\*\other\bin1 }}c", "abc"),
        (rb"a{\cf1 x}b{\cf1\highlight2 c}", "a bc"),
    ],
)
def test_characters(source, text):
    document = open_file(HEAD + source + b"}")
    assert (document.text, document.reason) == (text, None)


def test_text_and_asides():
    document = open_file(HEAD + BODY)
    assert document.text == "Method\n\nOne long sentence.\n\nfoot\n\nbox\n\na\n\nb"
    assert [role for _, role in paragraphs(document)[:3]] == [Role.HEADING, "body", Role.FOOTNOTE]
    assert document.asides == Asides(["Why?"], ["old"], ["filler"])
    metadata = document.metadata
    assert (metadata.comment_authors, metadata.revision_authors) == (["Rita"], ["Ann"])


def test_metadata():
    document = open_file(
        HEAD + rb"{\*\rsidtbl\rsid255}{\*\generator Pad 5;}{\info{\author J\'fcrgen}{\edmins3}"
        rb"{\creatim\yr2020\mo1\dy2\hr3\min4}{\printim\yr0\mo0\dy0}}\rsidroot16 "
        rb"{\*\userprops{\propname Course}\proptype30{\staticval Soil}}{\pict\pngblip 41 42}x}"
    )
    metadata = document.metadata
    assert (document.text, metadata.authors, metadata.application) == ("x", ["Jürgen"], "Pad 5")
    assert (metadata.created, metadata.printed) == (datetime(2020, 1, 2, 3, 4), None)
    assert (metadata.editing_seconds, metadata.custom) == (180, {"Course": "Soil"})
    assert traces(document) == {
        ("picture", sha256(b"AB").hexdigest()),
        ("revision_save_id", "000000FF"),
        ("revision_save_root", "00000010"),
    }


def test_a_file_that_was_cut_off_says_so():
    document = open_file(HEAD + b"The sta")
    assert (document.text, document.reason) == ("The sta", Reason.DAMAGED_PART)


@pytest.mark.parametrize(
    ("info", "authors", "editor"),
    [
        (rb"{\author Ann}{\author Bob}", ["Ann"], "Bob"),
        (rb"{\author }{\author Bob}", [], "Bob"),
        (rb"{\author Ann}{\operator Cy}{\author Bob}", ["Ann"], "Cy"),
    ],
)
def test_a_second_author_is_the_last_editor(info, authors, editor):
    metadata = open_file(HEAD + rb"{\info" + info + b"}x}").metadata
    assert (metadata.authors, metadata.last_modified_by) == (authors, editor)


ROW = rb"\pard\intbl{\cf1 one}\cell\cell{\cf1 two}\cell"
SHADED = rb"\trowd\cellx1\cellx2\clcbpat2\cellx3"


@pytest.mark.parametrize(
    ("source", "hidden"),
    [
        (rb"\trowd\cellx1\cellx2\cellx3" + ROW + rb"\row", "one two"),
        (SHADED + ROW + rb"\row" + ROW + rb"\row", "one one"),
        (SHADED + rb"\intbl\cell\cell\cell\row\cell\cell{\cf1 two}\cell\row", ""),
        (SHADED + ROW + rb"\row" + ROW + rb"{\trowd\clcbpat2\cellx1\cellx2\cellx3\row}", "one two"),
        (rb"\trowd\clshdng8000\cellx1\cellx2\clbgcross\cellx3" + ROW + rb"\row", ""),
        (rb"\trowd\trcbpat2\cellx1\cellx2\cellx3" + ROW + rb"\row", ""),
        (rb"\trowd\cellx1\intbl{\cf1 one}\nestcell{\*\nesttableprops\nestrow}\cell\row", ""),
        (ROW + rb"\row", ""),
    ],
)
def test_white_text_in_a_table_is_hidden_where_its_cell_is_white(source, hidden):
    assert " ".join(open_file(HEAD + source + b"}").asides.hidden).split() == hidden.split()


@pytest.mark.parametrize(("sign", "flags"), [(b"_", []), (b'"', ["hidden_text"])])
def test_of_hidden_signs_only_quotation_marks_are_flagged(sign, flags):
    document = open_file(HEAD + rb"Some {\cf1 " + sign + b"}words}")
    assert [flag.name for flag in document.flags] == flags
