"""OpenDocument's styles."""

from collections.abc import Iterable
from xml.etree.ElementTree import Element

from textspur.readers.office.markup import attribute, local
from textspur.readers.office.styles import (
    Formatting,
    Styles,
    is_shade,
    is_tiny,
    is_white_hex,
    named_style,
    outline_role,
    points,
)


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
                self.page_coloured |= _own(style).get("shaded", False)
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


def _own(style: Element) -> Formatting:
    formatting: Formatting = {}
    for key, level in style.items():
        if local(key) == "default-outline-level":
            formatting["role"] = outline_role(level not in ("", "0"))
    for properties in style:
        values = {local(key): value for key, value in properties.items()}
        filled = values.get("fill", "none") != "none" and is_shade(values.get("fill-color", "?"))
        if filled or is_shade(values.get("background-color", "")):
            formatting["shaded"] = True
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
            formatting["white"] = not automatic and is_white_hex(values["color"])
        if (size := values.get("font-size", "")).endswith("pt"):
            formatting["size"] = points(size)
            formatting["tiny"] = is_tiny(points(size))
    return formatting
