"""The drop-downs of a binary Word file, which lie in its Data stream as FFData."""

from textspur.readers.office import code_pages
from textspur.readers.office.binary import u16
from textspur.readers.office.damage import DAMAGE
from textspur.readers.office.fields import chosen

_HEADER_SIZE, _DROP_DOWN, _NOT_CHOSEN, _MOST_ENTRIES = 68, 2, 25, 25
# A format, two help texts and two macros.
_UNUSED_STRINGS = 5


def choice_at(data: bytes, offset: int) -> str:
    """Empty for any other field's data."""
    at = offset + _HEADER_SIZE
    try:
        bits = u16(data, at + 4)
        if data[at : at + 4] != b"\xff" * 4 or bits & 3 != _DROP_DOWN:
            return ""
        at += 14 + 2 * u16(data, at + 10)
        index = u16(data, at) if bits >> 2 & 31 == _NOT_CHOSEN else bits >> 2 & 31
        at += 2
        for _ in range(_UNUSED_STRINGS):
            at += 4 + 2 * u16(data, at)
        entries, count, at = [], u16(data, at + 2), at + 6
        for _ in range(min(count, _MOST_ENTRIES)):
            size = 2 * u16(data, at)
            entries.append(data[at + 2 : at + 2 + min(size, 510)])
            at += 2 + size
    except DAMAGE:
        return ""
    return chosen([entry.decode(code_pages.UTF_16, "replace") for entry in entries], str(index))
