import msgspec
import pytest
from PIL import Image

from tests.clippings.sheets import Paper, font
from textspur.clippings.articles import split
from textspur.clippings.model import Clipping, Content
from textspur.clippings.page import examine
from textspur.readers.scan import recognise
from textspur.scan import Scan

PHOTO = (720, 410, 1160, 760)


def examined(paper):
    return examine(paper.image, paper.scan)


def two_columns():
    return Paper().column(200, 400, 12).column(720, 400, 12)


def is_about(box, wanted):
    return box == pytest.approx(wanted, abs=12)


def test_a_turned_page_becomes_an_article_without_stamp_and_handwriting():
    paper = Paper().column(200, 400, 10).photo(PHOTO).headline("Harbour plans fail", (200, 300))
    paper.stamp((900, 900), 0).handwriting("Courier 3.6.61", (150, 60))
    image = paper.image.rotate(-90, expand=True)
    scan = recognise(image, "eng")
    clipping = msgspec.json.decode(msgspec.json.encode(examine(image, scan)), type=Clipping)
    [article] = split([(scan, clipping)])
    assert article.text.startswith("Harbour plans fail\n\nThe council met on Monday")
    assert not any(word in article.text for word in ("LIBRARY", "Cuttings", "Courier", "61"))
    assert [is_about(picture.box, PHOTO) for picture in article.pictures] == [True]


def test_the_largest_print_is_the_title_with_all_its_lines():
    paper = two_columns().headline("Local news", (200, 150), 32)
    paper.headline("Harbour plans are", (200, 210)).headline("put off again", (200, 280))
    paper.headline("Costs are unknown", (200, 352), 34).handwriting("Evening Courier", (600, 20))
    assert examined(paper).headlines[0].text == "Harbour plans are put off again"


@pytest.mark.parametrize("turn", [90, 270])
def test_a_headline_at_right_angles_is_read(turn):
    [title] = examined(two_columns().headline("Harbour plans", (50, 400), turn=turn)).headlines
    assert (title.text, title.turn, title.leads) == ("Harbour plans", turn, True)


def test_white_type_on_black_is_a_headline_and_no_picture():
    paper = two_columns()
    paper.draw.rectangle((200, 230, 1160, 380), fill=0)
    paper.draw.text((240, 260), "Harbour plans", font=font(70, True), fill=255)
    clipping = examined(paper)
    assert (clipping.headlines[0].text, clipping.pictures) == ("Harbour plans", [])


def test_a_heading_within_a_column_does_not_lead():
    paper = Paper().column(200, 200, 6).column(200, 460, 6)
    [heading] = examined(paper.headline("Second hearing", (200, 400), 40)).headlines
    assert not heading.leads


@pytest.mark.parametrize("screened", [True, False])
def test_a_photo_is_found_among_things_that_are_no_pictures(screened):
    paper = Paper().column(200, 400, 12).photo(PHOTO, screened).stamp((800, 60), 8)
    paper.draw.rectangle((180, 380, 1165, 800), outline=0, width=3)
    paper.draw.ellipse((30, 600, 80, 650), fill=0)
    paper.draw.rectangle((0, 1100, 1400, 1300), fill=0)
    assert [is_about(box, PHOTO) for box in examined(paper).pictures] == [True]


def test_a_frame_around_a_photo_and_a_few_lines_does_not_swallow_the_lines():
    paper = Paper().photo((200, 100, 660, 900)).column(200, 920, 4)
    paper.draw.rectangle((196, 96, 720, 1070), outline=0, width=3)
    assert [is_about(box, (200, 100, 660, 900)) for box in examined(paper).pictures] == [True]


@pytest.mark.parametrize(
    ("angle", "framed", "certain"), [(0, True, True), (-12, False, True), (0, False, False)]
)
def test_a_stamp_is_certain_by_its_frame_or_its_slant(angle, framed, certain):
    [stamp] = examined(two_columns().stamp((800, 950), angle, framed)).stamps
    assert (stamp.text, stamp.certain) == ("TOWN LIBRARY\nPress Cuttings", certain)


def test_a_stamp_on_the_text_is_no_picture_and_no_headline():
    clipping = examined(two_columns().stamp((300, 480), 7))
    assert [stamp.overprints for stamp in clipping.stamps] == [True]
    assert (clipping.pictures, clipping.headlines) == ([], [])


def test_pages_without_text_are_named():
    assert examined(Paper().photo(PHOTO)).content == Content.PICTURE
    assert examined(Paper().photo((0, 0, 1400, 1300), screened=False)).content == Content.PICTURE
    written = Paper()
    for top in range(200, 1100, 90):
        written.handwriting("Dear editor, in reply to yours", (200, top))
    assert examined(written).content != Content.BLANK
    assert examined(Paper().stamp((800, 60), 8)).content == Content.BLANK


@pytest.mark.parametrize("size", [(1, 1), (3, 900), (600, 600)])
@pytest.mark.parametrize("colour", [0, 255])
def test_a_page_of_one_colour_is_blank(size, colour):
    scan = Scan(width=size[0], height=size[1], language="eng")
    assert examine(Image.new("L", size, colour), scan).content == Content.BLANK
