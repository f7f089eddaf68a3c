"""A page as printed. Lengths are points from the top left of the page as it is displayed."""

from msgspec import Struct


class Line(Struct, gc=False):
    """Words on one baseline in one column. A line-end hyphen is still there, as "-"."""

    text: str
    left: float
    top: float
    right: float
    bottom: float
    # Type size and weight of most of the line.
    size: float
    bold: bool = False


class Page(Struct):
    width: float
    height: float
    # Visible text only, in the order of the file.
    lines: list[Line]
