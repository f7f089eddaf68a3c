"""Text that is drawn twice in one place. PDFium reports the first copy, which may not be seen."""

from typing import Any

import numpy as np
import pypdfium2.raw as api

from textspur.readers.pdf import bulk
from textspur.readers.pdf.characters import object_text
from textspur.readers.pdf.objects import Objects
from textspur.readers.pdf.opened import OpenPage
from textspur.readers.pdf.surroundings import overlaps

# PDFium compares a text with the few before it, so that many places apart are enough.
_PLACES, _APART = 16, 2000


def find_twins(page: OpenPage, count: int, objects: Objects, texts: list[int]) -> list[list[int]]:
    """For each of `texts`, the objects that repeat it and own none of the `count` characters."""
    twins: list[list[int]] = [[] for _ in texts]
    owners = set(map(bytes, bulk.each("FPDFText_GetTextObject", range(count), page.characters)))
    every = objects.of_kind(api.FPDF_PAGEOBJ_TEXT).tolist()
    if not (mute := [at for at in every if bytes(objects.handles[at]) not in owners]):
        return twins
    # Either may be the larger, as a halo is.
    boxes = objects.boxes[texts], objects.boxes[mute]
    pairs = np.hstack([overlaps(*boxes), overlaps(*boxes[::-1])[::-1]])
    if not pairs.size:
        return twins
    words = _read_apart(page, [objects.handles[at] for at in mute])
    own = [object_text(page.characters, objects.handles[at]) for at in texts]
    for text, copy in np.unique(pairs, axis=1).T.tolist():
        if words[copy] and words[copy] in own[text]:
            twins[text].append(mute[copy])
    return twins


def _read_apart(page: OpenPage, handles: list[Any]) -> list[str]:
    """What these objects say while they are moved out of the way."""
    matrices = bulk.table("FPDFPageObj_GetMatrix", handles).tolist()
    for at, handle in enumerate(handles):
        api.FPDFPageObj_Transform(handle, 1, 0, 0, 1, 0, _APART * (1 + at % _PLACES))
    characters = api.FPDFText_LoadPage(page.raw)
    try:
        return [object_text(characters, handle) for handle in handles]
    finally:
        api.FPDFText_ClosePage(characters)
        for handle, matrix in zip(handles, matrices, strict=True):
            api.FPDFPageObj_SetMatrix(handle, api.FS_MATRIX(*matrix))
