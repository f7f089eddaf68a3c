"""Read HTML, such as the online text of a Moodle submission. Nothing that it links is loaded."""

import re
from collections.abc import Mapping

from lxml import etree

from textspur.document import Document, Role
from textspur.outcome import Reason, Refusal
from textspur.readers.content import Content
from textspur.readers.declared import declare
from textspur.readers.decoding import decode
from textspur.readers.office.colours import CLEAR, UNKNOWN, parse_colour
from textspur.readers.office.draft import TEXT, Draft
from textspur.readers.office.flow import Comment, Flow
from textspur.readers.office.styles import Formatting, is_tiny, look_of

_ROLES = {f"h{level}": Role.HEADING for level in range(1, 7)} | {
    "blockquote": Role.QUOTATION,
    "caption": Role.CAPTION,
    "figcaption": Role.CAPTION,
}
_BLOCKS = frozenset(_ROLES).union(
    """address article aside body center dd details div dl dt fieldset figure footer form header hr
    legend li main nav ol option p pre section summary table td textarea th tr ul""".split()
)
_WITHOUT_TEXT = frozenset({"script", "style", "title", "iframe", "noembed", "noframes", "xml"})
_FIELDS = {
    "title": "title",
    "author": "authors",
    "description": "subject",
    "keywords": "keywords",
    "generator": "application",
}
_WHITE_SPACE = re.compile(r"[ \t\r\n\f]+")
_FONT_SIZE = re.compile(r"(\d{1,4}(?:\.\d+)?|\.\d+)(px|pt|r?em|%|)")
_POINTS = {"px": 0.75, "pt": 1, "em": 12, "rem": 12, "%": 0.12, "": 0.75}
_SHORT_HEX = re.compile(r"#(\w)(\w)(\w)")
_RGB = re.compile(r"rgb\((\d{1,3}),(\d{1,3}),(\d{1,3})\)")
_CHUNK = 1 << 16


def read_html(content: Content) -> Document:
    source = decode(content.data)
    if source is None:
        raise Refusal(Reason.UNSUPPORTED)
    draft = Draft("html", content.limits)
    page = _Page(draft)
    # The HTML parser knows no entity but HTML's own. A pasted picture is one huge attribute.
    parser = etree.HTMLParser(target=page, no_network=True, huge_tree=True)
    with draft.part(TEXT):
        for start in range(0, len(source), _CHUNK):
            parser.feed(source[start : start + _CHUNK])
        parser.close()
    declare(draft.metadata, "head", page.head, _FIELDS)
    return draft.finish()


class _Page:
    """Takes the parser's events, so no tree is built."""

    def __init__(self, draft: Draft) -> None:
        self._draft, self._flow = draft, Flow(draft)
        self.head: dict[str, str] = {}
        # For each open element: its formatting, and the tag that decides what its text is.
        self._open: list[tuple[Formatting, str]] = [({}, "")]
        self._after_space = True

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        around, within = self._open[-1]
        self._part_text(tag)
        if tag == "style" or (tag == "link" and attributes.get("rel") == "stylesheet"):
            self._draft.page_coloured = True
        elif tag == "meta" and "name" in attributes:
            self.head[attributes["name"].lower()] = attributes.get("content", "")
        elif tag == "br":
            self._flow.write("\n", look_of(around))
            self._after_space = True
        elif tag == "img" and attributes.get("src", "").startswith("data:"):
            self._draft.count_picture(len(attributes["src"]) * 3 // 4)
        is_special = within not in _WITHOUT_TEXT and (tag in _WITHOUT_TEXT or tag == "pre")
        self._open.append((around | _formatting(tag, attributes), tag if is_special else within))
        self._quote(tag, "“")

    def end(self, tag: str) -> None:
        self._quote(tag, "”")
        self._part_text(tag)
        if len(self._open) > 1:
            self._open.pop()

    def data(self, text: str) -> None:
        formatting, within = self._open[-1]
        if within == "title":
            self.head["title"] = self.head.get("title", "") + text
        elif within not in _WITHOUT_TEXT:
            if within != "pre":
                text = _WHITE_SPACE.sub(" ", text)
                text = text.lstrip(" ") if self._after_space else text
            if text:
                self._flow.write_run(text, formatting)
                self._after_space = text[-1] == " " and not formatting.get("hidden")

    def comment(self, text: str) -> None:
        # Word wraps its settings in conditional comments.
        if not text.startswith("["):
            note = Comment(self._draft)
            note.write(text)
            note.close()

    def close(self) -> None:
        self._flow.close()

    def _part_text(self, tag: str) -> None:
        if tag in _BLOCKS:
            self._flow.end_paragraph(self._open[-1][0].get("role", Role.BODY))
            self._after_space = True

    def _quote(self, tag: str, mark: str) -> None:
        """A browser draws the marks of a `q`."""
        if tag == "q":
            self.data(mark)


def _formatting(tag: str, attributes: Mapping[str, str]) -> Formatting:
    formatting: Formatting = {"role": _ROLES[tag]} if tag in _ROLES else {}
    if tag in ("b", "strong"):
        formatting["bold"] = True
    elif tag == "table":
        formatting["in_table"] = True
    elif tag == "template":
        formatting["hidden"] = True
    if not attributes:
        return formatting
    rules = "".join(attributes.get("style", "").lower().split()).replace("!important", "")
    style = dict(rule.split(":", 1) for rule in rules.split(";") if ":" in rule)
    is_off = style.get("display", "none" if "hidden" in attributes else "") == "none"
    if is_off or style.get("visibility") == "hidden" or style.get("opacity") in ("0", "0.0"):
        formatting["hidden"] = True
    if "font-size" in style:
        size = _FONT_SIZE.fullmatch(style["font-size"])
        formatting["tiny"] = bool(size and is_tiny(max(float(size[1]) * _POINTS[size[2]], 0.1)))
    if colour := style.get("color", attributes.get("color", "").lower()):
        formatting["colour"] = CLEAR if colour == "transparent" else _colour(colour)
    elif "class" in attributes:
        formatting["colour"] = None
    spelt = style.get("background-color") or style.get("background") or attributes.get("bgcolor")
    # A class may bring colours from the style sheet of the site that showed the text.
    if "class" in attributes or "background-image" in style:
        formatting["run_ground"] = UNKNOWN
    elif (ground := _colour((spelt or "").lower())) is not None:
        formatting["run_ground"] = ground
    return formatting


def _colour(spelt: str) -> int | None:
    if found := _RGB.fullmatch(spelt):
        return int.from_bytes(bytes(min(int(channel), 255) for channel in found.groups()))
    if found := _SHORT_HEX.fullmatch(spelt):
        spelt = found.expand(r"\1\1\2\2\3\3")
    # Word's green is another than that of the web.
    return parse_colour("darkGreen" if spelt == "green" else spelt)
