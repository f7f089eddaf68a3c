"""Text that a file does not store as plain runs: fields, formulas and drop caps."""

from struct import pack

import pytest

from tests.readers.office.compounds import counted, doc, string_table
from tests.readers.office.zips import docx, odt, open_file, paragraph, pptx, run

MATH = "http://schemas.openxmlformats.org/officeDocument/2006/math"


def field(code, data="", result=""):
    mark = '<w:r><w:fldChar w:fldCharType="{}">{}</w:fldChar></w:r>'.format
    result = result and mark("separate", "") + run(result)
    code = f"<w:r><w:instrText>{code}</w:instrText></w:r>"
    return docx(paragraph(mark("begin", data) + code + result + mark("end", "")))


def rtf(source):
    return rb"{\rtf1 " + source.encode() + b"}"


@pytest.mark.parametrize("result", ["", "stored"])
@pytest.mark.parametrize(
    ("code", "shown"),
    [(" MACROBUTTON None Two words ", "Two words"), (r'SYMBOL 97 \f "Symbol"', "α"), ("XE a", "")],
)
def test_a_field_without_a_result_may_show_its_code(code, shown, result):
    escaped = code.replace("\\", "\\\\")
    files = [
        field(code, result=result),
        doc([(f"\x13{code}\x14{result}\x15\r", b"")]),
        rtf(rf"{{\field{{\*\fldinst {{\b {escaped}}}}}{{\fldrslt {result}}}}}"),
    ]
    assert [open_file(data).text for data in files] == [result or shown] * 3


def test_a_drop_down_shows_its_choice():
    entries = '<w:result w:val="1"/><w:listEntry w:val="one"/><w:listEntry w:val="two"/>'
    values = [("ListEntry", "one"), ("ListEntry", "two"), ("Selected", 1)]
    parameters = "".join(f'<param name="Dropdown_{key}" value="{value}"/>' for key, value in values)
    form = bytes(68) + pack("<I3H", 0xFFFFFFFF, 2 | 1 << 2, 0, 0) + counted("name") + bytes(24)
    files = [
        field("FORMDROPDOWN", f"<w:ffData><w:ddList>{entries}</w:ddList></w:ffData>"),
        odt(f'<text:p><fieldmark type="field.FORMDROPDOWN">{parameters}</fieldmark></text:p>'),
        rtf(r"{\field{\*\fldinst FORMDROPDOWN{\*\formfield\ffres1{\*\ffl one}{\*\ffl two}}}}"),
        doc(
            [("\x13FORMDROPDOWN", b""), ("\x01", pack("<HI", 0x6A03, 0)), ("\x15\r", b"")],
            streams={"Data": form + string_table("one", "two")},
        ),
    ]
    assert [open_file(data).text for data in files] == ["two"] * 4


def parts(name, properties="", **texts):
    inner = "".join(
        f"<{key}>{text and f'<r><t>{text}</t></r>'}</{key}>" for key, text in texts.items()
    )
    return f'<{name} xmlns="{MATH}"><{name}Pr>{properties}</{name}Pr>{inner}</{name}>'


@pytest.mark.parametrize(
    ("formula", "text"),
    [
        (parts("f", num="1", den="2") + run("+") + parts("d", e="a+b"), "1/2+(a+b)"),
        (parts("f", num="a+b", den="2c"), "(a+b)/(2c)"),
        (parts("d", '<begChr val="["/><endChr val=""/>', e="a"), "[a"),
        (parts("sSubSup", e="x", sub="i", sup="2"), "x_i^2"),
        (parts("rad", deg="", e="x+1"), "√(x+1)"),
        (parts("nary", '<chr val="∑"/>', sub="i=1", sup="n", e="i"), "∑_(i=1)^n i"),
        (parts("func", fName="sin", e="x"), "sin x"),
    ],
)
def test_a_formulas_parts_stay_apart(formula, text):
    assert open_file(docx(paragraph(formula))).text == text
    slide = f"<p><m>{formula.replace('w:', '')}</m></p>"
    assert open_file(pptx([slide])).text == text


def test_changes_in_a_formula_are_accepted():
    brackets = parts("d", "<ctrlPr><w:del/></ctrlPr>", e="a")
    changes = "<r><w:del><t>b</t></w:del></r><r><w:ins><t>c</t></w:ins></r>"
    assert open_file(docx(paragraph(brackets + changes))).text == "ac"


def test_a_formula_in_rtf():
    assert open_file(rtf(r"{\*\moMath{\mf{\mnum{\mr 1}}{\mden{\mr 2}}}}")).text == "(1)/(2)"


def test_a_drop_cap_joins_its_word():
    cap = paragraph("W", '<w:framePr w:dropCap="drop"/>')
    assert open_file(docx(cap + paragraph("hen") + cap)).text == "When\n\nW"
    assert open_file(rtf(r"\dropcapt1 W\par\pard hen\par next")).text == "When\n\nnext"
