"""Little-endian numbers, and the pictures of the binary Office formats."""

import re
import struct
import zlib

from textspur.readers.office.draft import Draft

# The header of an OfficeArt picture record ([MS-ODRAW] 2.2.23): EMF, WMF, PICT, then the bitmaps.
_PICTURE = re.compile(
    rb"\xf0(?<=[\x40\x50]\x3d\x1a\xf0|[\x60\x70]\x21\x1b\xf0|[\x20\x30]\x54\x1c\xf0"
    rb"|[\xa0\xb0]\x46\x1d\xf0|[\x20\x30]\x6e[\x1d\x2a]\xf0|[\x00\x10]\x6e\x1e\xf0"
    rb"|[\x80\x90]\x7a\x1f\xf0|[\x40\x50]\x6e\x29\xf0)"
)
_LAST_METAFILE = 0xF01C
_LARGEST_METAFILE = 1 << 25


def u16(data: bytes, at: int = 0) -> int:
    return data[at] | data[at + 1] << 8


def u32(data: bytes, at: int = 0) -> int:
    return struct.unpack_from("<I", data, at)[0]


def u32s(data: bytes, at: int, count: int) -> tuple[int, ...]:
    return struct.unpack_from(f"<{count}I", data, at)


def trace_pictures(draft: Draft, stream: bytes) -> None:
    """Pictures are found by their headers, because half a dozen structures can lead to one."""
    position, room = 0, draft.limits.unpacked_megabytes << 20
    while header := _PICTURE.search(stream, position, len(stream) - 4):
        instance, kind, size = struct.unpack_from("<HHI", stream, header.end() - 4)
        position = header.end() + 4
        if position + size > len(stream):
            continue
        # An odd instance has a second checksum before the picture.
        body = stream[position + (32 if instance & 0x10 else 16) : position + size]
        position += size
        if kind > _LAST_METAFILE:
            draft.trace_picture([body[1:]])
        elif len(body) > 34 and room > 0:
            is_packed, picture = body[32] == 0, body[34:]
            if is_packed:
                picture = zlib.decompressobj().decompress(picture, _LARGEST_METAFILE)
            room -= len(picture)
            draft.trace_picture([picture])
