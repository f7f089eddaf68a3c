"""Cut title regions and pictures out of a page, and make thumbnails.

`image` is always the page as its file has it, or a colour twin of any resolution.
"""

from math import ceil, cos, radians, sin

from PIL import Image

from textspur.clippings.model import Title
from textspur.scan import Box, Scan

THUMBNAIL_SIDE = 400
_TITLE_MARGIN_INCHES = 0.06


def cut_out(image: Image.Image, scan: Scan, box: Box) -> Image.Image:
    """A box of the straight page, upright and at the resolution of `image`."""
    width, height = (scan.height, scan.width) if scan.rotation % 180 else (scan.width, scan.height)
    across, down = image.width / width, image.height / height
    scale = min(across, down)
    angle = radians(scan.rotation - scan.skew)
    cosine, sine = cos(angle), sin(angle)
    left, top = box[0] - scan.width / 2, box[1] - scan.height / 2
    to_file = (
        across * cosine / scale,
        -across * sine / scale,
        across * (width / 2 + left * cosine - top * sine),
        down * sine / scale,
        down * cosine / scale,
        down * (height / 2 + left * sine + top * cosine),
    )
    size = max(ceil((box[2] - box[0]) * scale), 1), max(ceil((box[3] - box[1]) * scale), 1)
    return _continuous(image).transform(
        size, Image.Transform.AFFINE, to_file, Image.Resampling.BILINEAR, fillcolor="white"
    )


def title_region(image: Image.Image, scan: Scan, title: Title) -> Image.Image:
    """The title with a margin, turned so that it can be read."""
    margin = round(scan.dpi * _TITLE_MARGIN_INCHES)
    left, top, right, bottom = title.box
    region = cut_out(image, scan, (left - margin, top - margin, right + margin, bottom + margin))
    return region.rotate(title.turn, expand=True)


def thumbnail(image: Image.Image, rotation: int = 0, side: int = THUMBNAIL_SIDE) -> Image.Image:
    """A small copy of a page (give its scan's rotation) or of a cut-out."""
    small = _continuous(image).copy()
    small.thumbnail((side, side), Image.Resampling.LANCZOS)
    return small.rotate(rotation, expand=True)


def _continuous(image: Image.Image) -> Image.Image:
    """Bitonal and palette images cannot be resampled smoothly."""
    if image.mode in ("L", "RGB"):
        return image
    return image.convert("L" if image.mode == "1" else "RGB")
