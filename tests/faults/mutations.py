"""Seeded changes to a file. In a container, they go to one of its parts."""

import io
import re

import olefile

from tests.readers.office.compounds import compound
from tests.readers.office.zips import pack, unpack

EDGES = 0, 1, 2, 0x7F, 0x80, 0xFF, 0x7FFF, 0x8000, 0xFFFF, 0xD800, 0x7FFFFFFF, 0xFFFFFFFF
NUMBERS = [
    *b"0 -1 99 65536 99999999 4294967296 -99999999999 1e999 nan 0.5 \xc2\xb2 \xd9\xa3".split(),
    b"",
    b"9" * 5000,
]
MARKS = [
    *(bytes([byte]) for byte in b"{}<>()[]\\/\"'&;:=*#~_-.,\0\n\r\t "),
    *(text.encode() for text in ("İ", "ß", "\u2028", "\ufeff", "\U0001f600", "\u0301", "\ufffe")),
]
_NUMBER, _TOKEN = re.compile(rb"-?\d+"), re.compile(rb"<[^<>]*>|\\[a-z]+-?\d*|\w+|[^\0]")


def mutated(data, chance):
    if data.startswith(b"PK\x03\x04") and chance.random() < 0.9:
        return pack(_in_a_part(unpack(data), chance))
    if data.startswith(olefile.MAGIC) and chance.random() < 0.8:
        with olefile.OleFileIO(io.BytesIO(data)) as file:
            streams = {path[-1]: file.openstream(path).read() for path in file.listdir()[:7]}
        return compound({name: part[:30_000] for name, part in _in_a_part(streams, chance).items()})
    return _changed(data, chance)


def _in_a_part(parts, chance):
    name = chance.choice(sorted(parts))
    return parts | {name: _changed(parts[name], chance)}


def _changed(data, chance):
    for _ in range(chance.choice([1, 1, 2, 4, 12])):
        start, end, new = _change(data, chance)
        data = (data[:start] + new + data[end:])[:1_000_000]
    return data


def _change(data, chance):
    # Binary formats are mostly padding, in which a change would be wasted.
    tokens = [token.span() for token in _TOKEN.finditer(data, 0, 50_000)] or [(0, 0)]
    first = chance.randrange(len(tokens))
    start, end = tokens[first]
    far = tokens[min(first + chance.randrange(6), len(tokens) - 1)][1]
    match chance.randrange(9):
        case 0 | 1:
            width = chance.choice([1, 2, 4])
            start = max(start - chance.randrange(4), 0)
            return start, start + width, chance.choice(EDGES).to_bytes(4, "little")[:width]
        case 2:
            return start, start + 1, chance.randbytes(1)
        case 3 if number := _NUMBER.search(data, start):
            return *number.span(), chance.choice(NUMBERS)
        case 4:
            return start, chance.choice([far, far, far, len(data)]), b""
        case 5:
            return start, start, data[start:far] * chance.choice([1, 1, 3, 50, 3000])
        case 6:
            return start, chance.choice([start, end]), data[slice(*chance.choice(tokens))]
    return start, chance.choice([start, end]), chance.choice(MARKS) * chance.choice([1, 1, 2, 3000])
