"""The text objects that a reader might not see. On a clean page there are none, and it ends here.

Every page pays for these tests, so each starts with one cheap look at all objects together.
"""

from itertools import compress
from typing import Any

import numpy as np
import pypdfium2.raw as api
from msgspec import Struct
from numpy.typing import NDArray

from textspur.readers.pdf import bulk
from textspur.readers.pdf.objects import Objects
from textspur.readers.pdf.opened import Box
from textspur.readers.pdf.surroundings import clipped, lost_among_shapes, outside, overlaps

# Type of this many points or fewer is a grey line in print.
_TINY = 2.0
# Letters narrower than this part of their usual width cannot be read.
_SQUEEZED = 0.15
# A word is at least this many points long.
_WORD = 12
_NONE = np.empty(0, np.intp)


class Suspects(Struct):
    """Indices into the page's objects."""

    every: set[int]
    tiny: set[int]
    # Drawn with no ink at all, as the text layer of a scan is.
    inkless: set[int]
    # In glyphs that have no outline, as spaces have none.
    flat: set[int]


def find_suspects(objects: Objects, crop: Box, covers: list[Box], layered: bool) -> Suspects:
    widths, heights = objects.extents()
    thickness = np.minimum(widths, heights)
    is_text = objects.kinds == api.FPDF_PAGEOBJ_TEXT
    inked = is_text & (thickness > 0)
    texts, flat = inked.nonzero()[0], _NONE
    if len(texts) < np.count_nonzero(is_text):
        flat = (is_text & ~inked & (widths + heights > _WORD)).nonzero()[0]
    if not len(texts):
        return Suspects(set(flat.tolist()), set(), set(), set(flat.tolist()))
    handles, boxes = list(compress(objects.handles, inked.tobytes())), objects.boxes.take(texts, 0)
    colours, inkless = _inks(handles)
    tiny = _tiny(objects, texts, handles, thickness[texts])
    shapes = (~is_text & (thickness > _TINY)).nonzero()[0]
    doubtful = [
        tiny,
        inkless,
        outside(boxes, np.array(crop, np.float32)),
        clipped(objects, texts, handles),
        _blended(objects, texts, handles),
        lost_among_shapes(objects, texts, colours, shapes),
        overlaps(boxes, np.array(covers))[0] if covers else _NONE,
    ]
    if not (layered or len(flat) or any(map(len, doubtful))):
        return Suspects(set(), set(), set(), set())
    every = texts if layered else texts[np.concatenate(doubtful)]
    return Suspects(
        {*every.tolist(), *flat.tolist()},
        set(texts[tiny].tolist()),
        set(texts[inkless].tolist()),
        set(flat.tolist()),
    )


def _inks(handles: list[Any]) -> tuple[NDArray[np.int32], NDArray[np.intp]]:
    """Red, green, blue and opacity of each text, and the texts that have no ink."""
    colours = bulk.table("FPDFPageObj_GetFillColor", handles).view(np.int32)
    modes = bulk.each("FPDFTextObj_GetTextRenderMode", handles)
    if any(modes):
        # Modes 4 to 7 paint like 0 to 3, and clip too.
        paint = np.array(modes) & 3
        stroked = paint == api.FPDF_TEXTRENDERMODE_STROKE
        colours[stroked] = bulk.table("FPDFPageObj_GetStrokeColor", handles)[stroked]
        colours[paint == api.FPDF_TEXTRENDERMODE_INVISIBLE, 3] = 0
    return colours, (colours[:, 3] == 0).nonzero()[0]


def _tiny(
    objects: Objects, texts: NDArray[np.intp], handles: list[Any], thickness: NDArray[Any]
) -> NDArray[np.intp]:
    matrices = np.abs(bulk.table("FPDFPageObj_GetMatrix", handles))
    a, b, c, d = matrices[:, 0], matrices[:, 1], matrices[:, 2], matrices[:, 3]
    squeezed = (a + b < _SQUEEZED * (c + d)).nonzero()[0]
    # The box of slanting text says nothing of its size.
    thin = ((thickness < 1.5 * _TINY) | (b > 0)).nonzero()[0]
    if not len(thin):
        return squeezed
    sizes = _sizes(objects, texts[thin], np.hypot(c[thin], d[thin]))
    if not np.count_nonzero(sizes <= _TINY):
        return squeezed
    # A Type 3 font may state the size of a pixel. Then its letters are far larger.
    sizes = _sizes(objects, texts, np.hypot(c, d))
    oversized = sizes[(thickness > 1.5 * _TINY) & (b == 0)]
    return np.concatenate([squeezed, ((sizes <= _TINY) & ~np.isin(sizes, oversized)).nonzero()[0]])


def _sizes(objects: Objects, texts: NDArray[np.intp], scales: NDArray[Any]) -> NDArray[Any]:
    handles = objects.handles_at(texts)
    stated = bulk.table("FPDFTextObj_GetFontSize", handles).ravel()
    sizes = abs(stated) * scales
    for form, within in objects.forms_around(texts):
        a, b, c, d, _, _ = bulk.table("FPDFPageObj_GetMatrix", [objects.handles[form]])[0]
        sizes[within] *= abs(a * d - b * c) ** 0.5
    return sizes


def _blended(objects: Objects, texts: NDArray[np.intp], handles: list[Any]) -> NDArray[np.intp]:
    """Text that is faded, masked or blended, itself or with a form around it."""
    own = bulk.each("FPDFPageObj_HasTransparency", handles)
    if not any(own) and not objects.has_forms:
        return _NONE
    blended = np.array(own, bool)
    for form, within in objects.forms_around(texts):
        blended[within] |= bool(api.FPDFPageObj_HasTransparency(objects.handles[form]))
    return blended.nonzero()[0]
