"""Colours as 0xRRGGBB, and the one test of whether text stands out from its ground."""

import re
from functools import lru_cache

BLACK, WHITE = 0x000000, 0xFFFFFF
# A picture, a hatching, or a colour that we cannot work out. Any text shows on it.
UNKNOWN = -1
# Of letters without a fill, which show on no ground.
CLEAR = -2
# Word's sixteen colours, in the order in which DOC numbers them from 1.
PALETTE = {
    "black": BLACK, "blue": 0x0000FF, "cyan": 0x00FFFF, "green": 0x00FF00,
    "magenta": 0xFF00FF, "red": 0xFF0000, "yellow": 0xFFFF00, "white": WHITE,
    "darkBlue": 0x000080, "darkCyan": 0x008080, "darkGreen": 0x008000, "darkMagenta": 0x800080,
    "darkRed": 0x800000, "darkYellow": 0x808000, "darkGray": 0x808080, "lightGray": 0xC0C0C0,
}  # fmt: skip
_LEAST_CONTRAST = 1.2
_HEX = re.compile(r"#?([0-9a-fA-F]{6})")
_NO_COLOUR = ("", "auto", "none", "transparent")


@lru_cache(maxsize=1024)
def parse_colour(spelt: str) -> int | None:
    """None for the automatic colour of text, and for a ground that lets the next one through."""
    if found := _HEX.fullmatch(spelt):
        return int(found[1], 16)
    return None if spelt in _NO_COLOUR else PALETTE.get(spelt, UNKNOWN)


def shading(fill: int | None, pattern: int | None, share: float) -> int | None:
    """The colour of a ground whose `pattern` of dots covers a `share` of its `fill`."""
    if not share:
        return fill
    if not 0 < share <= 1 or UNKNOWN in (fill, pattern):
        return UNKNOWN
    below, above = WHITE if fill is None else fill, pattern or BLACK
    pairs = zip(below.to_bytes(3), above.to_bytes(3), strict=True)
    return int.from_bytes(bytes(round(low + (high - low) * share) for low, high in pairs))


@lru_cache(maxsize=1024)
def blends(colour: int, ground: int) -> bool:
    """WCAG's contrast ratio, but for each channel, since yellow on white can still be read."""
    if UNKNOWN in (colour, ground):
        return False
    pairs = zip(map(_light, colour.to_bytes(3)), map(_light, ground.to_bytes(3)), strict=True)
    return all(max(pair) < _LEAST_CONTRAST * min(pair) for pair in pairs)


def is_shade(ground: int | None) -> bool:
    """Whether white text shows on it."""
    return ground is not None and not blends(WHITE, ground)


def _light(channel: int) -> float:
    value = channel / 255
    return 0.05 + (value / 12.92 if value <= 0.04045 else float(((value + 0.055) / 1.055) ** 2.4))
