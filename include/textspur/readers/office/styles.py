"""What formatting means for us, in any format: a paragraph's role, and whether text is seen."""

import re
from collections.abc import Callable, Hashable
from enum import Enum
from functools import lru_cache
from typing import TypedDict

from textspur.document import Role
from textspur.readers.office.colours import CLEAR, WHITE, blends

_LARGEST_TINY_POINTS = 2.5
_WIDEST_SQUEEZED_PERCENT = 20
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
    BLENDED = "blended"
    # Blended, if the page is white.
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
    squeezed: bool
    # What is added between letters, in points.
    spacing: float
    # None is the automatic colour, which suits itself to the ground.
    colour: int | None
    outlined: bool
    # The grounds, from the top down. None lets the next one through.
    highlight: int | None
    run_ground: int | None
    paragraph_ground: int | None
    cell_ground: int | None
    # What lies below those may have any colour.
    shaded: bool
    symbol_font: bool
    # In DOC, what each character of the run stands for.
    sign: str
    # In DOC, where the data of a picture or form field lies.
    data_offset: int
    # In DOC, at the mark that ends a table's row: the ground of each cell, where it is known.
    row: list[int | None] | None
    drop_cap: bool
    # Of a picture or shape.
    behind_text: bool


def look_of(formatting: Formatting) -> Look:
    get = formatting.get
    if get("deleted"):
        return Look.DELETED
    if get("hidden") or get("tiny") or get("squeezed"):
        return Look.HIDDEN
    colour = get("colour")
    if colour is None or get("outlined"):
        return Look.SHOWN
    if colour == CLEAR:
        return Look.BLENDED
    for ground in get("highlight"), get("run_ground"), get("paragraph_ground"), get("cell_ground"):
        if ground is not None:
            return Look.BLENDED if blends(colour, ground) else Look.SHOWN
    return Look.WHITE if blends(colour, WHITE) and not get("shaded") else Look.SHOWN


def is_piled_up(text: str, formatting: Formatting) -> bool:
    """Whether letters are drawn on top of each other. With a few, that builds a sign."""
    return formatting["spacing"] <= -formatting.get("size", 12) / 2 and len(text.strip()) > 3


@lru_cache(maxsize=1024)
def points(length: str, bare: float = 0.0) -> float:
    """A length such as "1.5cm". `bare` is the unit of a number without one. 0 if it is none."""
    found = _LENGTH.fullmatch(length)
    return float(found[1]) * _POINTS.get(found[2], bare) if found else 0.0


def is_tiny(size: float) -> bool:
    return 0 < size <= _LARGEST_TINY_POINTS


def is_squeezed(percent: str | int) -> bool:
    return 0 < points(str(percent).removesuffix("%"), 1) <= _WIDEST_SQUEEZED_PERCENT


def named_style(name: str) -> Formatting:
    found = _ROLE_NAMES.fullmatch(name.strip().lower())
    return {"role": Role(str(found.lastgroup))} if found else {}


def outline_role(is_outlined: bool) -> Role:
    return Role.HEADING if is_outlined else Role.BODY


class Styles[Key: Hashable](dict[Key, Formatting]):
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
