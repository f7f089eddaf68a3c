import io

import pypdfium2 as pdfium
import pytest
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from textspur.readers.pdf.file import PdfFile
from textspur.readers.pdf.highlight import Highlighter
from textspur.readers.pdf.reader import read_pdf
from textspur.settings import Limits

PAGES = [
    [
        "The river moves its bed in the spring, when the wa-",
        "ter rises over the banks and covers the whole mead-",
    ],
    ["ow beside the old bridge."],
]


def build(pages=PAGES, rotation=0, crop=None):
    buffer = io.BytesIO()
    canvas = Canvas(buffer, (400, 600))
    for lines in pages:
        canvas.setFont("Helvetica", 12)
        for row, text in enumerate(lines):
            canvas.drawString(50, 300 - 14 * row, text)
        canvas.showPage()
    canvas.save()
    pdf, buffer = pdfium.PdfDocument(buffer.getvalue()), io.BytesIO()
    for page in pdf:
        page.set_rotation(rotation)
        if crop:
            page.set_cropbox(*crop)
    pdf.save(buffer)
    return buffer.getvalue()


def rectangles(data, spans):
    with PdfFile(data) as pdf:
        highlighter = Highlighter(pdf, Limits())
        return [highlighter.rectangles(*span) for span in spans]


def marks(data, words):
    start = read_pdf(data, Limits()).text.index(words)
    return rectangles(data, [(start, start + len(words))])[0]


def words_in(data, mark):
    """What PDFium finds in the middle of a rectangle of the displayed page."""
    page = pdfium.PdfDocument(data)[mark.page - 1]
    bitmap = page.render(scale=4)
    to_page = bitmap.get_posconv(page).to_page
    x0, y0 = to_page(round(4 * mark.left) + 4, round(4 * mark.top) + 4)
    x1, y1 = to_page(round(4 * mark.right) - 4, round(4 * mark.bottom) - 4)
    box = min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)
    return page.get_textpage().get_text_bounded(*box).strip().replace("\x02", "-")


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
@pytest.mark.parametrize("crop", [None, (20, 100, 380, 550)])
def test_round_trip(rotation, crop):
    data = build(rotation=rotation, crop=crop)
    for words, printed in [
        ("oves its be", [(1, "oves its be")]),
        ("water", [(1, "wa-"), (1, "ter")]),
        ("meadow bes", [(1, "mead-"), (2, "ow bes")]),
    ]:
        assert [(mark.page, words_in(data, mark)) for mark in marks(data, words)] == printed


def test_each_character_has_its_own_width():
    data, text = build(), PAGES[0][0]
    places = [place for place, letter in enumerate(text[:-1]) if letter != " "]
    for place, (mark,) in zip(places, rectangles(data, [(p, p + 1) for p in places]), strict=True):
        edges = [50 + stringWidth(text[:end], "Helvetica", 12) for end in (place, place + 1)]
        assert [mark.left, mark.right] == pytest.approx(edges, abs=0.3)


def test_letters_after_a_ligature_keep_their_places():
    data = build([["The \ufb01rst \ufb02ood of the year."]])
    (mark,) = marks(data, "ood")
    assert mark.left == pytest.approx(
        50 + stringWidth("The \ufb01rst \ufb02", "Helvetica", 12), abs=0.3
    )


def test_empty_spans_and_spaces_have_no_rectangle():
    assert rectangles(build(), [(0, 0), (5, 5), (3, 4)]) == [[], [], []]


def test_a_span_outside_the_text_is_refused():
    with pytest.raises(ValueError, match="outside the text"):
        rectangles(build(), [(0, 10_000)])
