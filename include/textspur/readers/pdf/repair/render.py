"""Pictures of single glyphs and drawn objects, from PDFium."""

import ctypes
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
import pypdfium2.raw as api
from numpy.typing import NDArray

from textspur.readers.pdf import bulk
from textspur.readers.pdf.objects import Objects
from textspur.readers.pdf.opened import OpenPage
from textspur.readers.pdf.repair.draft import Draft
from textspur.readers.pdf.repair.features import Picture, crop, describe
from textspur.readers.pdf.repair.fonts import SAME_BOX, Font

_EM = 56  # pixels
_LARGEST, _LONGEST_LINE = 4, 200  # ems


def character(draft: Draft, font: Font, index: int) -> Picture | None:
    """The glyph that the page shows for a character. None if it is blank or cannot be found."""
    place, claim = draft.place(index), draft.text[index]
    if index in draft.unmapped or claim == "\0":
        return glyph(font, [ord(claim)], place.mirrored)
    left, right = ((x - place.start) / place.em / place.stretch for x in (place.left, place.right))
    bottom, top = ((y - place.baseline) / place.em for y in (place.bottom, place.top))
    if top - bottom < 0.01:
        return None
    # Where several glyphs claim one character, the way back may lead to another of them.
    sides = zip(font.write(claim, 1, place.mirrored), (left, bottom, right, top), strict=True)
    if all(abs(found - printed) < SAME_BOX for found, printed in sides):
        return glyph(font, claim, place.mirrored)
    numbers = font.numbers_with_box((left, bottom, right, top))
    if not numbers:
        return glyph(font, claim, place.mirrored)
    pictures = [picture for n in numbers if (picture := glyph(font, [n], place.mirrored))]
    # "ä" and "â" may have one box. The page shows which it is, if with bits of its neighbours.
    if len(pictures) > 1 and (printed := _cut_from_line(draft, font, index)):
        wanted, *offered = describe([printed, *pictures])
        return pictures[int(abs(offered - wanted).sum(axis=1).argmin())]
    return pictures[0] if pictures else None


def _cut_from_line(draft: Draft, font: Font, index: int) -> Picture | None:
    place, line = draft.place(index), api.FPDFText_GetTextObject(draft.handle, index)
    left, bottom, right, top = bulk.table("FPDFPageObj_GetBounds", [line])[0].tolist()
    if (
        place.turn != 1
        or right - left > _LONGEST_LINE * place.em
        or top - bottom > _LARGEST * place.em
    ):
        return None
    scale = _EM / place.em
    pixels = _pixels(api.FPDFTextObj_GetRenderedBitmap(font.pdf.raw, draft.page.raw, line, scale))
    x0, x1 = (max(0, round((x - left) * scale)) for x in (place.left, place.right))
    return crop(pixels[:, x0 : x1 + 1, 3], 0, (top - place.baseline) / place.em, 1 / _EM)


def glyph(font: Font, which: list[int] | str, mirrored: bool) -> Picture | None:
    left, bottom, right, top = font.write(which, _EM, mirrored)
    if not (0 < right - left < _LARGEST and 0 < top - bottom < _LARGEST):
        return None
    pixels = _pixels(api.FPDFTextObj_GetRenderedBitmap(font.pdf.raw, None, font.pen.raw, 1))
    return crop(pixels[..., 3], left, top, 1 / _EM)


@contextmanager
def blank_page(objects: Objects) -> Iterator[None]:
    """While this lasts, the page shows nothing but what `drawing` switches on."""
    leaves = np.flatnonzero(objects.kinds != api.FPDF_PAGEOBJ_FORM)
    objects.switch(leaves, False)
    try:
        yield
    finally:
        objects.switch(leaves, True)


def drawing(
    page: OpenPage, objects: Objects, parts: list[int], baseline: float, em: float
) -> Picture | None:
    """Paths and images alike, as the page paints them: with their masks, strokes and forms."""
    boxes = objects.boxes[parts]
    (left, bottom), (right, top) = boxes[:, :2].min(axis=0), boxes[:, 2:].max(axis=0)
    x0, y0, x1, y1 = page.box
    scale = _EM / em
    x, y = int((left - x0) * scale) - 2, int((y1 - top) * scale) - 2
    width, height = int((right - left) * scale) + 5, int((top - bottom) * scale) + 5
    bitmap = api.FPDFBitmap_Create(width, height, True)
    api.FPDFBitmap_FillRect(bitmap, 0, 0, width, height, 0xFFFFFFFF)
    size = round((x1 - x0) * scale), round((y1 - y0) * scale)
    upright = -page.quarter_turns % 4
    objects.switch(np.array(parts), True)
    api.FPDF_RenderPageBitmap(bitmap, page.raw, -x, -y, *size, upright, 0)
    objects.switch(np.array(parts), False)
    ink = 255 - _pixels(bitmap)[..., :3].min(axis=2)
    return crop(ink, float(x0 + x / scale - left) / em, (y1 - y / scale - baseline) / em, 1 / _EM)


def thumbnail(page: OpenPage, image: Any) -> bytes:
    """With the image's mask, at a pixel a point."""
    return _pixels(api.FPDFImageObj_GetRenderedBitmap(page.pdf.raw, page.raw, image)).tobytes()


def _pixels(bitmap: Any) -> NDArray[np.uint8]:
    """Copy a BGRA bitmap and free it."""
    if not bitmap:
        return np.zeros((0, 0, 4), np.uint8)
    height, stride = api.FPDFBitmap_GetHeight(bitmap), api.FPDFBitmap_GetStride(bitmap)
    data = ctypes.string_at(api.FPDFBitmap_GetBuffer(bitmap), height * stride)
    api.FPDFBitmap_Destroy(bitmap)
    return np.frombuffer(data, np.uint8).reshape(height, stride // 4, 4)
