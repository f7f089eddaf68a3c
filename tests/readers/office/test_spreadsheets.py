import io
import tracemalloc
from datetime import date
from struct import pack

import openpyxl
import pytest
import xlwt
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl.comments import Comment

from tests.readers.office.compounds import record, xls
from tests.readers.office.zips import links, open_file, refusal, shape, xlsx
from textspur.document import Role
from textspur.outcome import Reason

CELLS = [
    ("Größe", "General"),
    (0.1 + 0.2, "General"),
    (-12, '0 "days"'),
    (12.34, "[Red]0.00"),
    (0.25, "0%"),
    (date(2020, 1, 2), "dd.mm.yyyy"),
    (True, "General"),
]
SHOWN = "Data\n\nGröße\t0.3\t-12\t12.34\t25%\t2020-01-02\tTRUE\n\nKey\n\nanswer"


def saved(workbook):
    file = io.BytesIO()
    workbook.save(file)
    return file.getvalue()


def new_workbook():
    workbook = openpyxl.Workbook()
    workbook.active.title = "Data"
    for column, (value, code) in enumerate(CELLS, 1):
        workbook.active.cell(1, column, value).number_format = code
    workbook.active["A1"].comment = Comment("Why?", "Rita")
    workbook.create_sheet("Empty")
    key = workbook.create_sheet("Key")
    key["C7"], key.sheet_state = "answer", "veryHidden"
    return saved(workbook)


def old_workbook():
    workbook = xlwt.Workbook()
    sheet = workbook.add_sheet("Data")
    for column, (value, code) in enumerate(CELLS):
        sheet.write(0, column, value, xlwt.easyxf(num_format_str=code))
    key = workbook.add_sheet("Key")
    key.write(6, 2, "answer")
    key.visibility = 1
    return saved(workbook)


@pytest.mark.parametrize(("make", "format"), [(new_workbook, "xlsx"), (old_workbook, "xls")])
def test_cells_and_hidden_sheets(make, format):
    document = open_file(make())
    assert (document.format, document.text, document.reason) == (format, SHOWN, None)
    assert [one.role for one in document.paragraphs] == [Role.HEADING, Role.BODY] * 2
    assert document.metadata.raw["hidden_sheets"] == ["Key"]


def test_xlsx_notes():
    document = open_file(new_workbook())
    assert (document.asides.comments, document.metadata.comment_authors) == (["Why?"], ["Rita"])


def test_threads_text_boxes_and_rich_strings():
    parts = {
        "xl/strings.xml": "<sst><si><r><t>a_x0021_</t></r><rPh><t>aid</t></rPh></si></sst>",
        "xl/_rels/sheet.xml.rels": links(
            ("comments", "c.xml"), ("threadedComment", "t.xml"), ("drawing", "d.xml")
        ),
        "xl/c.xml": "<c><author>tc={1}</author>"
        '<comment ref="A1"><text><t>copy</t></text></comment></c>',
        "xl/t.xml": '<t><threadedComment ref="A1"><text>Why?</text></threadedComment></t>',
        "xl/d.xml": f"<d>{shape('box')}</d>",
    }
    cells = '<c t="s"><v>0</v></c><c t="s"><v>9</v></c><c t="inlineStr"><is><t>b</t></is></c>'
    document = open_file(xlsx(f"<row>{cells}</row>", parts, '<drawing id="r2"/>'))
    assert (document.text, document.reason) == ("Data\n\na!\tb\n\nbox", Reason.DAMAGED_PART)
    assert (document.asides.comments, document.metadata.comment_authors) == (["Why?"], [])


@pytest.mark.parametrize(
    "rows",
    [
        '<row><c r="A1"><v>1</v></c></row><row><c r="XFD1048576"><v>2</v></c></row>',
        "<row>" + '<c t="s"><v>0</v></c>' * 3000 + "</row>",
        "<row><c/><c/></row>" * 40_000,
    ],
    ids=["far corner", "repeated string", "many rows"],
)
def test_memory_follows_the_text_not_the_sheet(rows):
    data = xlsx(rows, {"xl/strings.xml": f"<sst><si><t>{'a' * 30_000}</t></si></sst>"})
    open_file(xlsx(""))
    tracemalloc.start()
    open_file(data, characters=1000)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 5_000_000


@settings(derandomize=True, max_examples=15, deadline=None)
@given(st.lists(st.tuples(st.sampled_from(["a", "ä", "ő"]), st.integers(1, 9000)), min_size=1))
def test_xls_strings_survive_being_split_across_records(pieces):
    texts = [letter * length for letter, length in pieces]
    workbook = xlwt.Workbook()
    sheet = workbook.add_sheet("Data")
    for row, text in enumerate(texts):
        sheet.write(row, 0, text)
    assert open_file(saved(workbook)).text.split() == ["Data", *texts]


def with_drawings():
    def drawn(kind, text):
        return (
            record(0x5D, pack("<3H", 0x15, 18, kind))
            + record(0x1B6, pack("<10xH6x", len(text)))
            + record(0x3C, b"\0" + text)
        )

    formula = record(0x06, bytes(12) + b"\xff\xff") + record(0x207, b"\6\0\0result")
    note = drawn(0x19, b"Why?") + record(0x1C, bytes(8) + b"\4\0\0Rita")
    return xls(formula + drawn(6, b"box") + note)


def test_xls_formulas_notes_and_text_boxes():
    document = open_file(with_drawings())
    assert document.text == "Data\n\nresult\n\nbox"
    assert (document.asides.comments, document.metadata.comment_authors) == (["Why?"], ["Rita"])


def test_excel_5_uses_its_code_page():
    label = record(0x204, pack("<6xH", 2) + "да".encode("cp1251"))
    assert open_file(xls(label, record(0x42, pack("<H", 1251)), 0x500)).text == "Data\n\nда"


def test_an_xls_password_is_refused():
    assert refusal(xls(b"", record(0x2F, bytes(6)))) is Reason.ENCRYPTED
