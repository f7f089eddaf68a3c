import random

import pytest

from tests.readers.office.zips import docx, odt, open_file, paragraph
from tests.readers.pdf.making import pdf, show
from tests.readers.pdf.test_bad_input import SCAN, SCANNED
from tests.reuse.texts import filler
from textspur.outcome import Reason

LINE = "Essay by Jane Doe"


def as_docx(parts):
    def picture(centimetres):
        side = centimetres * 360_000
        return paragraph(
            f'<w:r><w:drawing><inline><extent cx="{side}" cy="{side}"/>'
            "<graphic><graphicData><pic/></graphicData></graphic></inline></w:drawing></w:r>"
        )

    return docx("".join((paragraph if isinstance(one, str) else picture)(one) for one in parts))


def as_odt(parts):
    frame = '<draw:frame svg:width="{0}cm" svg:height="{0}cm"><draw:image/></draw:frame>'
    texts = (one if isinstance(one, str) else frame.format(one) for one in parts)
    return odt("".join(f"<text:p>{text}</text:p>" for text in texts))


@pytest.mark.parametrize("write", [as_docx, as_odt])
@pytest.mark.parametrize(
    ("parts", "reason"),
    [
        ([LINE, *[18] * 10], Reason.NO_TEXT),
        ([LINE, 18], Reason.NO_TEXT),
        ([*[filler(1)] * 10, *[18] * 5], Reason.NO_TEXT),
        ([LINE, 4], None),
        ([filler(1), 18, 18], None),
        ([filler(1), *[18, "Figure 1: A map of the whole harbour"] * 12], None),
    ],
)
def test_pictures_in_place_of_pages_make_a_file_partial(write, parts, reason):
    """A number is a picture of that width and height in centimetres."""
    assert open_file(write(parts)).reason is reason


def test_large_pictures_with_next_to_no_text_do_so_at_any_size():
    pictures = "".join(
        rf"{{\pict\pngblip {random.Random(seed).randbytes(30_000).hex()}}}" for seed in range(4)
    )
    assert open_file(rf"{{\rtf1 {LINE}{pictures}}}".encode()).reason is Reason.NO_TEXT
    assert open_file(rf"{{\rtf1 {filler(1)}{pictures}}}".encode()).reason is None


@pytest.mark.parametrize(
    ("typed", "scanned", "detail"),
    [(6, 5, "7, 8, 9, 10, 11."), (70, 10, "79, 80."), (4, 2, ""), (40, 6, "")],
)
def test_a_pdf_with_many_scanned_pages_is_partial_and_names_them(typed, scanned, detail):
    page = show("Mosses hold the rain.", y=400)
    document = open_file(pdf(*[page] * typed, *[SCANNED] * scanned, **SCAN))
    assert document.reason is (Reason.NO_TEXT if detail else None)
    assert document.detail.endswith(detail)
