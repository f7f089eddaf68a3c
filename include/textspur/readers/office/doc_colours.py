"""The colours of a binary Word file's text and grounds."""

from textspur.readers.office.binary import u16
from textspur.readers.office.colours import PALETTE, UNKNOWN, shading
from textspur.readers.office.styles import Formatting

# The codes of property modifiers (sprms).
_COLOUR_INDEX, _COLOUR, _HIGHLIGHT = 0x2A42, 0x6870, 0x2A0C
_RUN_SHADINGS, _PARAGRAPH_SHADINGS = (0xCA71, 0x4866), (0xC64D, 0x442D)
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
