"""A page as printed. Lengths are points from the top left of the crop box, text upright."""

from msgspec import Struct

# A line's box reaches this many ems from its baseline, whatever its letters.
ASCENT, DESCENT = 0.8, 0.2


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
    # False for a line that runs another way than most of its page, such as the label of an axis,
    # and for a note in the margin. Neither has a place in the flow of the text.
    upright: bool = True
    # The range of PDFium's character indices that the line was made from.
    start: int = 0
    end: int = 0
    # On a scan, the number of its column in the order of reading.
    column: int = 0


class Page(Struct):
    width: float
    height: float
    # Visible text only, in the order of the file.
    lines: list[Line]
    # Degrees by which the text is turned clockwise on the page as it is displayed. Width, height
    # and boxes are those of the page turned back.
    turn: int = 0
    # Whether its lines come from OCR. It is then displayed straightened.
    is_scan: bool = False
