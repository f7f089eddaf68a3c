import pytest

from tests.readers.pdf.making import first_page, flags, pdf, read, show, stream

LEFT = [f"left column runs on in row {row}" for row in range(6)]
RIGHT = [f"right column goes on in row {row}" for row in range(6)]


def texts(content, **options):
    return [line.text for line in first_page(pdf(content, **options)).lines]


def mapped(pairs):
    """Options for a font U whose letters stand for other characters."""
    entries = "".join(f"<{ord(a):02x}><{b.encode('utf-16-be').hex()}>" for a, b in pairs.items())
    cmap = f"1 begincodespacerange<00><ff>endcodespacerange {len(pairs)} beginbfchar{entries}"
    return {
        "extra": [stream(cmap + "endbfchar")],
        "fonts": "/U<</Type/Font/Subtype/Type1/BaseFont/Helvetica/ToUnicode 4 0 R>>",
    }


def test_a_line_has_its_true_size_weight_and_box_whatever_its_letters():
    scaled = "BT /F 1 Tf 11 0 0 11 72 660 Tm (Typography) Tj ET"
    content = show("Heading", size=18, font="B") + show("no", y=680) + scaled
    heading, short, tall = first_page(pdf(content)).lines
    assert [(line.size, line.bold) for line in (heading, short, tall)] == [
        (18, True),
        (11, False),
        (11, False),
    ]
    assert (short.left, short.right) == pytest.approx((72, 84.2), abs=0.1)
    assert (short.top, short.bottom) == pytest.approx((111.2, 122.2))
    assert tall.top - short.top == pytest.approx(20)


def test_one_bold_word_does_not_make_its_line_bold():
    content = "BT /F 11 Tf 72 700 Td (plain words and ) Tj /B 11 Tf (bold) Tj "
    (line,) = first_page(pdf(content + "/F 11 Tf ( then plain words) Tj ET")).lines
    assert not line.bold


def test_a_hyphen_stays_at_the_end_of_its_line():
    content = show("Der Ein-") + show("und Aus-", y=686) + show("gang", y=672)
    assert texts(content) == ["Der Ein-", "und Aus-", "gang"]


def test_raised_and_lowered_characters_stay_on_their_line():
    content = "BT /F 11 Tf 72 700 Td (as shown) Tj /F 7 Tf 7 Ts (12) Tj /F 11 Tf 0 Ts ( for H) Tj "
    (line,) = first_page(pdf(content + "/F 7 Tf -4 Ts (2) Tj /F 11 Tf 0 Ts (O here) Tj ET")).lines
    assert (line.text.replace(" ", ""), line.size) == ("asshown12forH2Ohere", 11)


def test_a_break_that_pdfium_misses_is_made():
    content = show("The first note ends here.", size=4) + show("The second one", y=695, size=4)
    assert texts(content) == ["The first note ends here.", "The second one"]


@pytest.mark.parametrize(
    "row",
    [
        "BT /F 11 Tf 72 {y} Td ({a}) Tj 150 0 Td ({b}) Tj ET ",
        "BT /F 11 Tf 72 {y} Td [({a}) -1500 ({b})] TJ ET ",
    ],
)
def test_rows_across_two_columns_are_cut_at_the_gutter(row):
    rows = list(zip(LEFT, RIGHT, strict=True))
    content = "".join(row.format(y=700 - 14 * n, a=a, b=b) for n, (a, b) in enumerate(rows))
    assert texts(content) == [text for pair in rows for text in pair]


def test_a_number_stays_with_its_entry():
    content = "".join(
        show(f"1.{n}", y=700 - 14 * n) + show(f"{text} and on", 120, 700 - 14 * n)
        for n, text in enumerate(RIGHT)
    )
    assert texts(content) == [f"1.{n} {text} and on" for n, text in enumerate(RIGHT)]


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
@pytest.mark.parametrize(
    ("turn", "matrix"),
    [
        (0, "1 0 0 1 60 720"),
        (90, "0 -1 1 0 520 740"),
        (180, "-1 0 0 -1 540 80"),
        (270, "0 1 -1 0 80 60"),
    ],
)
def test_boxes_count_from_the_corner_of_the_crop_box_with_the_text_upright(rotation, turn, matrix):
    content = f"BT /F 10 Tf {matrix} Tm (First line) Tj 0 -14 Td (Second line) Tj ET"
    page = first_page(pdf(content, page=f"/Rotate {rotation}/CropBox[50 50 550 750]"))
    assert (page.width, page.height) == ((700, 500) if turn % 180 else (500, 700))
    assert page.turn == (turn + rotation) % 360
    assert sorted((line.text, round(line.left), round(line.top)) for line in page.lines) == [
        ("First line", 10, 22),
        ("Second line", 10, 36),
    ]


def test_characters_that_pdfium_drops_or_doubles_do_not_shift_later_lines():
    content = show("#a ##b %", font="U") + show("Later", 200, 600, size=20)
    first, later = first_page(pdf(content, **mapped({"#": "\x03", "%": "😀"}))).lines
    assert first.text.endswith("😀")
    assert (later.text, later.size, round(later.left)) == ("Later", 20, 200)


@pytest.mark.parametrize("unseen", "\u200b\u200c\u200d\u2060\ufeff")
def test_look_alike_letters_and_zero_width_characters_are_flagged_and_undone(unseen):
    disguised = show("The meth#d is so|und", font="U")
    document = read(pdf(show("Nothing here"), disguised, **mapped({"#": "о", "|": unseen})))
    assert "The method is sound" in document.text
    assert flags(document) == {"look_alike_letters": (1, [2]), "zero_width_characters": (1, [2])}
