"""Pictures of pages, and what OCR might have read on them."""

import io
import textwrap
from pathlib import Path

import numpy as np
import reportlab
from PIL import Image, ImageDraw, ImageFont

from textspur.scan import Block, Line, Scan, Word, around

VERA = Path(reportlab.__file__).parent / "fonts/Vera.ttf"
ENGLISH = (
    "The river was measured at seven places during the last summer, and the water stood lower "
    "than in any year before. Nobody in the village could remember such a dry season, although "
    "the oldest farmers had kept careful notes of the rain since they were children."
)
GERMAN = (
    "Der Fluss wurde im letzten Sommer an sieben Stellen vermessen, und das Wasser stand tiefer "
    "als in jedem Jahr zuvor. Niemand im Dorf konnte sich an eine so trockene Zeit erinnern, "
    "obwohl die Bauern seit ihrer Kindheit den Regen aufgeschrieben hatten."
)


def write(image, text, x=80, y=120, size=26, columns=52):
    font = ImageFont.truetype(VERA, size)
    ImageDraw.Draw(image).text((x, y), textwrap.fill(text, columns), 0, font, spacing=size // 2)
    return image


def page(text=ENGLISH, size=(900, 600), **options):
    return write(Image.new("L", size, 255), text, **options)


def photo(size=(900, 600)):
    coarse = np.random.default_rng(0).integers(0, 256, (9, 12, 3), np.uint8)
    return Image.fromarray(coarse).resize(size, Image.Resampling.BICUBIC)


def saved(image, *more, format="TIFF", **options):
    if more:
        options |= {"save_all": True, "append_images": more}
    image.save(buffer := io.BytesIO(), format, **options)
    return buffer.getvalue()


def text_of(scan):
    return " ".join(word.text for word in scan.words())


def block(*texts, x=100, y=200, size=40):
    lines = []
    for row, text in enumerate(texts):
        words, left, top = [], x, y + row * 50
        for word in text.split():
            words.append(Word(word, (left, top, left + 20 * len(word), top + size), size, 90))
            left += 20 * len(word) + 20
        lines.append(Line(words, around(word.box for word in words), top + size - 8))
    return Block([lines], around(line.box for line in lines))


def scan(*blocks, **fields):
    return Scan(**{"width": 900, "height": 600} | fields, blocks=list(blocks))
