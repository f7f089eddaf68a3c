"""The text objects that a reader might not see. On a clean page there are none, and it ends here."""

from typing import Any

import numpy as np
import pypdfium2.raw as api
from msgspec import Struct
from numpy.typing import NDArray

from textspur.readers.pdf import bulk
from textspur.readers.pdf.annotations import Box
from textspur.readers.pdf.objects import Objects, transform

# Type of this many points or fewer is a grey line in print.
_TINY = 2.0
# Colours this close in every channel, of 255, are worth a look.
_SIMILAR = 48
# Letters narrower than this part of their usual width cannot be read.
_SQUEEZED = 0.15
_RECTANGLE_SEGMENTS = 5
_BLOCK = 256


class Suspects(Struct):
    """Each array has an entry for every suspect."""

    # Indices into the page's objects.
    indices: NDArray[np.intp]
    tiny: NDArray[np.bool_]
    # Drawn with no ink at all, as the text layer of a scan is.
    inkless: NDArray[np.bool_]
    # In glyphs that have no outline.
    flat: NDArray[np.bool_]


def find_suspects(
    objects: Objects, crop: NDArray[Any], covers: list[Box], layered: bool
) -> Suspects | None:
    texts = np.flatnonzero(objects.kinds == api.FPDF_PAGEOBJ_TEXT)
    boxes = objects.boxes[texts]
    extents = boxes[:, 2:] - boxes[:, :2]
    thickness = np.minimum(extents[:, 0], extents[:, 1])
    if not thickness.all():
        # A space has no area. Nor has a word in a font of empty glyphs, but that is longer.
        kept = (thickness > 0) | (extents[:, 0] + extents[:, 1] > 20)
        texts, boxes, thickness = texts[kept], boxes[kept], thickness[kept]
    if not len(texts):
        return None
    handles = [objects.handles[at] for at in texts.tolist()]
    colours, inkless = _inks(handles)
    tiny = _tiny(objects, texts, handles, thickness)
    suspect = inkless | tiny | (thickness == 0) | _outside(boxes, crop) | layered
    suspect |= _clipped_or_blended(objects, texts, handles)
    suspect |= _lost_among_shapes(objects, texts, boxes, colours)
    if covers:
        suspect |= overlaps(boxes, np.array(covers)).any(axis=1)
    if not suspect.any():
        return None
    return Suspects(texts[suspect], tiny[suspect], inkless[suspect], thickness[suspect] == 0)


def _inks(handles: list[Any]) -> tuple[NDArray[np.int32], NDArray[np.bool_]]:
    colours = bulk.table("FPDFPageObj_GetFillColor", handles).view(np.int32)
    modes = bulk.each("FPDFTextObj_GetTextRenderMode", handles)
    if not any(modes):
        return colours, colours[:, 3] == 0
    # Modes 4 to 7 paint like 0 to 3, and clip too.
    paint = np.array(modes) & 3
    stroked = paint == api.FPDF_TEXTRENDERMODE_STROKE
    colours[stroked] = bulk.table("FPDFPageObj_GetStrokeColor", handles)[stroked]
    return colours, (colours[:, 3] == 0) | (paint == api.FPDF_TEXTRENDERMODE_INVISIBLE)


def _tiny(
    objects: Objects, texts: NDArray[np.intp], handles: list[Any], thickness: NDArray[Any]
) -> NDArray[np.bool_]:
    a, b, c, d = bulk.table("FPDFPageObj_GetMatrix", handles).T[:4]
    along = np.hypot(a, b) + 1e-12
    across = np.abs(a * d - b * c) / along
    tiny = along < _SQUEEZED * across
    sizes = np.abs(bulk.table("FPDFTextObj_GetFontSize", handles)[:, 0]) * across
    for form in np.unique(objects.parents[texts]).tolist() if objects.has_forms else ():
        scale = np.sqrt(abs(np.linalg.det(objects.matrix_of(form)[:4].reshape(2, 2))))
        sizes[objects.parents[texts] == form] *= scale
    small = sizes <= _TINY + 1e-3
    if small.any():
        # A Type 3 font may state the size of a pixel. Then its letters are far larger.
        for size in np.unique(sizes[small]):
            same = sizes == size
            tiny |= same & (np.median(thickness[same]) < 1.5 * _TINY)
    return tiny


def _outside(boxes: NDArray[Any], window: NDArray[Any], slack: Any = 0) -> NDArray[np.bool_]:
    """Whether a box is not wholly inside the window."""
    return ((boxes - window) * _INWARD < -slack).any(axis=1)


