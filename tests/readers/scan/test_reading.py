"""Scans as documents. Only the parser's tests run OCR."""

import io
import struct
import textwrap
import zlib
from datetime import datetime

import numpy as np
import pytest
from PIL import Image, ImageDraw
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from tests.readers.scan.making import ENGLISH, block, page, photo, saved, scan, text_of
from tests.support.archive import command, put, records
from textspur.outcome import Reason, Refusal
from textspur.readers import read
from textspur.readers.parser import Parser
from textspur.readers.pdf.highlight import Highlighter
from textspur.readers.scan.images import page_image
from textspur.settings import Limits

LIMITS = Limits()
FULL = page(f"{ENGLISH} {ENGLISH}", (900, 1200))
FAULTY_ENGINE = """
import os, sys, time
if "textspur.readers.child" in sys.orig_argv:
    from textspur.readers.scan import images
    real = images.page_image
    images.page_image = lambda data, index, limits: (
        os.abort() if index == 0 else time.sleep(60) if index == 1 else real(data, index, limits)
    )
"""


def thesis(*drawings):
    """Nine pages in type, and then one for each drawing."""
    canvas = Canvas(buffer := io.BytesIO(), (450, 600))
    for draw in [typed(ENGLISH)] * 9 + list(drawings):
        draw(canvas)
        canvas.showPage()
    canvas.save()
    return buffer.getvalue()


def typed(text, y=500, mode=0):
    def draw(canvas):
        for row, line in enumerate(textwrap.wrap(text, 60)):
            canvas.drawString(40, y - 14 * row, line, mode=mode)

    return draw


def pictured(image, then=None, strips=1):
    def draw(canvas):
        rows, height = image.height // strips, 600 / strips
        for at in range(strips):
            strip = ImageReader(image.crop((0, at * rows, image.width, (at + 1) * rows)))
            canvas.drawImage(strip, 0, 600 - (at + 1) * height, 450, height)
        if then:
            then(canvas)

    return draw


def outlined(canvas):
    ink = np.diff(np.asarray(FULL) < 128, prepend=False, append=False)
    path = canvas.beginPath()
    for (y, left), (_, right) in np.argwhere(ink).reshape(-1, 2, 2).tolist():
        path.rect(left / 2, 600 - y / 2, (right - left) / 2, 0.5)
    canvas.drawPath(path, stroke=0, fill=1)


def refusal(data):
    with pytest.raises(Refusal) as refused:
        read(data, LIMITS)
    return refused.value.reason


def test_ocr_is_decided_page_by_page():
    junk = "Xhe rivcr wqs mcasnred qt scvcn plqces dnring thc lqst snmmcr " * 4
    cases = [
        (pictured(FULL), True),
        (pictured(FULL, typed("Scanned by the library", 580)), True),
        (pictured(FULL, strips=6), True),
        (pictured(FULL, typed(junk, mode=3)), True),
        (outlined, True),
        (pictured(FULL, typed(f"{ENGLISH} {ENGLISH}", mode=3)), False),
        (pictured(photo()), False),
        (pictured(photo(), typed(ENGLISH)), False),
    ]
    document = read(thesis(*(draw for draw, _ in cases)), LIMITS)
    assert document.scanned_pages == [at for at, (_, is_scan) in enumerate(cases, 9) if is_scan]
    assert document.reason is Reason.OCR_PENDING


def test_one_scanned_page_does_not_make_a_thesis_wait():
    data = thesis(pictured(FULL, typed("Appendix", 580)))
    assert read(data, LIMITS).reason is None
    document = read(data, LIMITS, scans={9: scan(block("I wrote this myself."))})
    assert (document.scanned_pages, document.reason) == ([9], None)
    assert document.text[document.page_starts[9] :] == "I wrote this myself."


def test_scans_become_running_text_with_marks():
    data = saved(page(), page())
    assert read(data, LIMITS).reason is Reason.OCR_PENDING
    scans = {
        0: scan(
            block("The river was measured at mea-", "sured places during the sum-"),
            block("1", y=540),
        ),
        1: scan(block("mer, and it stood low."), block("2", y=540)),
    }
    document = read(data, LIMITS, scans=scans)
    assert (
        document.text
        == "The river was measured at measured places during the summer, and it stood low."
    )
    assert (document.format, document.reason, document.page_at(60)) == ("tif", None, 2)
    (mark,) = Highlighter(data, LIMITS, scans).rectangles(4, 9)
    assert [edge * 300 / 72 for edge in mark[1:]] == pytest.approx([180, 200, 280, 240])
    lacking = {at: scan(block("La rivière"), lacking="fra") for at in scans}
    assert read(data, LIMITS, scans=lacking).detail == "Run: apt-get install tesseract-ocr-fra"


