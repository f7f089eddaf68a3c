"""WordprocessingML's styles and direct formatting."""

from xml.etree.ElementTree import Element

from textspur.readers.office.markup import attribute, child, descendants, is_on, local
from textspur.readers.office.styles import (
    TWIP,
    Formatting,
    Styles,
    is_shade,
    is_tiny,
    is_white_hex,
    named_style,
    outline_role,
    points,
)

_OFF = ("0", "false", "off")
_BODY_LEVEL = "9"
_STANDARD_SIZE = 10.0
_TELLING = frozenset(
    {"b", "vanish", "color", "sz", "shd", "highlight", "outlineLvl", "pStyle", "rStyle", "textFill"}
    | {"ind", "numPr"}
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
        if any(map(shades, descendants(style, "shd"))):
            formatting["shaded"] = True
        formatting |= named_style(attribute(child(style, "name"), "val"))
        return attribute(child(style, "basedOn"), "val") or None, formatting


def shades(shading: Element | None) -> bool:
    has_pattern = attribute(shading, "val") not in ("", "clear", "nil")
    return has_pattern or is_shade(attribute(shading, "fill"))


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
        elif name == "color":
            formatting["white"] = is_white_hex(value)
        elif name == "pStyle" or name == "rStyle":
            style = value
        elif name == "b":
            formatting["bold"] = value not in _OFF
        elif name == "vanish":
            formatting["hidden"] = value not in _OFF
        elif name == "outlineLvl":
            formatting["role"] = outline_role(value != _BODY_LEVEL)
        elif name == "textFill":
            formatting["white"] = False
        elif shades(element) if name == "shd" else is_shade(value):
            formatting["shaded"] = True
    return style, formatting
