"""WordprocessingML's styles and direct formatting."""

from xml.etree.ElementTree import Element

from textspur.readers.office.colours import CLEAR, UNKNOWN, is_shade, parse_colour, shading
from textspur.readers.office.markup import attribute, child, descendants, is_on, local
from textspur.readers.office.styles import (
    TWIP,
    Formatting,
    Styles,
    is_squeezed,
    is_tiny,
    named_style,
    outline_role,
    points,
)
from textspur.readers.office.symbols import is_symbol_font

_OFF = ("0", "false", "off")
_BODY_LEVEL = "9"
_STANDARD_SIZE = 10.0
_SHARES = {"": 0, "clear": 0, "solid": 1} | {f"pct{share}": share / 100 for share in range(100)}
# In thousandths of a percent.
_LEAST_CLEAR = 95_000
_TELLING = frozenset(
    {"b", "vanish", "color", "sz", "shd", "highlight", "outlineLvl", "pStyle", "rStyle", "textFill"}
    | {"ind", "numPr", "w", "spacing", "textOutline", "rFonts", "framePr"}
)


class WordStyles(Styles[str]):
    def __init__(self, styles: list[Element]) -> None:
        super().__init__(self._definition)
        self._elements = {attribute(style, "styleId") or style.tag: style for style in styles}

    def formatting(self, properties: Element) -> Formatting:
        """What a `pPr` or `rPr` says, with the style that it names."""
        style, own = _own(properties)
        return self[style] | own if style else own

    def default_size(self) -> float:
        """That of the default paragraph style, else the document's, else the standard's."""
        size = _STANDARD_SIZE
        for style_id, style in self._elements.items():
            if attribute(style, "type") == "paragraph" and is_on(attribute(style, "default")):
                size = self[style_id].get("size", size)
            elif local(style.tag) == "docDefaults":
                size = (
                    points(attribute(child(style, "rPrDefault", "rPr", "sz"), "val"), 0.5) or size
                )
        return size

    def shades_table(self, style_id: str) -> bool:
        """Whether a table style colours any cells. Which ones, we do not work out."""
        return self[style_id].get("shaded", False)

    def _definition(self, style_id: str) -> tuple[str | None, Formatting]:
        style = self._elements.get(style_id)
        if style is None:
            return None, named_style(style_id)
        formatting: Formatting = {}
        for properties in style:
            if local(properties.tag) in ("pPr", "rPr"):
                formatting |= _own(properties)[1]
        if attribute(style, "type") == "table" and any(map(shades, descendants(style, "shd"))):
            formatting["shaded"] = True
        formatting |= named_style(attribute(child(style, "name"), "val"))
        return attribute(child(style, "basedOn"), "val") or None, formatting


def shades(shade: Element | None) -> bool:
    return is_shade(ground_of(shade))


def ground_of(shade: Element | None) -> int | None:
    pattern = attribute(shade, "val")
    if shade is None or pattern == "nil":
        return None
    fill, dots = parse_colour(attribute(shade, "fill")), parse_colour(attribute(shade, "color"))
    if fill is None and attribute(shade, "themeFill"):
        return UNKNOWN
    return shading(fill, dots, _SHARES.get(pattern, UNKNOWN))


def _text_fill(fill: Element) -> int | None:
    """It takes the place of the colour. Gradients and a theme's colours are not worked out."""
    alpha = attribute(child(fill, "solidFill", "srgbClr", "alpha"), "val")
    if child(fill, "noFill") is not None or points(alpha, 1) >= _LEAST_CLEAR:
        return CLEAR
    plain = child(fill, "solidFill", "srgbClr")
    return UNKNOWN if plain is None or len(plain) else parse_colour(attribute(plain, "val"))


def _indent(indents: Element, formatting: Formatting) -> None:
    for key, length in indents.items():
        side = local(key)
        if side == "left" or side == "start":
            formatting["left"] = points(length, TWIP)
        elif side == "right" or side == "end":
            formatting["right"] = points(length, TWIP)
        elif side == "hanging":
            formatting["hanging"] = points(length, TWIP) > 0


def _own(properties: Element) -> tuple[str, Formatting]:
    style = ""
    formatting: Formatting = {}
    for element in properties:
        name = local(element.tag)
        if name not in _TELLING:
            continue
        value = attribute(element, "val")
        if name == "sz":
            formatting["size"] = size = points(value, 0.5)
            formatting["tiny"] = is_tiny(size)
        elif name == "ind":
            _indent(element, formatting)
        elif name == "numPr":
            formatting["listed"] = attribute(child(element, "numId"), "val") != "0"
        elif name == "rFonts":
            if font := attribute(element, "asciiTheme") or attribute(element, "ascii"):
                formatting["symbol_font"] = is_symbol_font(font)
        elif name == "framePr":
            formatting["drop_cap"] = attribute(element, "dropCap") in ("drop", "margin")
        elif name == "pStyle" or name == "rStyle":
            style = value
        elif name == "b":
            formatting["bold"] = value not in _OFF
        elif name == "vanish":
            formatting["hidden"] = value not in _OFF
        elif name == "outlineLvl":
            formatting["role"] = outline_role(value != _BODY_LEVEL)
        elif name == "shd" and local(properties.tag) == "pPr":
            formatting["paragraph_ground"] = ground_of(element)
        else:
            _paint(name, value, element, formatting)
    return style, formatting


def _paint(name: str, value: str, element: Element, formatting: Formatting) -> None:
    if name == "color":
        formatting["colour"] = parse_colour(value)
    elif name == "textFill":
        formatting["colour"] = _text_fill(element)
    elif name == "textOutline":
        formatting["outlined"] = len(element) > 0 and child(element, "noFill") is None
    elif name == "highlight":
        formatting["highlight"] = parse_colour(value)
    elif name == "shd":
        formatting["run_ground"] = ground_of(element)
    elif name == "w":
        formatting["squeezed"] = is_squeezed(value)
    elif name == "spacing" and value:
        formatting["spacing"] = points(value, TWIP)
