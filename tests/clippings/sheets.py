"""Draws clippings, and writes down what OCR would read on them, so that few tests need OCR."""

from functools import cache
from itertools import cycle
from pathlib import Path

import numpy as np
import reportlab
from PIL import Image, ImageChops, ImageDraw, ImageFont

from textspur.clippings.model import Clipping, Headline
from textspur.scan import Block, Line, Scan, Word, around

PROSE = (
    "The council met on Monday to hear the plans for the old harbour, and most of those who spoke "
    "were against them. A second hearing is to follow in the spring, when the costs are known."
)
SIZE, PITCH = 26, 32


@cache
def font(size, bold=False):
    name = "VeraBd.ttf" if bold else "Vera.ttf"
    return ImageFont.truetype(Path(reportlab.__file__).parent / "fonts" / name, size)


class Paper:
    """At 200 dpi."""

    def __init__(self):
        self.image = Image.new("L", (1400, 1300), 255)
        self.draw = ImageDraw.Draw(self.image)
        self.blocks = []

    @property
    def scan(self):
        return Scan(width=1400, height=1300, dpi=200, language="eng", blocks=self.blocks)

    def column(self, left, top, count):
        source, lines = cycle(PROSE.split()), []
        for y in range(top, top + count * PITCH, PITCH):
            words, x = [], left
            while x < left + 380:
                text = next(source)
                self.draw.text((x, y), text, font=font(SIZE))
                box = self.draw.textbbox((x, y), text, font=font(SIZE))
                words.append(Word(text, box, SIZE, 95))
                x = box[2] + 10
            lines.append(Line(words, around(word.box for word in words)))
        self.blocks.append(Block([lines], around(line.box for line in lines)))
        return self

    def headline(self, text, at, size=60, turn=0):
        piece = Image.new("L", (round(font(size, True).getlength(text)), 2 * size), 255)
        ImageDraw.Draw(piece).text((0, 0), text, font=font(size, True))
        return self.put(piece.rotate(-turn, expand=True), at)

    def stamp(self, at, angle, framed=True):
        piece = Image.new("L", (420, 220), 255)
        draw = ImageDraw.Draw(piece)
        draw.text((210, 110), "TOWN LIBRARY\nPress Cuttings", font=font(30, True), anchor="mm")
        if framed:
            draw.rounded_rectangle((50, 55, 370, 165), 12, outline=0, width=3)
        return self.put(piece.rotate(angle, Image.Resampling.BILINEAR, fillcolor=255), at)

    def handwriting(self, text, at):
        x, y = at
        for letter, wobble in zip(text, cycle((0, 7, -5, 4, 11, -3, 8)), strict=False):
            face = ImageFont.load_default(70 + wobble)
            self.draw.text((x, y + wobble), letter, font=face)
            x += face.getlength(letter)
        return self

    def photo(self, box, screened=True):
        y, x = np.mgrid[: box[3] - box[1], : box[2] - box[0]]
        tones = 0.45 + 0.3 * np.sin(x / 40) * np.cos(y / 55)
        if screened:
            tones = tones > 0.5 + 0.25 * (np.cos((x + y) * 0.8) + np.cos((x - y) * 0.8))
        return self.put(Image.fromarray((tones * 255).astype(np.uint8)), box[:2])

    def put(self, piece, at):
        under = self.image.crop((*at, at[0] + piece.width, at[1] + piece.height))
        self.image.paste(ImageChops.darker(under, piece), at)
        return self


def block(*texts, left=100, top=300):
    """A line that starts with a space is indented; one that ends with a space is short."""
    lines = []
    for number, text in enumerate(texts):
        start, end = left + 40 * text.startswith(" "), left + (300 if text.endswith(" ") else 600)
        y, step = top + 45 * number, (end - start) // max(len(text.split()), 1)
        words = [
            Word(word, (start + at * step, y, start + (at + 1) * step, y + 38), 38, 95)
            for at, word in enumerate(text.split())
        ]
        lines.append(Line(words, around(word.box for word in words)))
    return Block([lines], around(line.box for line in lines))


def page(*blocks, title=None, scale=2.5, **facts):
    """A page as OCR and `examine` give it."""
    if title:
        facts["headlines"] = [
            Headline(text=title, box=(100, 150, 700, 250), scale=scale, leads=True)
        ]
    clipping = Clipping(**{"letter": 0.09, "column": 2.0, **facts})
    return Scan(width=2480, height=3508, blocks=list(blocks)), clipping
