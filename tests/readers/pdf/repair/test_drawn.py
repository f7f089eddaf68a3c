import io
import random
import re
import textwrap

import pypdfium2 as pdfium
import pytest
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from benchmarks.typesetter import face, typeset
from tests.readers.pdf.repair.typeset import GERMAN, PLAIN, VERA, painted, words_of


def test_bullets_boxes_and_rules_are_no_letters():
    def paint(canvas):
        canvas.setFont("Helvetica", 11)
        for y in (700, 685, 670, 655):
            canvas.drawString(60, y, PLAIN)
        canvas.circle(55, 703, 2.5, stroke=0, fill=1)
        canvas.circle(55, 688, 3, stroke=1, fill=0)
        canvas.roundRect(50, 670, 7, 7, 1, stroke=0, fill=1)
        canvas.rect(57, 655, 1, 8, stroke=0, fill=1)
        canvas.line(60, 653, 300, 653)

    assert words_of(painted(paint)) == " ".join([PLAIN] * 4)


def test_a_drawn_formula_or_logo_beside_the_text_is_no_word():
    end = 90 + 11 * (face(VERA).width("Thevalueis") + 2 * 0.7)
    signs = [face(VERA).outline(sign, end + 2 + 7 * n, 760, 11) for n, sign in enumerate("xqz")]
    pdf = typeset("The value is", VERA, "mapped", extra=" ".join(signs))
    assert words_of(pdf) == "The value is"


def test_labels_and_markers_stay_out_of_a_text_with_drawn_letters():
    label = [face(VERA).outline(sign, 200 + 7 * n, 400, 11) for n, sign in enumerate("Größe")]
    ring = face(VERA).outline("o", 78, 760, 11)
    assert words_of(typeset(GERMAN, VERA, "path", extra=" ".join([*label, ring]))) == GERMAN


def test_a_scatter_plot_among_labels_is_no_text():
    def paint(canvas):
        dice = random.Random(1)
        for row in range(20):
            canvas.drawString(200, 400 + 15 * row, "series")
        for _ in range(3000):
            x, y = dice.uniform(150, 300), dice.uniform(390, 700)
            canvas.circle(x, y, dice.uniform(1.5, 4), stroke=0, fill=1)

    assert words_of(painted(paint)).split() == ["series"] * 20


def test_a_page_that_is_wrapped_in_a_form():
    source, target = pdfium.PdfDocument(typeset(GERMAN, VERA, "path")), pdfium.PdfDocument.new()
    form = source.page_as_xobject(0, target).as_pageobject()
    form.transform(pdfium.PdfMatrix().scale(0.8, 0.8).translate(30, 40))
    page = target.new_page(595, 842)
    page.insert_obj(form)
    page.gen_content()
    target.save(file := io.BytesIO())
    assert words_of(file.getvalue()) == GERMAN


@pytest.mark.parametrize(("state", "beneath"), [("3 Tr", "ü"), ("1 g", "ü"), ("1 g", "x")])
def test_a_letter_drawn_over_a_hidden_character_is_read(state, beneath):
    def paint(canvas):
        pdfmetrics.registerFont(TTFont("Vera", VERA))
        canvas.setFont("Vera", 11)
        for y, line in zip(range(700, 0, -15), textwrap.wrap(GERMAN, 70), strict=False):
            x = 60
            for piece in re.split("(ü)", line):
                if piece == "ü":
                    canvas.addLiteral(f"q {state}")
                    canvas.drawString(x, y, beneath)
                    canvas.addLiteral("Q " + face(VERA).outline(piece, x, y, 11))
                else:
                    canvas.drawString(x, y, piece)
                x += canvas.stringWidth(piece)

    assert words_of(painted(paint)) == GERMAN
