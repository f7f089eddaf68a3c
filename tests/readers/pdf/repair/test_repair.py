import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.typesetter import WAYS, typeset
from tests.readers.pdf.repair.typeset import (
    BOOKMAN_ITALIC,
    FRENCH,
    GERMAN,
    GOTHIC,
    POLISH,
    SLOVAK,
    VERA,
    words_of,
)

ALL_WAYS = [way for ways in WAYS.values() for way in ways]


@pytest.mark.parametrize("way", ALL_WAYS)
@pytest.mark.parametrize(
    ("text", "font"),
    [(FRENCH, GOTHIC), (GERMAN, VERA), (POLISH, BOOKMAN_ITALIC), (SLOVAK, GOTHIC)],
    ids=["french", "german", "polish", "slovak"],
)
def test_the_text_is_read_as_printed(text, font, way):
    # In some typefaces the two apostrophes differ by a pixel.
    assert words_of(typeset(text, font, way)).replace("'", "’") == text


@pytest.mark.parametrize("way", ["accent_first", "cid", "path", "mask"])
@pytest.mark.parametrize("page", ["/Rotate 90", "/CropBox[50 300 560 800]"])
def test_turned_and_cropped_pages(page, way):
    assert words_of(typeset(GERMAN, VERA, way, page=page)) == GERMAN


@pytest.mark.parametrize("way", ["cid", "bitmap", "scrambled", "form"])
def test_shapes_carry_over_from_page_to_page(way):
    text = " ".join([GERMAN] * 40)
    assert words_of(typeset(text, VERA, way)).count("Schüler finden das schön") == 40


@settings(derandomize=True, max_examples=25, deadline=None)
@given(
    st.lists(st.sampled_from(FRENCH.split()), min_size=30, max_size=50),
    st.sampled_from(["accent_first", "accent_last", "accent_late", "cid", "late", "grey"]),
    st.sampled_from([8, 10, 12, 14]),
)
def test_any_order_of_words_and_any_size(words, way, size):
    text = " ".join(["Il était préparé", *words, "pour la soirée."])
    assert words_of(typeset(text, GOTHIC, way, size=size)) == text
