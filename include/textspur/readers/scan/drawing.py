"""A PDF's page as pixels."""

import math

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as api
from PIL import Image

from textspur.outcome import Reason, Refusal
from textspur.readers.pdf import bulk
from textspur.readers.pdf.objects import Objects, list_objects
from textspur.readers.pdf.opened import OpenPage
from textspur.readers.scan.images import check_size

# In pixels a point.
_USUAL_SCALE, _LEAST_SCALE = 300 / 72, 150 / 72
_MOST_PIXELS, _LONGEST_SIDE = 40_000_000, 16_000
# A logo says nothing of how sharp the page is.
_SMALLEST_SHARE = 0.01


def draw_page(pdf: pdfium.PdfDocument, index: int) -> Image.Image:
    """As it is displayed, with one pixel for each of its sharpest picture's."""
    try:
        with OpenPage(pdf, index) as page:
            check_pictures(objects := list_objects(page))
            scale, is_grey = _sharpness(page, objects)
            return draw(page, scale, is_grey)
    except pdfium.PdfiumError:
        raise Refusal(Reason.DAMAGED) from None


def check_pictures(objects: Objects) -> None:
    """Refuses a picture of absurd size, which PDFium would unpack to draw it."""
    for size in objects.pixel_sizes():
        check_size(*size)


def draw(page: OpenPage, scale: float, is_grey: bool) -> Image.Image:
    points = max(api.FPDF_GetPageWidthF(page.raw), 1), max(api.FPDF_GetPageHeightF(page.raw), 1)
    scale = min(scale, math.sqrt(_MOST_PIXELS / math.prod(points)), _LONGEST_SIDE / max(points))
    width, height = (max(round(side * scale), 1) for side in points)
    pixels = np.full((height, width) if is_grey else (height, width, 3), 255, np.uint8)
    kind = api.FPDFBitmap_Gray if is_grey else api.FPDFBitmap_BGR
    bitmap = api.FPDFBitmap_CreateEx(width, height, kind, pixels.ctypes.data, pixels.strides[0])
    flags = 0 if is_grey else api.FPDF_REVERSE_BYTE_ORDER
    api.FPDF_RenderPageBitmap(bitmap, page.raw, 0, 0, width, height, 0, flags)
    api.FPDFBitmap_Destroy(bitmap)
    image = Image.fromarray(pixels)
    image.info["dpi"] = (72 * scale, 72 * scale)
    return image


def _sharpness(page: OpenPage, objects: Objects) -> tuple[float, bool]:
    """Pixels a point, and whether the pictures are without colour."""
    left, bottom, right, top = page.box
    areas = np.multiply(*objects.extents())
    is_picture = objects.kinds == api.FPDF_PAGEOBJ_IMAGE
    large = np.flatnonzero(is_picture & (areas > _SMALLEST_SHARE * (right - left) * (top - bottom)))
    if not len(large):
        return _USUAL_SCALE, True
    handles = objects.handles_at(large)
    pixels = bulk.table("FPDFImageObj_GetImagePixelSize", handles).astype(float).prod(axis=1)
    scale = float(np.sqrt(pixels / areas[large]).max())
    # A page may be as many points wide as its scan has pixels, and needs no enlarging then.
    least = min(_LEAST_SCALE, 1750 / max(right - left, top - bottom))
    facts = api.FPDF_IMAGEOBJ_METADATA()
    is_grey = all(
        api.FPDFImageObj_GetImageMetadata(handle, page.raw, facts)
        and facts.bits_per_pixel <= 8
        and facts.colorspace != api.FPDF_COLORSPACE_INDEXED
        for handle in handles
    )
    return max(scale, least), is_grey
