"""Everything that a page draws, listed once for all who look at it."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pypdfium2.raw as api
from msgspec import Struct
from numpy.typing import NDArray

from textspur.readers.pdf import bulk
from textspur.readers.pdf.opened import OpenPage

_TOP_LEVEL = np.array([-1])


class Objects(Struct):
    """In the order of painting. A form object is followed by its content."""

    # Raw handles, valid while the page is open.
    handles: list[Any]
    # FPDF_PAGEOBJ_TEXT, _PATH, _IMAGE, _SHADING or _FORM.
    kinds: NDArray[np.uint8]
    # Left, bottom, right and top in the page's own space, as PDFium's character boxes are.
    boxes: NDArray[np.float32]
    # The index of the form object that holds each, or -1.
    parents: NDArray[np.intp]
    has_forms: bool = False

    def of_kind(self, kind: int) -> NDArray[np.intp]:
        return (self.kinds == kind).nonzero()[0]

    def has_pictures(self) -> bool:
        return api.FPDF_PAGEOBJ_IMAGE in self.kinds.tobytes()

    def handles_at(self, indices: NDArray[np.intp]) -> list[Any]:
        return [self.handles[at] for at in indices.tolist()]

    def pixel_sizes(self) -> list[list[int]]:
        """Width and height of each picture."""
        pictures = self.handles_at(self.of_kind(api.FPDF_PAGEOBJ_IMAGE))
        return bulk.table("FPDFImageObj_GetImagePixelSize", pictures).tolist()

    def switch(self, indices: NDArray[np.intp], on: bool) -> None:
        """Whether these are painted when the page is drawn."""
        for handle in self.handles_at(indices):
            api.FPDFPageObj_SetIsActive(handle, on)

    def extents(self) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """Widths and heights."""
        return self.boxes[:, 2] - self.boxes[:, 0], self.boxes[:, 3] - self.boxes[:, 1]

    def forms_around(self, indices: NDArray[np.intp]) -> Iterator[tuple[int, NDArray[np.bool_]]]:
        """Each form that holds some of these objects, at any depth, and which of them it holds."""
        if not self.has_forms:
            return
        forms = self.parents[indices]
        while (forms >= 0).any():
            for form in np.unique(forms[forms >= 0]).tolist():
                yield form, forms == form
            forms = np.where(forms >= 0, self.parents[forms], -1)


def list_objects(page: OpenPage) -> Objects:
    count = api.FPDFPage_CountObjects(page.raw)
    return _describe(bulk.each("FPDFPage_GetObject", range(count), page.raw))


def transform(boxes: NDArray[Any], matrix: NDArray[Any]) -> NDArray[Any]:
    """The boxes around `boxes` after a PDF matrix."""
    a, b, c, d, e, f = matrix
    xs, ys = boxes[:, [0, 0, 2, 2]], boxes[:, [1, 3, 1, 3]]
    xs, ys = a * xs + c * ys + e, b * xs + d * ys + f
    return np.stack([xs.min(1), ys.min(1), xs.max(1), ys.max(1)], axis=1)


def _describe(handles: list[Any]) -> Objects:
    kinds = bytes(bulk.each("FPDFPageObj_GetType", handles))
    objects = Objects(
        handles,
        np.frombuffer(kinds, np.uint8),
        bulk.table("FPDFPageObj_GetBounds", handles),
        _TOP_LEVEL.repeat(len(handles)),
    )
    return _with_forms_opened(objects) if api.FPDF_PAGEOBJ_FORM in kinds else objects


def _with_forms_opened(outer: Objects) -> Objects:
    handles: list[Any] = []
    arrays = []
    done = 0
    for at in outer.of_kind(api.FPDF_PAGEOBJ_FORM).tolist():
        form, before = outer.handles[at], slice(done, at + 1)
        count = api.FPDFFormObj_CountObjects(form)
        inner = _describe(bulk.each("FPDFFormObj_GetObject", range(count), form))
        boxes = transform(inner.boxes, bulk.table("FPDFPageObj_GetMatrix", [form])[0])
        handles += outer.handles[before]
        arrays.append((outer.kinds[before], outer.boxes[before], outer.parents[before]))
        arrays.append((inner.kinds, boxes, inner.parents + len(handles)))
        handles += inner.handles
        done = at + 1
    arrays.append((outer.kinds[done:], outer.boxes[done:], outer.parents[done:]))
    kinds, boxes, parents = map(np.concatenate, zip(*arrays, strict=True))
    return Objects(handles + outer.handles[done:], kinds, boxes, parents, has_forms=True)
