"""Colours, widths and the Symbol font mean the same in every format."""

from struct import pack

import pytest

from tests.readers.office.compounds import doc
from tests.readers.office.zips import docx, odt, open_file, paragraph, run
from textspur.document import Flag


def in_odt(text, properties):
    style = (
        '<style:style style:family="text" style:name="T">'
        f"<style:text-properties {properties}/></style:style>"
    )
    return odt(f'<text:p>a <text:span text:style-name="T">{text}</text:span></text:p>', style)


def in_docx(text, properties, around=""):
    return docx(paragraph(run("a ") + run(text, properties), around))


def in_doc(text, modifiers):
    names = (name.encode("utf-16-le") + b"\0\0" for name in ("Wingdings", "Symbol"))
    fonts = b"".join(bytes([39 + len(name)]) + bytes(39) + name for name in names)
    return doc([("a ", b""), (text, modifiers), ("\r", b"")], tables={15: b"\2\0\0\0" + fonts})


def in_rtf(text, words, *colours):
    table = "".join(r"\red{}\green{}\blue{};".format(*bytes.fromhex(one)) for one in colours)
    fonts = r"{\fonttbl{\f0 Arial;}{\f1\fcharset2 Symbol;}}"
    return rf"{{\rtf1{fonts}{{\colortbl;{table}}}a {{{words} {text}}}}}".encode()


def is_hidden(data):
    document = open_file(data)
    found = document.text, document.asides.hidden, document.flags
    assert found in [("a", ["word"], [Flag("hidden_text")]), ("a word", [], [])]
    return bool(document.flags)


@pytest.mark.parametrize(
    ("colour", "ground", "hidden"),
    [
        ("000000", "000000", True),
        ("000000", "111111", True),
        ("FFFFFF", "EEEEEE", True),
        ("C00000", "C40404", True),
        ("FFFFFF", "000080", False),
        ("FFFFFF", "C0C0C0", False),
        ("FFFF00", "FFFFFF", False),
        ("000000", "404040", False),
    ],
)
def test_contrast(colour, ground, hidden):
    files = [
        in_docx("word", f'<w:color w:val="{colour}"/><w:shd w:val="clear" w:fill="{ground}"/>'),
        in_odt("word", f'fo:color="#{colour}" fo:background-color="#{ground}"'),
        in_doc("word", bytes.fromhex(f"7068{colour}00 71ca0a 000000ff {ground}00 0000")),
        in_rtf("word", r"\cf1\chcbpat2", colour, ground),
        f'<!doctype html><p>a <b style="color:#{colour};background:#{ground}">word</b>'.encode(),
    ]
    assert list(map(is_hidden, files)) == [hidden] * 5


@pytest.mark.parametrize(("percent", "number", "hidden"), [(5, 2, True), (50, 8, False)])
def test_white_on_a_pattern(percent, number, hidden):
    files = [
        in_docx("word", f'<w:color w:val="FFFFFF"/><w:shd w:val="pct{percent}"/>'),
        in_doc("word", b"\x42\x2a\x08" + pack("<HH", 0x4866, number << 10)),
        in_rtf("word", rf"\cf1\chshdng{percent}00", "FFFFFF"),
    ]
    assert list(map(is_hidden, files)) == [hidden] * 3


@pytest.mark.parametrize(
    ("percent", "twips", "hidden"), [(1, 0, True), (100, -400, True), (60, -20, False)]
)
def test_width_and_spacing(percent, twips, hidden):
    files = [
        in_docx("word", f'<w:w w:val="{percent}"/><w:spacing w:val="{twips}"/>'),
        in_odt("word", f'style:text-scale="{percent}%" fo:letter-spacing="{twips / 20}pt"'),
        in_doc("word", pack("<3Hh", 0x4852, percent, 0x8840, twips)),
        in_rtf("word", rf"\charscalex{percent}\expndtw{twips}"),
    ]
    assert list(map(is_hidden, files)) == [hidden] * 4


@pytest.mark.parametrize(
    ("properties", "hidden"),
    [
        ("<textFill><noFill/></textFill>", True),
        ("<textOutline><solidFill/></textOutline><textFill><noFill/></textFill>", False),
        ('<textFill><solidFill><srgbClr val="000000"/></solidFill></textFill>', True),
        ('<w:color w:val="000000"/>', True),
        ('<w:color w:val="000000"/><w:highlight w:val="yellow"/>', False),
        ('<w:color w:val="FFFFFF"/><w:highlight w:val="white"/>', True),
        ('<w:color w:val="auto"/>', False),
    ],
)
def test_fills_and_layers_on_a_black_paragraph(properties, hidden):
    assert is_hidden(in_docx("word", properties, '<w:shd w:fill="000000"/>')) == hidden


@pytest.mark.parametrize(
    "data",
    [
        in_docx("a\uf06d\xb3", '<w:rFonts w:ascii="Symbol"/>'),
        docx(
            paragraph(run("a α") + '<w:r><w:sym w:font="Symbol" w:char="F06D"/></w:r>' + run("≥"))
        ),
        in_odt("a\uf06d\xb3", 'style:font-name="Symbol1"'),
        in_doc("a\uf06d\xb3", pack("<HH", 0x4A4F, 1)),
        in_rtf(r"a\u-3987?\'b3", r"\f1"),
    ],
    ids=["docx", "sym", "odt", "doc", "rtf"],
)
def test_the_symbol_font(data):
    assert open_file(data).text == "a αµ≥"


@pytest.mark.parametrize(("font", "text"), [(1, "a ∫∫"), (0, "a")])
def test_signs_inserted_in_a_doc(font, text):
    assert open_file(in_doc("((", pack("<3H", 0x6A09, font, 0xF0F2))).text == text
