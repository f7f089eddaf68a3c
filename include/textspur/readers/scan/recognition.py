"""From the picture of a page to its words."""

from PIL import Image

from textspur.language.detect import detect
from textspur.readers.scan.columns import with_firm_rules
from textspur.readers.scan.engine import read_blocks
from textspur.readers.scan.fraktur import mend
from textspur.readers.scan.images import check_size, levelled, stated_dpi, turned_back
from textspur.readers.scan.ink import whitened
from textspur.readers.scan.languages import (
    FRAKTUR,
    in_other_type,
    installed_languages,
    name_for,
    require,
)
from textspur.readers.scan.order import in_order
from textspur.readers.scan.probing import FRAKTUR_LEAD, probe
from textspur.readers.scan.sideways import may_have_lines, take_sideways
from textspur.readers.scan.sifting import confidence, sifted, words_of
from textspur.readers.scan.survey import dark_on_light, letter_height, slope
from textspur.scan import Block, Box, Scan

# The height of a middling letter: that at which it is read, and that of usual body text.
_LETTER_PIXELS, _LETTER_INCHES = 15, 0.072
# The engine's time goes by the length of the lines, and it reads narrow type as well as wide.
_NARROWED = 0.85
_MOST_PIXELS = 40_000_000
# Where the longest lines read worse, they are the grain of a photo, which takes long to read.
_ILLEGIBLE, _LEGIBLE = 30, 70
_BLANK_SHARE, _GRAINY_SHARE = 0.005, 0.35
# In characters. Less does not tell a language.
_TELLING = 300


def read_page(image: Image.Image, language: str | None, likely: str) -> Scan:
    language = require(language)
    check_size(*image.size)
    grey, ink = dark_on_light(image)
    found = probe(grey, ink, language, likely)
    is_sideways = bool(found.rotation % 180)
    body, crosswise = (ink.down, ink.across) if is_sideways else (ink.across, ink.down)
    letter = letter_height(body)
    scan = Scan(width=grey.width, height=grey.height, dpi=stated_dpi(image) or _judged_dpi(letter))
    scan.language = found.language
    if letter and found.confidence >= (_ILLEGIBLE if ink.ink_share < _GRAINY_SHARE else _LEGIBLE):
        skew = -slope(body) if is_sideways else slope(body)
        scale = min(_LETTER_PIXELS / letter, (_MOST_PIXELS / grey.width / grey.height) ** 0.5)
        page = _prepared(grey, found.rotation, skew, scale)
        aside = take_sideways(page, scan.language) if may_have_lines(crosswise) else []
        blocks = _read_body(page, letter * scale, scan, detects=not language)
        scan.blocks = in_order(sifted(blocks + aside), page, letter * scale)
    if not scan.blocks:
        scan.is_blank = ink.ink_share < _BLANK_SHARE
        return scan
    if scan.language.partition("+")[0] in FRAKTUR:
        mend(scan.blocks)
    scan.rotation, scan.skew = found.rotation, skew
    if is_sideways:
        scan.width, scan.height = scan.height, scan.width
    _enlarge(scan, page)
    return scan


def _judged_dpi(letter: float) -> int:
    dpi = letter / _LETTER_INCHES
    return 300 if not letter or 200 < dpi < 450 else max(round(dpi / 50) * 50, 50)


def _prepared(grey: Image.Image, rotation: int, skew: float, scale: float) -> Image.Image:
    """The straight page on white paper, scaled and narrowed."""
    factors = (scale * _NARROWED, scale)[:: -1 if rotation % 180 else 1]
    size = [max(round(side * factor), 1) for side, factor in zip(grey.size, factors, strict=True)]
    blend = Image.Resampling.BILINEAR if scale < 1 else Image.Resampling.BICUBIC
    page = turned_back(whitened(grey.resize(size, blend)), rotation)
    return levelled(page, skew, _NARROWED)


def _read_body(page: Image.Image, letter: float, scan: Scan, detects: bool) -> list[Block]:
    """A whole page tells its language better than the samples did. That is noted in `scan`."""
    page, dpi = with_firm_rules(page), round(letter / _LETTER_INCHES)
    blocks = read_blocks(page, scan.language, dpi, letter=letter)
    if not detects:
        return blocks
    own = confidence(words_of(blocks))
    if own < _LEGIBLE and (rival := in_other_type(scan.language)):
        again = read_blocks(page, rival, dpi, letter=letter)
        if confidence(words_of(again)) > own + FRAKTUR_LEAD * (rival in FRAKTUR):
            blocks, scan.language = again, rival
    text = " ".join(line.text for block in blocks for line in block.lines())
    if len(text) < _TELLING or scan.language in FRAKTUR:
        return blocks
    name = name_for(detect(text)) or scan.language
    if name not in installed_languages():
        scan.lacking = name
    elif name != scan.language:
        scan.language = name
        return read_blocks(page, name, dpi, letter=letter)
    return blocks


def _enlarge(scan: Scan, page: Image.Image) -> None:
    """From the pixels of the page that was read to those of the scan."""
    across, down = scan.width / page.width, scan.height / page.height

    def enlarged(box: Box) -> Box:
        left, right = (min(max(round(x * across), 0), scan.width) for x in box[::2])
        top, bottom = (min(max(round(y * down), 0), scan.height) for y in box[1::2])
        return left, top, right, bottom

    for block in scan.blocks:
        block.box = enlarged(block.box)
        for line in block.lines():
            line.box, line.baseline = enlarged(line.box), round(line.baseline * down)
            for word in line.words:
                word.box, word.size = (
                    enlarged(word.box),
                    round(word.size * (across if block.turn else down)),
                )
