"""What formatting means for us, in any format: a paragraph's role, and whether text is seen."""

import re
from collections.abc import Callable, Hashable
from enum import Enum
from functools import lru_cache
from typing import Generic, TypedDict, TypeVar

from textspur.document import Role

Key = TypeVar("Key", bound=Hashable)

_LARGEST_TINY_POINTS = 2.5
_DARKEST_WHITE = 0xF0
_HEX_COLOUR = re.compile(r"#?([0-9a-fA-F]{6})")
_DEEPEST_INHERITANCE = 32
_LENGTH = re.compile(r"(-?\d{0,9}\.?\d{1,20})(pt|cm|mm|in|px|)")
_POINTS = {"pt": 1.0, "cm": 72 / 2.54, "mm": 72 / 25.4, "in": 72.0, "px": 0.75}
TWIP = 1 / 20
# Word and LibreOffice store English names for their own styles; templates add others.
_ROLE_NAMES = re.compile(
    r"(?P<heading>(?:heading|überschrift) ?\d+|(?:toc|contents|bibliography) heading)"
    r"|(?P<contents>(?:toc|contents|verzeichnis|(?:figure|illustration|table) index) ?\d+"
    r"|table of figures)"
    r"|(?P<caption>(?:image |table )?caption|beschriftung)"
    r"|(?P<title_page>(?:sub)?title)"
    r"|(?P<quotation>(?:intense |block ?)?quot(?:e|ations?)|block text|(?:block|lang)?zitat)"
)


class Look(Enum):
    SHOWN = "shown"
    DELETED = "deleted"
    HIDDEN = "hidden"
    # Hidden too, but it takes up room and so parts the words around it.
    WHITE = "white"


class Formatting(TypedDict, total=False):
    """A key that is absent is inherited."""

    role: Role
    bold: bool
    in_table: bool
    listed: bool
    # The type size and the indents, in points; and whether the first line starts further left.
    size: float
    left: float
    right: float
    hanging: bool
    deleted: bool
    hidden: bool
    tiny: bool
    white: bool
    # The ground is coloured, or may be, so that white text can be read.
    shaded: bool
    # Of a picture or shape.
    behind_text: bool


def look_of(formatting: Formatting) -> Look:
    get = formatting.get
    if get("deleted"):
        return Look.DELETED
    if get("hidden") or get("tiny"):
        return Look.HIDDEN
    return Look.WHITE if get("white") and not get("shaded") else Look.SHOWN


@lru_cache(maxsize=1024)
def points(length: str, bare: float = 0.0) -> float:
    """A length such as "1.5cm". `bare` is the unit of a number without one. 0 if it is none."""
    found = _LENGTH.fullmatch(length)
    return float(found[1]) * _POINTS.get(found[2], bare) if found else 0.0


def is_tiny(size: float) -> bool:
    return 0 < size <= _LARGEST_TINY_POINTS


def is_white(red_green_blue: bytes) -> bool:
    return min(red_green_blue) >= _DARKEST_WHITE


def is_white_hex(colour: str) -> bool:
    found = _HEX_COLOUR.fullmatch(colour)
    return found is not None and is_white(bytes.fromhex(found[1]))


def is_shade(colour: str) -> bool:
    return colour not in ("", "auto", "none", "transparent", "white") and not is_white_hex(colour)


def named_style(name: str) -> Formatting:
    found = _ROLE_NAMES.fullmatch(name.strip().lower())
    return {"role": Role(str(found.lastgroup))} if found else {}


def outline_role(is_outlined: bool) -> Role:
    return Role.HEADING if is_outlined else Role.BODY


class Styles(dict[Key, Formatting], Generic[Key]):
    """Styles with what they inherit. Only those that the text uses are ever parsed."""

    def __init__(self, define: Callable[[Key], tuple[Key | None, Formatting]]) -> None:
        """`define` gives a style's parent and its own formatting."""
        self._define = define

    def __missing__(self, key: Key) -> Formatting:
        formatting: Formatting = {}
        ancestor: Key | None = key
        for _ in range(_DEEPEST_INHERITANCE):
            if ancestor is None:
                break
            ancestor, own = self._define(ancestor)
            formatting = own | formatting
        self[key] = formatting
        return formatting
