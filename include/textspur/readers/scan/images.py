"""The pixels of a page, from an image file or a PDF."""

import io
import math
import struct
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from operator import add

from PIL import Image, ImageFile, TiffImagePlugin

from textspur.outcome import Reason, Refusal
from textspur.readers.formats import image_format
from textspur.scan import Scan
from textspur.settings import Limits

# A sheet of A2 at 600 dpi has 139 million. Tesseract counts a side in 16 bits.
MOST_PIXELS, LONGEST_SIDE = 150_000_000, 32_000
_CREDIBLE_DPI = range(100, 2401)
# The tags with the starts and lengths of strips, and of tiles.
_TIFF_PIECES = ((273, 279), (324, 325))
_TIFF_KIND, _TIFF_PREVIEW = 254, 1
_BACK = {
    90: Image.Transpose.ROTATE_90,
    180: Image.Transpose.ROTATE_180,
    270: Image.Transpose.ROTATE_270,
}
# `check_size` comes before any decoding, and names the limit.
Image.MAX_IMAGE_PIXELS = None


def page_image(data: bytes, index: int, limits: Limits) -> Image.Image:
    """A page in mode 1, L or RGB, or `Refusal`. A PDF's is drawn as sharp as its scan is."""
    if not image_format(data):
        from textspur.readers.pdf.file import PdfFile
        from textspur.readers.scan.drawing import draw_page

        with PdfFile(data) as pdf:
            return draw_page(pdf, index)
    with decoding():
        return decoded(open_page(data, index))


def open_page(data: bytes, index: int) -> ImageFile.ImageFile:
    """An image file at one of its pages, with the pixels not yet decoded."""
    for file in islice(_pages(data), index, None):
        check_size(*file.size)
        return file
    raise Refusal(Reason.DAMAGED)


def decoded(file: ImageFile.ImageFile) -> Image.Image:
    file.load()
    image, size = _plain(file), square_size(file)
    return image if size == image.size else image.resize(size, Image.Resampling.NEAREST)


def count_pages(data: bytes, limits: Limits) -> int:
    """Refuses an image file that is too large or cut off, from its headers alone."""
    count = 0
    with decoding():
        for count, file in enumerate(_pages(data), 1):
            check_size(*file.size)
            if count > limits.pages:
                raise Refusal(Reason.TOO_LARGE, f"It has over {limits.pages} pages: limits.pages.")
            tags = getattr(file, "tag_v2", {})
            for starts, lengths in _TIFF_PIECES:
                ends = map(add, tags.get(starts, ()), tags.get(lengths, ()), strict=False)
                if max(ends, default=0) > len(data):
                    raise Refusal(Reason.DAMAGED, "Its end is missing.")
    return count


def _pages(data: bytes) -> Iterator[ImageFile.ImageFile]:
    """Further frames of a PNG or JPEG are no pages, and neither is a TIFF's preview."""
    file = open_image(data)
    yield file
    while isinstance(file, TiffImagePlugin.TiffImageFile):
        try:
            file.seek(file.tell() + 1)
        except EOFError:
            return
        if not file.tag_v2.get(_TIFF_KIND, 0) & _TIFF_PREVIEW:
            yield file


def open_image(data: bytes) -> ImageFile.ImageFile:
    return Image.open(io.BytesIO(data), formats=["TIFF", "PNG", "JPEG"])


@contextmanager
def decoding() -> Iterator[None]:
    """What Pillow raises on a broken file becomes a refusal."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except OSError, EOFError, SyntaxError, ValueError, TypeError, LookupError, struct.error:
        raise Refusal(Reason.DAMAGED) from None


def check_size(width: int, height: int) -> None:
    if width * height > MOST_PIXELS or max(width, height) > LONGEST_SIDE:
        raise Refusal(
            Reason.TOO_LARGE,
            f"A page has {width:,} × {height:,} pixels; the most is {MOST_PIXELS:,}, "
            f"and {LONGEST_SIDE:,} a side. Scan it at a lower resolution.",
        )


def stated_dpi(image: Image.Image) -> int | None:
    """None also for the 72 or 96 that programs write when they do not know."""
    dpi = round(max(_resolution(image)))
    return dpi if dpi in _CREDIBLE_DPI else None


def turned_back(image: Image.Image, rotation: int) -> Image.Image:
    return image.transpose(_BACK[rotation]) if rotation else image


def levelled(image: Image.Image, skew: float, narrowed: float = 1) -> Image.Image:
    """Turned clockwise about its centre. `narrowed` is the factor that its width was scaled by."""
    if not skew:
        return image
    cos, sin = math.cos(math.radians(skew)), math.sin(math.radians(skew))
    x, y, b, d = image.width / 2, image.height / 2, sin * narrowed, -sin / narrowed
    matrix = cos, b, x - cos * x - b * y, d, cos, y - d * x - cos * y
    blend = Image.Resampling.BILINEAR
    return image.transform(image.size, Image.Transform.AFFINE, matrix, blend, fillcolor="white")


def straightened(image: Image.Image, scan: Scan) -> Image.Image:
    """The page that the scan's boxes are on."""
    return levelled(turned_back(image, scan.rotation), scan.skew)


def _resolution(image: Image.Image) -> tuple[float, float]:
    across, down = (float(value) for value in image.info.get("dpi", (0, 0)))
    return (across, down) if math.isfinite(across + down) else (0, 0)


def _plain(image: Image.Image) -> Image.Image:
    if image.mode in ("1", "L", "RGB") and not image.has_transparency_data:
        return image
    if image.mode.startswith(("I", "F")):
        # Converting would clip all but the darkest 256 of 65,536 levels to white.
        deep = image.convert("F")
        top = max(float(deep.getextrema()[1]), 1e-6)  # type: ignore[arg-type]
        plain = deep.point(lambda level: level * (255 / top)).convert("L")
    elif image.has_transparency_data:
        plain, clear = Image.new("RGB", image.size, "white"), image.convert("RGBA")
        plain.paste(clear, mask=clear)
    else:
        plain = image.convert("RGB")
    plain.info = {"dpi": _resolution(image)}
    return plain


def square_size(image: Image.Image) -> tuple[int, int]:
    """A fax has half as many rows to the inch as columns."""
    across, down = _resolution(image)
    finer = max(across, down)
    if min(across, down) < 50 or not 1.2 < finer / min(across, down) < 4.5:
        return image.size
    return round(image.width * finer / across), round(image.height * finer / down)
