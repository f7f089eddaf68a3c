import io

import numpy as np
import pypdfium2 as pdfium
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from PIL import Image, ImageFilter

from tests.readers.scan.making import ENGLISH, block, page, saved, scan
from tests.readers.scan.test_reading import FULL, LIMITS, pictured, thesis, typed
from textspur.readers.scan.images import page_image, straightened
from textspur.readers.scan.pdf import searchable_pdf

TURNED = page().rotate(3, fillcolor=255).rotate(-90, expand=True)
BITONAL = TURNED.convert("1", dither=Image.Dither.NONE)
FILES = {
    "fax": saved(BITONAL, compression="group4", strip_size=1 << 20),
    "strips": saved(BITONAL, compression="group4", strip_size=2000),
    "lzw": saved(TURNED, compression="tiff_lzw"),
    "png": saved(TURNED.convert("RGB"), format="PNG"),
    "bitonal png": saved(BITONAL, format="PNG"),
    "palette": saved(TURNED.convert("P"), format="PNG"),
    "jpg": saved(TURNED, format="JPEG"),
    "cmyk": saved(TURNED.convert("CMYK"), format="JPEG"),
    "pdf": saved(TURNED, format="PDF", resolution=300),
}


def assert_looks_like(data, expected):
    drawn = pdfium.PdfDocument(data)[0].render(300 / 72).to_pil().resize(expected.size)
    one, other = (
        np.asarray(image.convert("L").filter(ImageFilter.BoxBlur(5)), int)
        for image in (drawn, expected)
    )
    assert np.abs(one - other).max() < 60


def texts(data):
    return [one.get_textpage().get_text_bounded() for one in pdfium.PdfDocument(data)]


@pytest.mark.parametrize("kind", FILES)
def test_the_page_is_upright_with_its_words_over_their_place(kind):
    data = searchable_pdf([(FILES[kind], 0, scan(block("one two", "three"), rotation=90, skew=3))])
    assert_looks_like(data, page())
    assert texts(data)[0].split() == ["one", "two", "three"]
    left, bottom, right, top = pdfium.PdfDocument(data)[0].get_textpage().get_charbox(4)
    assert 180 <= left * 300 / 72 < right * 300 / 72 <= 202
    assert 200 <= 600 - top * 300 / 72 < 600 - bottom * 300 / 72 <= 240


def test_pictures_are_not_compressed_again():
    for kind in "fax", "png", "jpg", "pdf":
        data = FILES[kind]
        assert data[len(data) // 2 :][:200] in searchable_pdf([(data, 0, scan(block("a")))])


def test_a_pdf_page_with_its_own_rotation_and_crop():
    source = pdfium.PdfDocument(FILES["pdf"])
    first = source[0]
    first.set_rotation(90)
    first.set_cropbox(6, 12, 138, 204)
    source.save(buffer := io.BytesIO())
    image = page_image(buffer.getvalue(), 0, LIMITS)
    found = scan(block("a"), width=image.width, height=image.height, rotation=180, skew=3)
    inner = straightened(image, found)
    assert_looks_like(searchable_pdf([(buffer.getvalue(), 0, found)]), inner)


def test_digital_pages_stay_and_no_word_is_there_twice():
    def header_and_old_layer(canvas):
        typed("Library", 580)(canvas)
        typed("Xhe rivcr", mode=3)(canvas)

    data = thesis(pictured(FULL, header_and_old_layer))
    found = scan(block("Lib", x=90, y=16, size=30), block("The river"), height=1200, dpi=144)
    pages = [
        (data, 0, None),
        (FILES["jpg"], 0, scan(block("Between"))),
        (data, 9, found),
        (data, 1, None),
    ]
    read = [" ".join(text.split()) for text in texts(searchable_pdf(pages))]
    assert read == [ENGLISH, "Between", "Library The river", ENGLISH]


@settings(derandomize=True, deadline=None, max_examples=30)
@given(st.lists(st.text("aÄß(\\€čŁжΩ漢", min_size=1, max_size=6), min_size=1, max_size=5))
@example(["a", "\\ččÄ"])
@example(["čař.", "ěa,ša"])
def test_any_letters_can_be_copied(words):
    data = searchable_pdf([(FILES["fax"], 0, scan(block(" ".join(words))))])
    assert texts(data)[0].split() == words


def test_more_letters_than_one_font_holds():
    lines = ["".join(map(chr, range(start, start + 30))) for start in range(0x4E00, 0x4EB4, 30)]
    assert texts(searchable_pdf([(FILES["fax"], 0, scan(block(*lines)))]))[0].split() == lines
