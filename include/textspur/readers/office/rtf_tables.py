"""What an RTF file says outside its text: fonts, colours, styles, people and properties."""

import re
from binascii import a2b_hex

from textspur.document import Role
from textspur.readers.declared import declare, json_values
from textspur.readers.office import code_pages
from textspur.readers.office.colours import is_shade
from textspur.readers.office.draft import Draft
from textspur.readers.office.styles import named_style
from textspur.readers.office.symbols import is_symbol_font

_FIELDS = {
    "title": "title",
    "author": "authors",
    "subject": "subject",
    "keywords": "keywords",
    "operator": "last_modified_by",
    "company": "company",
    "generator": "application",
    "template": "template",
    "creatim": "created",
    "revtim": "modified",
    "printim": "printed",
    "edmins": "editing_minutes",
    "version": "revision_count",
}
_TEXTS = frozenset(
    {"title", "author", "subject", "keywords", "operator", "company", "generator", "template"}
    | {"manager", "category", "doccomm", "comment"}
)
_DATES = frozenset({"creatim", "revtim", "printim"})
_DATE_PARTS = ("yr", "mo", "dy", "hr", "min", "sec")
_COUNTS = frozenset({"edmins", "version", "vern", "nofpages", "nofwords"})
_CHARSETS = code_pages.CHARSETS | {0: 1252}
_FILL, _WHITE = re.compile(r"\s*fillColor\s*([0-9]{1,9})\s*"), 0xFFFFFF
_CHANNELS = ("red", "green", "blue")
# The groups whose content comes here, and the control words that count within them.
GROUPS = (
    _TEXTS
    | _DATES
    | {"info", "fonttbl", "colortbl", "stylesheet", "revtbl", "rsidtbl", "atnauthor", "pict"}
    | {"userprops", "propname", "staticval", "sp", "picprop", "objclass", "background"}
)
WORDS = _COUNTS | {*_DATE_PARTS, *_CHANNELS, "f", "fcharset", "cpg", "s", "rsid", "rsidroot"}


class Tables:
    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self.font_codecs: dict[int, str] = {}
        self.roles: dict[int, Role] = {}
        self.symbol_fonts: set[int] = set()
        # None is the automatic colour.
        self.colours: dict[int, int | None] = {}
        self._info: dict[str, str | int] = {}
        self._custom: dict[str, str] = {}
        self._numbers: dict[str, int] = {}
        self._name, self._fill = "", _WHITE

    def word(self, group: str, name: str, number: int) -> None:
        if name in _COUNTS:
            self._info[name] = number
        elif name in ("rsid", "rsidroot"):
            self._draft.trace_save(number, root=name == "rsidroot")
        elif group == "fonttbl" and name in ("fcharset", "cpg"):
            code_page = number if name == "cpg" else _CHARSETS.get(number)
            if code_page:
                self.font_codecs[self._numbers.get("f", 0)] = code_pages.codec(code_page)
        else:
            self._numbers[name] = number

    def text(self, group: str, text: str) -> None:
        """In the tables of fonts, colours and styles, a semicolon ends the entry just described."""
        *ended, self._name = (self._name + text).split(";")
        for name in ended:
            numbers, self._numbers = self._numbers, {}
            if group == "colortbl":
                has_colour = any(channel in numbers for channel in _CHANNELS)
                colour = bytes(numbers.get(channel, 0) & 0xFF for channel in _CHANNELS)
                self.colours[len(self.colours)] = int.from_bytes(colour) if has_colour else None
            elif group == "fonttbl":
                if is_symbol_font(name) and "f" in numbers:
                    self.symbol_fonts.add(numbers["f"])
                    self.font_codecs[numbers["f"]] = "latin-1"
            elif "s" in numbers:
                self.roles[numbers["s"]] = named_style(name).get("role", Role.BODY)

    def close(self, group: str, text: str) -> None:
        draft = self._draft
        if group == "author" and group in self._info:
            # LibreOffice writes the last editor as a second author.
            self._info.setdefault("operator", text)
        elif group == "author" or (group in _TEXTS and text):
            self._info[group] = text.rstrip("; ") if group == "generator" else text
        elif group in _DATES:
            self._info[group] = _date([self._numbers.get(part, 0) for part in _DATE_PARTS])
        elif group == "revtbl":
            # Word starts this table with "Unknown".
            draft.revision_authors += [one for one in text.split(";") if one.strip() != "Unknown"]
        elif group == "background":
            # The page's colour is the fill of the one shape within.
            draft.page_coloured = is_shade(self._fill & _WHITE)
        elif group == "sp" and (fill := _FILL.fullmatch(text)):
            self._fill = int(fill[1])
        elif group == "objclass":
            draft.note("attachments", text)
        elif group == "atnauthor":
            draft.comment_authors.append(text)
        elif group == "staticval" and self._custom:
            self._custom[next(reversed(self._custom))] = text
        elif group == "propname":
            self._custom[text] = ""
        elif group == "pict":
            with draft.part("pictures"):
                draft.trace_picture([a2b_hex(text.replace(" ", ""))])
        self._numbers, self._name = {}, ""

    def finish(self) -> None:
        declare(self._draft.metadata, "info", self._info, _FIELDS)
        self._draft.metadata.custom = json_values(self._custom)


def _date(parts: list[int]) -> str:
    """RTF gives local time, without a zone."""
    return "{:04}-{:02}-{:02}T{:02}:{:02}:{:02}".format(*parts)
