"""OpenDocument's styles."""

from collections.abc import Iterable
from xml.etree.ElementTree import Element

from textspur.readers.office.colours import UNKNOWN, is_shade, parse_colour
from textspur.readers.office.markup import attribute, local
from textspur.readers.office.styles import (
    Formatting,
    Styles,
    is_squeezed,
    is_tiny,
    named_style,
    outline_role,
    points,
)
from textspur.readers.office.symbols import is_symbol_font


class OpenStyles(Styles[tuple[str, str]]):
    """Styles by family and name."""

    def __init__(self) -> None:
        super().__init__(self._definition)
        self._elements: dict[tuple[str, str], Element] = {}
        self.page_coloured = False

    def define(self, styles: Iterable[Element]) -> None:
        """The body's automatic styles reuse the names of the headers', and replace them."""
        self.clear()
        for style in styles:
            if local(style.tag) == "page-layout":
                self.page_coloured |= is_shade(_own(style).get("cell_ground"))
            else:
                self._elements[attribute(style, "family"), attribute(style, "name")] = style

    def _definition(self, key: tuple[str, str]) -> tuple[tuple[str, str] | None, Formatting]:
        family, name = key
        named = named_style(name.replace("_20_", " ")) if family == "paragraph" else {}
        style = self._elements.get(key)
        if style is None:
            return None, named
        parent = attribute(style, "parent-style-name")
        return (family, parent) if parent else None, _own(style) | named


def _indent(values: dict[str, str], formatting: Formatting) -> None:
    if "margin-left" in values:
        formatting["left"] = points(values["margin-left"])
    if "margin-right" in values:
        formatting["right"] = points(values["margin-right"])
    if "text-indent" in values:
        formatting["hanging"] = points(values["text-indent"]) < 0


def _ground(kind: str, values: dict[str, str], formatting: Formatting) -> None:
    fill = values.get("fill")
    if fill is None and "background-color" not in values:
        return
    if fill in (None, "none"):
        ground = parse_colour(values.get("background-color", ""))
    elif fill == "solid" and values.get("opacity", "100%") == "100%":
        ground = parse_colour(values.get("fill-color", "?"))
    else:
        ground = UNKNOWN
    if kind == "text-properties":
        formatting["run_ground"] = ground
    elif kind in ("paragraph-properties", "graphic-properties"):
        if fill or ground is not None or "paragraph_ground" not in formatting:
            formatting["paragraph_ground"] = ground
    elif ground is not None:
        formatting["cell_ground"] = ground


def _own(style: Element) -> Formatting:
    formatting: Formatting = {}
    for key, level in style.items():
        if local(key) == "default-outline-level":
            formatting["role"] = outline_role(level not in ("", "0"))
    for properties in style:
        values = {local(key): value for key, value in properties.items()}
        _ground(local(properties.tag), values, formatting)
        if "run-through" in values:
            formatting["behind_text"] = values["run-through"] == "background"
        if local(properties.tag) == "paragraph-properties":
            _indent(values, formatting)
        if local(properties.tag) != "text-properties":
            continue
        if "font-weight" in values:
            formatting["bold"] = values["font-weight"] in ("bold", "600", "700", "800", "900")
        if "display" in values:
            formatting["hidden"] = values["display"] == "none"
        if (automatic := values.get("use-window-font-color") == "true") or "color" in values:
            formatting["colour"] = None if automatic else parse_colour(values["color"])
        if "text-scale" in values:
            formatting["squeezed"] = is_squeezed(values["text-scale"])
        if "letter-spacing" in values:
            formatting["spacing"] = points(values["letter-spacing"])
        if font := values.get("font-name") or values.get("font-family"):
            # A font that is declared twice gets a number.
            formatting["symbol_font"] = is_symbol_font(font.rstrip("0123456789"))
        if (size := values.get("font-size", "")).endswith("pt"):
            formatting["size"] = points(size)
            formatting["tiny"] = is_tiny(points(size))
    return formatting
