import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw

from tests.readers.scan.making import ENGLISH, GERMAN, block, page, photo, scan, text_of, write
from textspur.outcome import Reason, Refusal, TextspurError
from textspur.readers.scan import recognise
from textspur.readers.scan.fraktur import mend
from textspur.readers.scan.images import straightened
from textspur.readers.scan.languages import data_folder, require
from textspur.readers.scan.marks import groups
from textspur.readers.scan.order import in_order


@pytest.mark.parametrize(("rotation", "skew"), [(0, 0), (90, 2), (180, -3), (270, -6)])
def test_a_turned_page_is_read_and_its_boxes_lead_back_to_the_ink(rotation, skew):
    level = page()
    image = level.rotate(skew, Image.Resampling.BICUBIC, fillcolor=255).rotate(
        -rotation, expand=True
    )
    found = recognise(image, "eng")
    assert (found.rotation, text_of(found)) == (rotation, ENGLISH)
    assert found.skew == pytest.approx(skew, abs=0.25)
    ink = straightened(image, found).point(lambda level: level < 128).getbbox()
    assert ink == pytest.approx(level.point(lambda level: level < 128).getbbox(), abs=4)
    assert found.blocks[0].box == pytest.approx(ink, abs=8)
    assert image.crop(found.to_file(next(found.words()).box)).getextrema()[0] < 60


@pytest.mark.parametrize("turn", [90, 270])
def test_a_sideways_headline_comes_first_and_does_not_turn_the_page(turn):
    image = page(size=(1100, 600), x=250)
    image.paste(
        write(Image.new("L", (560, 100), 255), "Lower Water", 40, 10, 64).rotate(
            -turn, expand=True
        ),
        (60, 20),
    )
    found = recognise(image, "eng")
    assert (found.rotation, found.blocks[0].turn) == (0, turn)
    assert text_of(found) == f"Lower Water {ENGLISH}"
    first, second = found.blocks[0].paragraphs[0][0].words
    assert (first.box[1] < second.box[1]) == (turn == 90)


def test_uneven_light_costs_nothing():
    shaded = np.asarray(page()) * np.linspace(0.5, 0.95, 900) + 10
    assert text_of(recognise(Image.fromarray(shaded.astype(np.uint8)), "eng")) == ENGLISH


def test_a_negative():
    assert text_of(recognise(page().point(lambda level: 255 - level), "eng")) == ENGLISH


def test_a_list_is_read_by_rows():
    image, rows = Image.new("L", (1100, 700), 255), []
    for at, name in enumerate(["river", "village", "summer", "season", "farmers", "children"]):
        cells = f"{at + 21}.", f"Some notes about the {name}", f"{at + 3}50"
        rows += cells
        for x, cell in zip((80, 220, 900), cells, strict=True):
            write(image, cell, x, 80 + 90 * at)
    assert text_of(recognise(image, "eng")) == " ".join(rows)


def test_the_language_is_detected_and_a_missing_one_is_named(tmp_path, monkeypatch):
    german, english = page(GERMAN), page(f"{ENGLISH} {ENGLISH}")
    assert recognise(german, None).language == "deu"
    assert recognise(english, None, likely="deu").language == "eng"
    (tmp_path / "deu.traineddata").symlink_to(data_folder() / "deu.traineddata")
    monkeypatch.setenv("TESSDATA_PREFIX", str(tmp_path))
    assert recognise(english, None).lacking == "eng"
    with pytest.raises(Refusal) as refused:
        require("deu+chi_sim")
    assert refused.value.reason is Reason.OCR_MISSING
    assert refused.value.detail == "Run: apt-get install tesseract-ocr-chi-sim"
    with pytest.raises(TextspurError, match="Use deu"):
        require("de")


def test_a_blank_page_and_a_photo_have_no_words():
    images = Image.new("1", (900, 600), 1), Image.new("L", (1, 1), 255), photo()
    assert [
        (one.blocks, one.is_blank) for one in (recognise(image, "eng") for image in images)
    ] == [
        ([], True),
        ([], True),
        ([], False),
    ]


def test_fraktur_is_mended_and_good_words_stay():
    read = block("Jn dem Hau8 fich no< zurü> jekt Ar=", "tifel 1938 Jahr fein Xaverl daß")
    mend([read])
    assert (
        text_of(scan(read))
        == "In dem Haus sich noch zurück jetzt Ar- tikel 1938 Jahr fein Xaverl daß"
    )


def test_what_stands_over_a_rule_is_read_before_the_columns_under_it():
    rows = ["a few words here"] * 3
    corners = [(50, 50), (50, 260), (480, 50), (480, 260)]
    a, c, b, d = blocks = [block(*rows, x=x, y=y) for x, y in corners]
    paper = Image.new("L", (900, 600), 255)
    assert in_order(blocks, paper, 15) == blocks
    ImageDraw.Draw(paper).line((40, 225, 860, 225), 0, 2)
    assert in_order(blocks, paper, 15) == [a, b, c, d]


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.lists(st.tuples(st.integers(0, 11), st.integers(0, 11)), max_size=14))
def test_groups_are_what_the_links_connect(links):
    expected = [{at} for at in range(12)]
    for one, other in links:
        joined = expected[one] | expected[other]
        expected = [joined if at in joined else own for at, own in enumerate(expected)]
    found = groups(12, *np.array(links, int).reshape(-1, 2).T)
    assert [set(np.flatnonzero(found == number)) for number in found] == expected
