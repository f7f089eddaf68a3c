"""Hashes of the pictures on a page."""

import ctypes
import hashlib

import numpy as np
import pypdfium2.raw as api

from textspur.readers.pdf import bulk
from textspur.readers.pdf.objects import Objects
from textspur.readers.pdf.opened import OpenPage

# Bullets, rules and drawn letters are the same in unrelated files.
_LEAST_PIXELS = 64
_LEAST_POINTS = 24
_SCAN_SHARE = 0.6


def hash_pictures(objects: Objects) -> list[str]:
    """SHA-256 of the bytes as stored, so a JPEG has the hash of the file that it came from."""
    hashes = []
    for at in objects.of_kind(api.FPDF_PAGEOBJ_IMAGE).tolist():
        handle = objects.handles[at]
        left, bottom, right, top = objects.boxes[at].tolist()
        if min(right - left, top - bottom) < _LEAST_POINTS:
            continue
        if bulk.table("FPDFImageObj_GetImagePixelSize", [handle]).min() < _LEAST_PIXELS:
            continue
        if size := api.FPDFImageObj_GetImageDataRaw(handle, None, 0):
            buffer = np.empty(size, np.uint8)
            api.FPDFImageObj_GetImageDataRaw(handle, ctypes.c_void_p(buffer.ctypes.data), size)
            hashes.append(hashlib.sha256(buffer.data).hexdigest())
    return hashes


def is_mostly_picture(page: OpenPage, objects: Objects) -> bool:
    return picture_share(page, objects) > _SCAN_SHARE


def picture_share(page: OpenPage, objects: Objects) -> float:
    """Of all pictures together, since a scanner may cut its picture into strips."""
    if not objects.has_pictures():
        return 0
    boxes = objects.boxes[objects.kinds == api.FPDF_PAGEOBJ_IMAGE]
    left, bottom, right, top = page.box
    covered = (boxes[:, 2:] - boxes[:, :2]).prod(axis=1).sum()
    return float(covered / max((right - left) * (top - bottom), 1))
