"""The colours of a binary Word file's text and grounds."""

from itertools import batched

from textspur.readers.office.binary import u16
from textspur.readers.office.colours import PALETTE, UNKNOWN, shading
from textspur.readers.office.styles import Formatting

# The codes of property modifiers (sprms).
_COLOUR_INDEX, _COLOUR, _HIGHLIGHT = 0x2A42, 0x6870, 0x2A0C
_RUN_SHADINGS, _PARAGRAPH_SHADINGS = (0xCA71, 0x4866), (0xC64D, 0x442D)
_ROW_END, _DEPTH, _KEPT_ELSEWHERE = 0x2417, 0x6649, 0x6646
# The shadings of a row's first cells, and the bytes of each. The last that a row has counts.
# Word repeats a table style's shadings here, for programs that know no such styles.
_CELL_SHADINGS = {0xD609: 2, 0xD670: 10, 0xD612: 10}
# Of further cells, of a range of them, and of the whole table.
_OTHER_SHADINGS = frozenset({0xD616, 0xD60C, 0xD62D, 0xD62E, 0xD660, 0x7627, 0x7628})
_INDEXED = dict(enumerate(PALETTE.values(), 1))
_AUTOMATIC, _NO_SHADING = 0xFF, 0xFFFF
# By the number of a pattern. Hatchings follow.
_PERCENTS = dict(enumerate((0, 100, 5, 10, 20, 25, 30, 40, 50, 60, 70, 75, 80, 90)))


def paint(code: int, operand: bytes, formatting: Formatting) -> None:
    """Apply a property modifier, if it sets a colour."""
    if code == _COLOUR_INDEX:
        formatting["colour"] = _INDEXED.get(operand[0])
    elif code == _COLOUR:
        formatting["colour"] = _colour(operand)
    elif code == _HIGHLIGHT:
        formatting["highlight"] = _INDEXED.get(operand[0])
    elif code in _RUN_SHADINGS:
        formatting["run_ground"] = _ground(operand)
    elif code in _PARAGRAPH_SHADINGS:
        formatting["paragraph_ground"] = _ground(operand)


def paint_table(modifiers: dict[int, bytes]) -> Formatting:
    """What a paragraph's property modifiers say of the grounds of cells."""
    if int.from_bytes(modifiers.get(_DEPTH, b""), "little") > 1:
        return {"shaded": True}
    if _ROW_END not in modifiers:
        return {"row": None} if _KEPT_ELSEWHERE in modifiers else {}
    if not _OTHER_SHADINGS.isdisjoint(modifiers):
        return {"row": None}
    grounds: dict[int, int | None] = {}
    for code, size in _CELL_SHADINGS.items():
        cells = enumerate(map(bytes, batched(modifiers.get(code, b""), size, strict=False)))
        grounds |= {at: own for at, cell in cells if (own := _ground(cell)) is not None}
    return {"row": [grounds.get(at) for at in range(max(grounds, default=-1) + 1)]}


def _colour(data: bytes) -> int | None:
    return None if data[3] == _AUTOMATIC else int.from_bytes(data[:3])


def _ground(operand: bytes) -> int | None:
    if len(operand) >= 10:
        dots, fill, pattern = _colour(operand), _colour(operand[4:]), u16(operand, 8)
    elif len(operand) == 2 and (packed := u16(operand)) != _NO_SHADING:
        dots, fill, pattern = (
            _INDEXED.get(packed & 31),
            _INDEXED.get(packed >> 5 & 31),
            packed >> 10,
        )
    else:
        return None
    if pattern == _NO_SHADING:
        return None
    return shading(fill, dots, _PERCENTS[pattern] / 100) if pattern in _PERCENTS else UNKNOWN
