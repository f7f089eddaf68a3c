import pytest
from PIL import Image, ImageDraw

from textspur.clippings.cutouts import cut_out, thumbnail, title_region
from textspur.clippings.model import Title
from textspur.scan import Scan

BOX = (40, 60, 240, 160)


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
@pytest.mark.parametrize("zoom", [0.5, 1, 2])
def test_a_box_is_cut_upright_from_a_twin_of_any_resolution(rotation, zoom):
    straight = Image.new("RGB", (400, 600), "white")
    ImageDraw.Draw(straight).rectangle(BOX, fill="blue")
    ImageDraw.Draw(straight).rectangle((40, 60, 100, 100), fill="red")
    file = straight.rotate(4, fillcolor="white").rotate(-rotation, expand=True)
    twin = file.resize((round(file.width * zoom), round(file.height * zoom)))
    piece = cut_out(twin, Scan(width=400, height=600, rotation=rotation, skew=4), BOX)
    assert piece.size == (200 * zoom, 100 * zoom)
    corners = [piece.getpixel((int(x * zoom), int(y * zoom))) for x in (7, 192) for y in (7, 92)]
    assert corners == [(255, 0, 0), *[(0, 0, 255)] * 3]


def test_a_sideways_title_is_turned_and_has_a_white_margin_at_the_edge():
    title = Title(text="Title", page=0, box=(0, 0, 50, 300), turn=270)
    region = title_region(Image.new("1", (400, 600)), Scan(width=400, height=600), title)
    assert region.size == (336, 86)
    assert region.getextrema() == (0, 255)


def test_a_thumbnail_of_a_bitonal_page_is_grey_and_upright():
    dithered = Image.new("L", (1600, 800), 128).convert("1")
    small = thumbnail(dithered, rotation=90)
    assert small.size == (200, 400)
    assert 100 < small.getpixel((100, 200)) < 156
