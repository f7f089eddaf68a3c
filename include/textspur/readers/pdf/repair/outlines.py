"""Find the paths and images that stand in a line of text as a letter would."""

from ctypes import byref, c_int, create_string_buffer
from typing import Any, NamedTuple

import numpy as np
import pypdfium2.raw as api
from numpy.typing import NDArray

from textspur.readers.pdf import bulk
from textspur.readers.pdf.objects import Objects
from textspur.readers.pdf.repair import render
from textspur.readers.pdf.repair.draft import Draft

# In points.
_LOWEST, _HIGHEST = 2.5, 40
# Rules, boxes and arrow heads have fewer segments than this, and so has an "l" without serifs.
_CURVY = 8
_MOST_BYTES, _BLOCK = 200_000, 256


class Outline(NamedTuple):
    """`parts` are indices of objects; `before` and `after` are its neighbours in the line."""

    parts: list[int]
    left: float
    right: float
    height: float
    baseline: float
    em: float
    before: int | None
    after: int | None


def find(draft: Draft, objects: Objects, expected: bool) -> list[Outline]:
    """Unless they are `expected`, at least one has to touch a word."""
    kinds, boxes = objects.kinds, objects.boxes
    if not kinds.tobytes().strip(bytes([api.FPDF_PAGEOBJ_TEXT])):
        return []
    widths, heights = objects.extents()
    small = (kinds != api.FPDF_PAGEOBJ_TEXT) & (widths < 3 * heights + 2) & (heights < _HIGHEST)
    small &= kinds != api.FPDF_PAGEOBJ_FORM
    sized = (small & (heights > _LOWEST) & (widths > 0.05 * heights)).nonzero()[0]
    if not len(sized):
        return []
    handles = objects.handles_at(sized)
    segments = np.array(bulk.each("FPDFPath_CountSegments", handles))  # -1 for an image
    curvy = sized[(segments < 0) | (segments >= _CURVY)].tolist()
    inked = boxes[[at for at in curvy if _is_inked(objects.handles[at])]]
    if not _touches(inked, boxes[kinds == api.FPDF_PAGEOBJ_TEXT], 1 if expected else 0.3):
        return []
    printed = draft.printed()
    origins = bulk.table("FPDFText_GetCharOrigin", printed.tolist(), draft.handle)
    rows = np.argsort(origins[:, 1], kind="stable")
    printed, (xs, ys) = printed[rows], origins[rows].T
    marks = (small & (heights < _HIGHEST / 4)).nonzero()[0]
    found = (_in_line(draft, objects, at, printed, xs, ys) for at in sized.tolist())
    return [_with_marks(outline, boxes, marks) for outline in found if outline]


def signature(draft: Draft, objects: Objects, outline: Outline) -> tuple[Any, NDArray[Any]]:
    """Two outlines show one glyph if the first parts are equal and the second ones close."""
    exact: list[Any] = []
    close = [np.array([outline.height, outline.right - outline.left]) / outline.em]
    for handle in (objects.handles[part] for part in outline.parts):
        count = api.FPDFPath_CountSegments(handle)
        exact.append(count if count >= 0 else _image_key(draft, handle))
        if count > 0:
            steps = range(0, count, 1 + count // 20)
            segments = bulk.each("FPDFPath_GetPathSegment", steps, handle)
            points = bulk.table("FPDFPathSegment_GetPoint", segments)
            points -= points[0]
            close.append(points.ravel() / (abs(points).max() + 1e-9))
    return tuple(exact), np.concatenate(close)


def _image_key(draft: Draft, image: Any) -> int:
    """The picture may be in the image's mask, which only a rendering shows."""
    data = create_string_buffer(min(api.FPDFImageObj_GetImageDataRaw(image, None, 0), _MOST_BYTES))
    api.FPDFImageObj_GetImageDataRaw(image, data, len(data))
    return hash((data.raw, render.thumbnail(draft.page, image)))


def _touches(shapes: NDArray[Any], texts: NDArray[Any], reach: float) -> bool:
    starts, bottoms, ends, tops = texts.T
    for start in range(0, len(shapes), _BLOCK):
        left, bottom, right, top = shapes[start : start + _BLOCK].T[:, :, None]
        height = top - bottom
        level = (abs(bottom - bottoms) < 0.5 * height) & (abs(top - tops) < height)
        room = reach * height
        if (level & (starts - right < room) & (left - ends < room)).any():
            return True
    return False


def _in_line(
    draft: Draft,
    objects: Objects,
    at: int,
    printed: NDArray[Any],
    xs: NDArray[Any],
    ys: NDArray[Any],
) -> Outline | None:
    left, bottom, right, top = objects.boxes[at].tolist()
    height, middle = top - bottom, (left + right) / 2
    first, last = ys.searchsorted((bottom - 0.08 * height, bottom + 0.42 * height)).tolist()
    if first == last or not _is_inked(objects.handles[at]):
        return None
    offsets = xs[first:last] - middle
    nearest = first + int(abs(offsets).argmin())
    level = abs(ys[first:last] - ys[nearest]) < 0.1 * height
    lefts, rights = (np.where(level, side, -1) for side in (-offsets, offsets))
    before, after = (
        int(printed[first + np.where(side > 0, side, np.inf).argmin()]) if side.max() > 0 else None
        for side in (lefts, rights)
    )
    text = draft.place(int(printed[nearest]))
    em = text.em
    if text.turn != 1 or not 0.35 * em < top - text.baseline < 1.15 * em or right - left > 1.6 * em:
        return None
    # A highlight or a frame lies over the text, and a letter beside it.
    if before is not None and draft.place(before).end > left + 0.25 * em:
        return None
    if after is not None and draft.place(after).start < right - 0.3 * em:
        return None
    return Outline([at], left, right, height, text.baseline, em, before, after)


def _is_inked(handle: Any) -> bool:
    """An image or a filled path. Strokes alone make diagrams."""
    fill, stroke = c_int(1), c_int()
    api.FPDFPath_GetDrawMode(handle, byref(fill), byref(stroke))
    return bool(fill.value)


def _with_marks(outline: Outline, boxes: NDArray[Any], marks: NDArray[Any]) -> Outline:
    """An accent or a dot may be an object of its own."""
    left, bottom, right, _ = boxes[marks].T
    rise, middle = (bottom - boxes[outline.parts[0], 3]) / outline.em, (left + right) / 2
    above = (abs(rise - 0.1) < 0.12) & (middle > outline.left) & (middle < outline.right + 1)
    return outline._replace(parts=outline.parts + marks[above][:2].tolist())
