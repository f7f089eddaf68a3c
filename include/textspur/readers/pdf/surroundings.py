"""Text that its surroundings may hide: a window that it is outside of, or a shape at its place.

Results are positions within the texts that were passed.
"""

from typing import Any

import numpy as np
import pypdfium2.raw as api
from numpy.typing import NDArray

from textspur.readers.pdf import bulk
from textspur.readers.pdf.objects import Objects, transform

# Colours this close in every channel, of 255, are worth a look.
_SIMILAR = 48
_INWARD = np.array([1, 1, -1, -1], np.float32)
_RECTANGLE_SEGMENTS = 5
_BROAD_POINTS = 4
_PAIRS_AT_ONCE = 1 << 18


def outside(boxes: NDArray[Any], window: NDArray[Any], slack: Any = 0) -> NDArray[np.intp]:
    """The boxes that are not wholly inside the window, some of them more than once."""
    return ((boxes - window) * _INWARD < -slack).ravel().nonzero()[0] >> 2


def overlaps(texts: NDArray[Any], shapes: NDArray[Any]) -> tuple[NDArray[np.intp], ...]:
    """The pairs of a text and a shape that share room for a letter or two."""
    left, bottom, right, top = texts.T[:, :, None]
    letter = 0.75 * np.minimum(right - left, top - bottom)
    pairs, step = [], 1 + _PAIRS_AT_ONCE // (1 + len(texts))
    for start in range(0, len(shapes), step):
        x0, y0, x1, y1 = shapes[start : start + step].T
        width = np.minimum(right, x1) - np.maximum(left, x0)
        height = np.minimum(top, y1) - np.maximum(bottom, y0)
        text, shape = (np.minimum(width, height) >= letter).nonzero()
        pairs.append((text, shape + start))
    return tuple(map(np.concatenate, zip(*pairs, strict=True)))


def clipped(objects: Objects, texts: NDArray[np.intp], handles: list[Any]) -> NDArray[np.intp]:
    # PDFium has dropped a lone rectangle that holds all of its object, so few paths are left.
    counts = bulk.each("FPDFClipPath_CountPaths", bulk.each("FPDFPageObj_GetClipPath", handles))
    holders = [(form, within.nonzero()[0]) for form, within in objects.forms_around(texts)]
    if counts.count(-1) < len(counts):
        holders += [(texts[at], np.array([at])) for at, count in enumerate(counts) if count > 0]
    found = [held[_cut_by(objects, holder, texts[held])] for holder, held in holders]
    return np.concatenate(found) if found else texts[:0]


def lost_among_shapes(
    objects: Objects, texts: NDArray[np.intp], colours: NDArray[np.int32], shapes: NDArray[np.intp]
) -> NDArray[np.intp]:
    """Text that may have the colour of its ground, or that something is painted over."""
    red, green, blue, _ = colours.T > 255 - _SIMILAR
    lost = red & green & blue
    if not len(shapes):
        return lost.nonzero()[0]
    text, shape = overlaps(objects.boxes.take(texts, 0), objects.boxes.take(shapes, 0))
    if not len(text):
        return lost.nonzero()[0]
    shapes, shape = np.unique(shapes[shape], return_inverse=True)
    handles, kinds = objects.handles_at(shapes), objects.kinds[shapes]
    fills = bulk.table("FPDFPageObj_GetFillColor", handles).view(np.int32)
    filled, stroked = bulk.table("FPDFPath_GetDrawMode", handles).T != 0
    # Only drawing tells what a picture or a broad stroke does at a place.
    unknown = (kinds == api.FPDF_PAGEOBJ_IMAGE) | (kinds == api.FPDF_PAGEOBJ_SHADING)
    unknown |= stroked & (bulk.table("FPDFPageObj_GetStrokeWidth", handles)[:, 0] > _BROAD_POINTS)
    inks, grounds = colours[text, :3], fills[shape, :3]
    alike = abs(inks - grounds).max(axis=1) < _SIMILAR
    lost[text[unknown[shape] | (filled[shape] & (alike | (shapes[shape] > texts[text])))]] = True
    return lost.nonzero()[0]


def _cut_by(objects: Objects, holder: int, texts: NDArray[np.intp]) -> NDArray[np.intp]:
    """The texts of which the clip path of `holder` may take more than an edge."""
    clip, boxes = api.FPDFPageObj_GetClipPath(objects.handles[holder]), objects.boxes[texts]
    edge = (boxes[:, 2:] - boxes[:, :2]).min(axis=1, keepdims=True) / 2
    cut = [texts[:0]]
    for path in range(api.FPDFClipPath_CountPaths(clip)):
        count = api.FPDFClipPath_CountPathSegments(clip, path)
        if not 0 < count <= _RECTANGLE_SEGMENTS:
            return np.arange(len(texts))
        segments = [api.FPDFClipPath_GetPathSegment(clip, path, at) for at in range(count)]
        points = bulk.table("FPDFPathSegment_GetPoint", segments)
        window = np.concatenate([points.min(axis=0), points.max(axis=0)])[None]
        form = objects.parents[holder]
        while form >= 0:
            matrix = bulk.table("FPDFPageObj_GetMatrix", [objects.handles[form]])[0]
            window, form = transform(window, matrix), objects.parents[form]
        cut.append(outside(boxes, window, edge))
    return np.concatenate(cut)
