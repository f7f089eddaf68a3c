"""From the picture of a page to its words."""

from PIL import Image

from textspur.readers.scan.engine import read_blocks
from textspur.readers.scan.images import check_size, levelled, stated_dpi, turned_back
from textspur.readers.scan.ink import whitened
from textspur.readers.scan.languages import require
from textspur.readers.scan.probing import probe
from textspur.readers.scan.survey import letter_height, slope, survey
from textspur.scan import Block, Box, Scan

_LETTER_PIXELS = 16
_BLANK_SHARE = 0.005
# A middling letter of body text, in inches.
_LETTER_INCHES = 0.072


def read_page(image: Image.Image, language: str | None, likely: str) -> Scan:
    language = require(language)
    check_size(image)
    grey = image.convert("L")
    page = survey(grey)
    found = probe(grey, page, language, likely)
    is_sideways = bool(found.rotation % 180)
    rows = page.down if is_sideways else page.across
    width, height = grey.size[:: -1 if is_sideways else 1]
    letter = letter_height(rows)
    scan = Scan(width=width, height=height, dpi=stated_dpi(image) or 300, language=found.language)
    if not letter:
        scan.is_blank = page.ink_share < _BLANK_SHARE
        return scan
    scan.rotation, scan.skew = found.rotation, -slope(rows) if is_sideways else slope(rows)
    scale = min(_LETTER_PIXELS / letter, 1)
    small = grey.resize(
        (round(grey.width * scale), round(grey.height * scale)), Image.Resampling.BILINEAR
    )
    straight = levelled(turned_back(whitened(small), scan.rotation), scan.skew)
    scan.blocks = read_blocks(straight, found.language, round(letter * scale / _LETTER_INCHES))
    _enlarge(scan.blocks, 1 / scale)
    return scan


def _enlarge(blocks: list[Block], factor: float) -> None:
    def enlarged(box: Box) -> Box:
        left, top, right, bottom = (round(edge * factor) for edge in box)
        return left, top, right, bottom

    for block in blocks:
        block.box = enlarged(block.box)
        for line in block.lines():
            line.box, line.baseline = enlarged(line.box), round(line.baseline * factor)
            for word in line.words:
                word.box, word.size = enlarged(word.box), round(word.size * factor)
