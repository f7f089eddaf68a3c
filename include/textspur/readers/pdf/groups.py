"""Pages are opened some dozens at a time.

One step taken for all of them, and then the next, finds its code in the processor's caches.
"""

from contextlib import ExitStack
from math import prod

import pypdfium2 as pdfium
from msgspec import Struct

from textspur.readers.pdf.characters import read_characters
from textspur.readers.pdf.objects import Objects, list_objects
from textspur.readers.pdf.opened import OpenPage

_MOST_PAGES = 48
# A group ends with the page that brings it to this much memory, by a rough estimate.
_MOST_BYTES = 64 << 20
_CHARACTER_BYTES, _OBJECT_BYTES, _PIXEL_BYTES = 200, 2000, 4


class Group(Struct):
    """Consecutive pages, each with its characters and its objects."""

    pages: list[OpenPage] = []
    texts: list[str] = []
    objects: list[Objects] = []


def open_group(pdf: pdfium.PdfDocument, first: int, room: int, stack: ExitStack) -> Group:
    """It ends before a page that does not load, and with one that overfills `room` characters."""
    group, size = Group(), 0
    for index in range(first, min(first + _MOST_PAGES, len(pdf))):
        try:
            page = stack.enter_context(OpenPage(pdf, index))
        except pdfium.PdfiumError:
            break
        group.pages.append(page)
        group.texts.append(text := read_characters(page))
        group.objects.append(objects := list_objects(page))
        room -= len(text)
        size += _CHARACTER_BYTES * len(text) + _OBJECT_BYTES * len(objects.handles)
        # A page that has been drawn keeps its pictures unpacked until it is closed.
        if objects.has_pictures():
            size += _PIXEL_BYTES * sum(map(prod, objects.pixel_sizes()))
        if room < 0 or size > _MOST_BYTES:
            break
    return group