@pytest.mark.parametrize("format", ["TIFF", "PNG", "JPEG"])
def test_blank_photo_and_cut_off(format):
    for image in Image.new("L", (900, 600), 255), photo():
        document = read(saved(image, format=format), LIMITS)
        assert (document.reason, document.scanned_pages) == (Reason.NO_TEXT, [])
    data = saved(page(), format=format)
    assert {refusal(data[:length]) for length in (12, 200, len(data) // 2)} == {Reason.DAMAGED}


@pytest.mark.parametrize("options", [{}, {"compression": "group4"}])
def test_a_tiff_that_has_lost_its_last_page_is_damaged(options):
    data = saved(*[page().convert("1")] * 3, **options)
    assert {refusal(data[: len(data) * part // 12]) for part in (5, 8, 11)} == {Reason.DAMAGED}


def test_an_absurd_size_is_refused_from_the_header():
    data = saved(page(), format="PNG")
    header = b"IHDR" + struct.pack(">II", 60_000, 60_000) + data[24:29]
    assert (
        refusal(data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:])
        is Reason.TOO_LARGE
    )


def test_an_absurd_size_inside_a_pdf():
    data = saved(page(), format="PDF").replace(
        b"/Width 900\n/Height 600", b"/Width 90000/Height 9000"
    )
    with Parser(LIMITS) as parser, pytest.raises(Refusal) as refused:
        parser.read_whole(data)
    assert refused.value.reason is Reason.TOO_LARGE


def test_every_kind_of_pixel_is_dark_on_white():
    plain = Image.new("L", (40, 20), 255)
    ImageDraw.Draw(plain).rectangle((0, 0, 9, 19), 30)
    clear = Image.merge("LA", (Image.new("L", plain.size), plain.point(lambda level: 255 - level)))
    deep = Image.fromarray(np.asarray(plain).astype(np.uint16) * 257)
    for image in clear, deep, plain.convert("CMYK"), plain.convert("P"):
        grey = page_image(saved(image), 0, LIMITS).convert("L")
        assert (grey.getpixel((2, 2)), grey.getpixel((30, 2))) == pytest.approx((30, 255), abs=2)
    assert page_image(saved(plain, dpi=(200, 100)), 0, LIMITS).size == (40, 40)


@pytest.mark.parametrize("format", ["TIFF", "PNG", "JPEG"])
def test_metadata(format):
    exif = Image.Exif()
    exif.update({315: "Ada Eins", 305: "ScanTool", 306: "2020:03:04 05:06:07"})
    found = read(saved(page(), format=format, exif=exif), LIMITS).metadata
    assert (found.authors, found.application) == (["Ada Eins"], "ScanTool")
    assert found.modified == datetime(2020, 3, 4, 5, 6, 7)


def test_a_page_that_crashes_or_hangs_costs_that_page(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(put(tmp_path / "sitecustomize.py", FAULTY_ENGINE).parent))
    data = saved(page(), page(), page(), Image.new("L", (900, 600), 255))
    with Parser(Limits(seconds=1)) as parser:
        scans = dict(parser.recognise(data, [0, 1], "eng"))
    with Parser(LIMITS) as parser:
        scans |= parser.recognise(data, [2, 3], "eng")
        document = parser.read(data, scans=scans)
    assert [one.failure for one in scans.values()] == [Reason.CRASHED, Reason.TIMEOUT, None, None]
    assert text_of(scans[2]) == document.text == ENGLISH
    assert (document.reason, document.detail) == (
        Reason.DAMAGED_PART,
        "OCR failed (crashed, timeout) on pages: 1, 2.",
    )


def test_the_text_command(share, tmp_path, monkeypatch):
    file, out = (
        put(share / "a.png", saved(page().rotate(90, expand=True), format="PNG")),
        tmp_path / "out",
    )
    command("text", file, "--out", out, "--pdf", "--ocr-language", "eng")
    assert (out / "a.txt").read_text() == ENGLISH
    again = read((out / "a.pdf").read_bytes(), LIMITS)
    assert (again.text, again.scanned_pages, again.flags) == (ENGLISH, [], [])
    command("text", file, "--out", out, "--ocr-language", "klingon", code=2)
    monkeypatch.setenv("TESSDATA_PREFIX", str(tmp_path))
    (record,) = records("inspect", file)
    assert (record["status"], record["reason"]) == ("partial", "ocr_missing")
    assert "apt-get install tesseract-ocr-deu" in record["advice"]


def test_the_pages_in_type_are_not_read_again_after_ocr(monkeypatch):
    data, other = (thesis(pictured(FULL), typed(text)) for text in ("One end.", "Another end."))
    scans = {9: scan(block("Signed by hand"))}
    afresh = read(data, LIMITS, scans=scans)
    assert read(other, LIMITS).scanned_pages == [9]
    assert read(data, LIMITS, scans=scans) == afresh
    read(data, LIMITS)
    monkeypatch.delattr("textspur.readers.pdf.pages.open_group")
    assert read(data, LIMITS, scans=scans) == afresh
    assert "Signed by hand" in afresh.text
