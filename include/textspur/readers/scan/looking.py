"""A look at a picture, at a small part of the cost of OCR: does it show text?"""

from typing import NamedTuple

from PIL import Image

from textspur.readers.scan.survey import dark_on_light

# Labels in a chart and buttons in a screenshot are shorter.
_PROSE_LETTERS = 25


class Letters(NamedTuple):
    in_rows: int
    in_prose: int


def count_letters(image: Image.Image) -> Letters:
    lengths = dark_on_light(image)[1].main.lengths
    return Letters(int(lengths.sum()), int(lengths[lengths >= _PROSE_LETTERS].sum()))