_INWARD = np.array([1, 1, -1, -1], np.float32)


def _clipped_or_blended(
    objects: Objects, texts: NDArray[np.intp], handles: list[Any]
) -> NDArray[np.bool_]:
    found = np.array(bulk.each("FPDFPageObj_HasTransparency", handles), bool)
    # PDFium has dropped a lone rectangle that holds all of its object.
    clips = bulk.each("FPDFPageObj_GetClipPath", handles)
    counts = bulk.each("FPDFClipPath_CountPaths", clips)
    if max(counts) > 0:
        for at in np.flatnonzero(np.array(counts) > 0).tolist():
            found[at] |= _clipped(objects, texts[at], texts[at : at + 1])[0]
    if objects.has_forms:
        for form, within in objects.forms_around(texts):
            found[within] |= _clipped(objects, form, texts[within]) | _is_faded(objects, form)
    return found


def _clipped(objects: Objects, holder: int, texts: NDArray[np.intp]) -> NDArray[np.bool_]:
    """Whether the clip path of `holder` may take more than an edge off each text."""
    clip, boxes = api.FPDFPageObj_GetClipPath(objects.handles[holder]), objects.boxes[texts]
    clipped = np.zeros(len(texts), bool)
    for path in range(api.FPDFClipPath_CountPaths(clip)):
        count = api.FPDFClipPath_CountPathSegments(clip, path)
        if not 0 < count <= _RECTANGLE_SEGMENTS:
            return ~np.zeros_like(clipped)
        segments = [api.FPDFClipPath_GetPathSegment(clip, path, at) for at in range(count)]
        points = bulk.table("FPDFPathSegment_GetPoint", segments)
        window = np.concatenate([points.min(axis=0), points.max(axis=0)])[None]
        if objects.parents[holder] >= 0:
            window = transform(window, objects.matrix_of(objects.parents[holder]))
        slack = (boxes[:, 2:] - boxes[:, :2]).min(axis=1, keepdims=True) / 2
        clipped |= _outside(boxes, window, slack)
    return clipped


def _is_faded(objects: Objects, form: int) -> bool:
    return bool(api.FPDFPageObj_HasTransparency(objects.handles[form]))


def _lost_among_shapes(
    objects: Objects, texts: NDArray[np.intp], boxes: NDArray[Any], colours: NDArray[np.int32]
) -> NDArray[np.bool_]:
    """Text that has the colour of its ground, or that something is painted over."""
    lost = colours[:, :3].min(axis=1) > 255 - _SIMILAR
    shapes, fills = _filled_shapes(objects)
    for start in range(0, len(shapes), _BLOCK):
        block, fill = shapes[start : start + _BLOCK], fills[start : start + _BLOCK]
        text, shape = np.nonzero(overlaps(boxes, objects.boxes[block]))
        alike = np.abs(colours[text, :3] - fill[shape, :3]).max(axis=1) < _SIMILAR
        unknown = objects.kinds[block[shape]] != api.FPDF_PAGEOBJ_PATH
        lost[text[alike | unknown | (block[shape] > texts[text])]] = True
    return lost


def _filled_shapes(objects: Objects) -> tuple[NDArray[np.intp], NDArray[np.int32]]:
    extents = objects.boxes[:, 2:] - objects.boxes[:, :2]
    drawn = (objects.kinds != api.FPDF_PAGEOBJ_TEXT) & (objects.kinds != api.FPDF_PAGEOBJ_FORM)
    shapes = np.flatnonzero(drawn & (np.minimum(extents[:, 0], extents[:, 1]) > _TINY))
    if not len(shapes):
        return shapes, np.empty((0, 4), np.int32)
    handles = [objects.handles[at] for at in shapes.tolist()]
    filled = bulk.table("FPDFPath_GetDrawMode", handles)[:, 0] != api.FPDF_FILLMODE_NONE
    filled |= objects.kinds[shapes] != api.FPDF_PAGEOBJ_PATH
    return shapes[filled], bulk.table("FPDFPageObj_GetFillColor", handles).view(np.int32)[filled]


def overlaps(texts: NDArray[Any], shapes: NDArray[Any]) -> NDArray[np.bool_]:
    """For each text and shape, whether they share room for a letter or two."""
    shared = np.minimum(texts[:, None, 2:], shapes[:, 2:]) - np.maximum(
        texts[:, None, :2], shapes[:, :2]
    )
    extents = texts[:, 2:] - texts[:, :2]
    return (shared >= 0.75 * extents.min(axis=1)[:, None, None]).all(axis=2)
