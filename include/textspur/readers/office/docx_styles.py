"""WordprocessingML's styles and direct formatting."""

from xml.etree.ElementTree import Element

from textspur.readers.office.markup import attribute, child, descendants, local
from textspur.readers.office.styles import (
    Formatting,
    Styles,
    is_shade,
    is_tiny,
    is_white_hex,
    named_style,
    outline_role,
)

_OFF = ("0", "false", "off")
_BODY_LEVEL = "9"
_TELLING = frozenset(
    {"b", "vanish", "color", "sz", "shd", "highlight", "outlineLvl", "pStyle", "rStyle", "textFill"}
)


class WordStyles(Styles[str]):
    def __init__(self, styles: list[Element]) -> None:
        super().__init__(self._definition)
        self._elements = {attribute(style, "styleId"): style for style in styles}

    def formatting(self, properties: Element) -> Formatting:
        """What a `pPr` or `rPr` says, with the style that it names."""
        style, own = _own(properties)
        return self[style] | own if style else own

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


def _own(properties: Element) -> tuple[str, Formatting]:
    style = ""
    formatting: Formatting = {}
    for element in properties:
        name = local(element.tag)
        if name not in _TELLING:
            continue
        value = attribute(element, "val")
        if name == "sz":
            formatting["tiny"] = len(value) == 1 and value.isdecimal() and is_tiny(int(value) / 2)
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
