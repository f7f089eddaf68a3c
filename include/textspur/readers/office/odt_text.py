"""The text of an OpenDocument file, with all changes accepted."""

import re
from collections.abc import Iterable
from xml.etree.ElementTree import Element

from textspur.document import Role
from textspur.readers.office.draft import Draft
from textspur.readers.office.fields import chosen
from textspur.readers.office.flow import Comment, Flow
from textspur.readers.office.markup import attribute, child, descendants, local, text_of
from textspur.readers.office.odt_styles import OpenStyles
from textspur.readers.office.styles import Formatting, Look, look_of, points

_CHARACTERS = {"s": " ", "tab": "\t", "line-break": "\n"}
_WHITE_SPACE = re.compile(r"[ \t\r\n]+")
_STYLE_FAMILIES = {
    "span": "text",
    "table": "table",
    "table-row": "table-row",
    "table-cell": "table-cell",
    "section": "section",
}
_WITHOUT_TEXT = frozenset(
    {"note-citation", "number", "ruby-text", "binary-data", "script", "scripts", "forms"}
)
_DRAWING, _SVG = ":drawing:1.0}", ":svg-compatible:1.0}"


class OpenText:
    def __init__(self, draft: Draft, styles: OpenStyles) -> None:
        self._draft, self._styles = draft, styles
        # Deletions whose text is still in the body, and those that we are inside of.
        self._deletions: set[str] = set()
        self._open_deletions: set[str] = set()

    def read(self, elements: Iterable[Element], flow: Flow, shaded: bool = False) -> None:
        """Read one story into `flow`, and close that."""
        try:
            for element in elements:
                self._element(element, flow, {"shaded": shaded}, inline=False)
        finally:
            flow.close()

    def _element(self, element: Element, flow: Flow, around: Formatting, *, inline: bool) -> None:
        name = local(element.tag)
        if name == "p" or name == "h":
            around = around | self._styles["paragraph", attribute(element, "style-name")]
            self._content(element, flow, around, inline=True)
            role = around.get("role", Role.BODY)
            flow.end_paragraph(Role.HEADING if name == "h" else role, self._look({}))
        elif name in _STYLE_FAMILIES:
            around = around | self._styles[_STYLE_FAMILIES[name], attribute(element, "style-name")]
            if name == "table":
                around["in_table"] = True
            if name == "section" and attribute(element, "display") == "none":
                flow = flow.inset(anchor=Look.HIDDEN)
                self.read(element, flow)
            else:
                self._content(element, flow, around, inline=inline)
        elif name == "list":
            self._content(element, flow, around | {"listed": True}, inline=inline)
        elif name in _CHARACTERS:
            flow.write(_CHARACTERS[name], self._look(around))
        elif name == "fieldmark" and attribute(element, "type").endswith("FORMDROPDOWN"):
            self._write(_choice(element), flow, around)
        elif name == "note-body":
            self.read(element, flow.inset(Role.FOOTNOTE, self._look(around)))
        elif _DRAWING in element.tag:
            if self._styles["graphic", attribute(element, "style-name")].get("behind_text"):
                flow.start_backdrop()
            if child(element, "image") is not None:
                width, height = attribute(element, "width"), attribute(element, "height")
                self._draft.show_picture(points(width), points(height))
            self.read(element, flow.inset(anchor=self._look(around)), shaded=True)
        elif not self._is_aside(name, element, flow):
            self._content(element, flow, around, inline=inline and name != "note")

    def _content(self, element: Element, flow: Flow, around: Formatting, *, inline: bool) -> None:
        if inline and element.text:
            self._write(element.text, flow, around)
        for inner in element:
            self._element(inner, flow, around, inline=inline)
            if inline and inner.tail:
                self._write(inner.tail, flow, around)

    def _write(self, text: str, flow: Flow, around: Formatting) -> None:
        if self._open_deletions:
            around = around | {"deleted": True}
        flow.write_run(_WHITE_SPACE.sub(" ", text) if "\n" in text else text, around)

    def _look(self, formatting: Formatting) -> Look:
        return Look.DELETED if self._open_deletions else look_of(formatting)

    def _is_aside(self, name: str, element: Element, flow: Flow) -> bool:
        """Deal with an element that adds nothing to the text, if it is one."""
        if name == "annotation":
            self._draft.comment_authors.append(text_of(child(element, "creator")))
            self.read(element, Comment(self._draft), shaded=True)
        elif name == "changed-region":
            self._change(element)
        elif name == "change-start":
            self._open_deletions |= {attribute(element, "change-id")} & self._deletions
        elif name == "change-end":
            self._open_deletions.discard(attribute(element, "change-id"))
        elif name == "hidden-text" and attribute(element, "is-hidden") == "true":
            flow.write(attribute(element, "string-value"), Look.HIDDEN)
        else:
            # An index's "source" is the template for its entries.
            return name in _WITHOUT_TEXT or name.endswith("-source") or _SVG in element.tag
        return True

    def _change(self, region: Element) -> None:
        for change in region:
            authors = descendants(change, "change-info")
            self._draft.revision_authors += [text_of(child(info, "creator")) for info in authors]
            if local(change.tag) == "deletion":
                self._deletions.add(attribute(region, "id"))
                removed = [block for block in change if local(block.tag) != "change-info"]
                self.read(removed, Flow(self._draft, look=Look.DELETED))


def _choice(drop_down: Element) -> str:
    values = [(attribute(one, "name"), attribute(one, "value")) for one in drop_down]
    entries = [value for name, value in values if name == "Dropdown_ListEntry"]
    return chosen(entries, dict(values).get("Dropdown_Selected", ""))
