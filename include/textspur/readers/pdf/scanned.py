"""Which pages of a PDF are pictures of text.

What a page draws makes it a suspect. Only a suspect is drawn and looked at, and not even that
where the whole file is plainly a scan.
"""

import re
from typing import NamedTuple

import numpy as np
import pypdfium2.raw as api
from numpy.typing import NDArray

from textspur.outcome import Refusal
from textspur.readers.pdf import bulk
from textspur.readers.pdf.file import PdfFile
from textspur.readers.pdf.objects import Objects, list_objects
from textspur.readers.pdf.opened import OpenPage
from textspur.readers.pdf.page import Page
from textspur.readers.pdf.pictures import picture_share
from textspur.readers.scans import is_much_scanned

_MARGIN = 0.12
# In characters: a head and a foot with terms of use, and a heading or a stamp.
_MOST_ADDED, _MOST_INSIDE = 600, 120
# Of the page. A scan that is pasted between a word processor's margins covers about half.
_SOME_PICTURE, _PASTED_PICTURE, _FULL_PICTURE = 0.3, 0.5, 0.85
# A line of text in outlines or small pictures has about this many.
_OUTLINE_SEGMENTS, _PIECES = 1000, 20
_CAPTION = re.compile(
    r"(?:abb|bild|fig|obr|rys|tab|graf|diagram|ilustra)\w{0,8}\.? ?[A-Z]?\.?\d", re.I
)
# In letters. A chart has fewer than many, and what it has is not prose.
_LEAST_PROSE, _MANY_LETTERS = 100, 500
_LOOK_SCALE = 110 / 72
_WORD = re.compile(r"\S{4,}")
_LEAST_WORDS, _SAMPLE_WORDS, _KNOWN_SHARE = 20, 150, 0.5


class ScanSuspects(NamedTuple):
    """Pages count from 0."""

    # Those with next to no text of their own, and of them, those with a large picture.
    bare: list[int]
    pictures: list[int]
    # Those whose text is a layer over or under their picture.
    layered: list[int]

    def consider(self, index: int, opened: OpenPage, objects: Objects, page: Page) -> None:
        share = picture_share(opened, objects)
        if share > _PASTED_PICTURE and page.lines and len(layer_of(objects)):
            self.layered.append(index)
        if not share and len(page.lines) > 8:
            return
        if sum(len(line.text) for line in page.lines) > _MOST_ADDED:
            return
        top, bottom = _MARGIN * page.height, (1 - _MARGIN) * page.height
        inside = sum(len(line.text) for line in page.lines if top < line.top < bottom)
        if any(_CAPTION.match(line.text) for line in page.lines) and share < _FULL_PICTURE:
            return
        if not inside and share > _SOME_PICTURE:
            self.pictures.append(index)
        elif not (
            share > _FULL_PICTURE
            or (share > _PASTED_PICTURE and inside <= _MOST_INSIDE)
            or (not inside and ((share and not page.lines) or _may_be_letters(objects)))
        ):
            return
        self.bare.append(index)


def find_scanned(
    pdf: PdfFile, pages: list[Page], suspects: ScanSuspects, known: set[int]
) -> list[int]:
    """`known` are those that OCR has read."""
    poor = _poorly_read(pages, suspects.layered)
    unlayered = set(suspects.bare).difference(suspects.layered)
    is_scan = 2 * len(unlayered | poor) > len(pages)
    if is_scan and is_much_scanned(len(unlayered | poor), len(pages)):
        known = known | unlayered.intersection(suspects.pictures) | poor
    found = [
        index
        for index in {*suspects.bare, *poor} - known
        if _shows_text(pdf, index, 0 if index in poor else _length(pages[index]), is_scan)
    ]
    return sorted([*known, *found])


def _length(page: Page) -> int:
    return sum(len(line.text) - line.text.count(" ") for line in page.lines)


def _shows_text(pdf: PdfFile, index: int, own: int, is_scan: bool) -> bool:
    """Whether it shows clearly more letters than its `own`. In a scan, a few are enough."""
    from textspur.readers.scan.drawing import check_pictures, draw
    from textspur.readers.scan.looking import count_letters

    with OpenPage(pdf, index) as page:
        try:
            check_pictures(list_objects(page))
        except Refusal:
            return True  # OCR then names the page and the reason
        left, bottom, right, top = page.box
        # A page may be as many points wide as its scan has pixels.
        scale = _LOOK_SCALE * min(1191 / max(right - left, top - bottom, 1), 1)
        letters = count_letters(draw(page, scale, is_grey=True))
    more = letters.in_rows - 1.3 * own
    if is_scan or more > _MANY_LETTERS:
        return more > 0
    return more > _LEAST_PROSE and 2 * letters.in_prose > letters.in_rows


def layer_of(objects: Objects) -> NDArray[np.intp]:
    """The text objects that have no ink, or lie under the largest picture."""
    texts = objects.of_kind(api.FPDF_PAGEOBJ_TEXT)
    if not len(texts):
        return texts
    areas = np.multiply(*objects.extents()) * (objects.kinds == api.FPDF_PAGEOBJ_IMAGE)
    modes = bulk.each("FPDFTextObj_GetTextRenderMode", objects.handles_at(texts))
    picture = int(areas.argmax())
    corners, (low, high) = objects.boxes[texts, :2], objects.boxes[picture].reshape(2, 2)
    is_covered = (texts < picture) & ((low <= corners) & (corners <= high)).all(axis=1)
    return texts[is_covered | (np.array(modes) == api.FPDF_TEXTRENDERMODE_INVISIBLE)]


def _may_be_letters(objects: Objects) -> bool:
    paths = objects.handles_at(objects.of_kind(api.FPDF_PAGEOBJ_PATH))
    return bool(
        np.count_nonzero(objects.kinds == api.FPDF_PAGEOBJ_IMAGE) >= _PIECES
        or sum(bulk.each("FPDFPath_CountSegments", paths)) >= _OUTLINE_SEGMENTS
    )


def _poorly_read(pages: list[Page], layered: list[int]) -> set[int]:
    """Those where an earlier OCR has left mostly non-words."""
    if not layered:
        return set()
    from textspur.language.detect import UNKNOWN, detect
    from textspur.language.lexicon import is_word

    poor = set()
    for index in layered:
        text = " ".join(line.text for line in pages[index].lines)
        words = [word.strip(".,;:!?()[]\"'„“”‘’«»") for word in _WORD.findall(text)]
        words = [word for word in words if any(map(str.isalpha, word))][:_SAMPLE_WORDS]
        if len(words) < _LEAST_WORDS:
            continue
        language = detect(text, guess=True)
        if language == UNKNOWN or (
            sum(is_word(word, language) for word in words) < _KNOWN_SHARE * len(words)
        ):
            poor.add(index)
    return poor
