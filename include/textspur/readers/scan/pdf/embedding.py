"""An image file's page as a PDF's picture: its own bytes where PDF can decode them."""

import io
import struct
from collections.abc import Iterator

from isal import isal_zlib
from PIL import Image, ImageFile, TiffImagePlugin

from textspur.readers.scan.images import decoded, open_image

# The entries of the picture's dictionary, and its stream.
Picture = tuple[str, bytes]

_SPACES = {"1": "/DeviceGray", "L": "/DeviceGray", "RGB": "/DeviceRGB"}
_PNG_CHANNELS = {0: 1, 2: 3}
_LOSSY_TIFF = ("jpeg", "tiff_jpeg")
_BIT_MIRROR = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))


def embed(file: ImageFile.ImageFile, data: bytes) -> Picture:
    if picture := _jpeg(file, data) or _fax(file, data) or _png(file, data):
        return picture
    is_lossy = file.format in ("JPEG", "MPO") or file.info.get("compression") in _LOSSY_TIFF
    image, buffer = decoded(file), io.BytesIO()
    if image.mode == "1":
        # Pillow would copy the tags of a TIFF, and with them the height of its strips.
        plain = Image.frombytes("1", image.size, image.tobytes())
        plain.save(buffer, "TIFF", compression="group4", strip_size=1 << 30)
    elif is_lossy:
        image.save(buffer, "JPEG", quality=90)
    else:
        return _entries(image, 8, "/FlateDecode"), isal_zlib.compress(image.tobytes())
    return embed(open_image(buffer.getvalue()), buffer.getvalue())


def _entries(image: Image.Image, bits: int, decoder: str) -> str:
    return (
        f"/Type /XObject /Subtype /Image /Width {image.width} /Height {image.height} "
        f"/ColorSpace {_SPACES[image.mode]} /BitsPerComponent {bits} /Filter {decoder}"
    )


def _jpeg(file: ImageFile.ImageFile, data: bytes) -> Picture | None:
    if file.format not in ("JPEG", "MPO") or file.mode not in _SPACES:
        return None
    return _entries(file, 8, "/DCTDecode"), data


def _fax(file: ImageFile.ImageFile, data: bytes) -> Picture | None:
    if not isinstance(file, TiffImagePlugin.TiffImageFile) or file.mode != "1":
        return None
    tags = file.tag_v2
    starts = tags.get(TiffImagePlugin.STRIPOFFSETS, ())
    lengths = tags.get(TiffImagePlugin.STRIPBYTECOUNTS, ())
    # Each strip starts its code afresh, and Pillow turns a page by its tag for that.
    is_plain = len(starts) == len(lengths) == 1 and tags.get(274, 1) == 1
    if file.info.get("compression") != "group4" or not is_plain:
        return None
    stream = data[starts[0] : starts[0] + lengths[0]]
    if tags.get(TiffImagePlugin.FILLORDER) == 2:
        stream = stream.translate(_BIT_MIRROR)
    inverted = "true" if tags.get(TiffImagePlugin.PHOTOMETRIC_INTERPRETATION) == 1 else "false"
    settings = f"/K -1 /Columns {file.width} /Rows {file.height} /BlackIs1 {inverted}"
    return _entries(file, 1, f"/CCITTFaxDecode /DecodeParms <<{settings}>>"), stream


def _png(file: ImageFile.ImageFile, data: bytes) -> Picture | None:
    if file.format != "PNG" or file.mode not in _SPACES or file.has_transparency_data:
        return None
    bits, kind, _, _, is_interlaced = data[24:29]
    if bits > 8 or is_interlaced:
        return None
    settings = f"/Predictor 15 /Colors {_PNG_CHANNELS[kind]} /BitsPerComponent {bits}"
    settings += f" /Columns {file.width}"
    return _entries(file, bits, f"/FlateDecode /DecodeParms <<{settings}>>"), b"".join(
        _pixels(data)
    )


def _pixels(png: bytes) -> Iterator[bytes]:
    at = 8
    while at + 8 <= len(png):
        length, kind = struct.unpack_from(">I4s", png, at)
        if kind == b"IDAT":
            yield png[at + 8 : at + 8 + length]
        at += length + 12
