"""Find the characters that a reader cannot see, and take them out of a page's text."""

import re
from itertools import groupby
from typing import Any

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as api
from numpy.typing import NDArray

from textspur.readers.pdf import bulk
from textspur.readers.pdf.annotations import Box
from textspur.readers.pdf.characters import GONE, LINE_END_HYPHEN, Span
from textspur.readers.pdf.objects import Objects
from textspur.readers.pdf.pictures import is_mostly_picture
from textspur.readers.pdf.rendering import Comparison
from textspur.readers.pdf.suspects import Suspects, find_suspects, overlaps

# Fewer characters lost from a visible line are an accident, such as a mark over a label.
_LEAST_RUN = 4
# A scan may bear a header or a stamp in real type.
STAMP_CHARACTERS = 200
_SPACE_EMS = 0.1


def find_hidden(
    page: pdfium.PdfPage,
    text_page: pdfium.PdfTextPage,
    text: str,
    objects: Objects,
    covers: list[Box],
    layered: bool,
) -> list[Span]:
    """Ranges of hidden characters, with the white space between them."""
    crop = np.array(page.get_bbox(), np.float32)
    suspects = find_suspects(objects, crop, covers, layered)
    if suspects is None:
        return []
    letters = _letters(text_page, text, objects, suspects)
    if letters and is_mostly_picture(page, objects):
        letters = _without_ocr_layer(text, objects, suspects, letters)
    hidden = [index for at in letters if suspects.tiny[at] for index in letters[at]]
    if doubtful := {at: letters[at] for at in letters if not suspects.tiny[at]}:
        hidden += _unseen(page, text_page, objects, suspects, doubtful)
    spans: list[Span] = []
    for index in sorted(hidden):
        adjoins = spans and not any(map(_has_ink, text[spans[-1][1] : index]))
        spans.append((spans.pop()[0] if adjoins else index, index + 1))
    return spans


def blank_out(text_page: pdfium.PdfTextPage, text: str, spans: list[Span]) -> str:
    """`text` with the same length. A space stands where the hidden characters leave a gap."""
    pieces, done = [], 0
    for start, end in spans:
        while start > done and text[start - 1] == " ":
            start -= 1
        while text[end : end + 1] == " ":
            end += 1
        if re.search(f"\r\n|{LINE_END_HYPHEN}", text[start:end]) and end - start > 1:
            filler = "\r\n"
        else:
            filler = " " if _leaves_gap(text_page, start - 1, end) else ""
        pieces += [text[done:start], filler.ljust(end - start, GONE)]
        done = end
    return "".join([*pieces, text[done:]])


def _has_ink(character: str) -> bool:
    return character == LINE_END_HYPHEN or (character.isprintable() and character != " ")


def _letters(
    text_page: pdfium.PdfTextPage, text: str, objects: Objects, suspects: Suspects
) -> dict[int, list[int]]:
    """The printing characters of each suspect that has any."""
    indices = suspects.indices.tolist()
    numbers = {bytes(objects.handles[index]): at for at, index in enumerate(indices)}
    owners = map(bytes, bulk.each("FPDFText_GetTextObject", range(len(text)), text_page.raw))
    letters: dict[int, list[int]] = {}
    for index, at in enumerate(map(numbers.get, owners)):
        if at is not None and _has_ink(text[index]):
            letters.setdefault(at, []).append(index)
    for at in [at for at in letters if suspects.flat[at]]:
        # Spaces can have odd codes, and a font that is not in the file may lack glyphs only here.
        font = api.FPDFTextObj_GetFont(objects.handles[indices[at]])
        if len({text[index] for index in letters[at]}) < 3 or not api.FPDFFont_GetIsEmbedded(font):
            del letters[at]
    return letters


def _without_ocr_layer(
    text: str, objects: Objects, suspects: Suspects, letters: dict[int, list[int]]
) -> dict[int, list[int]]:
    """A scan's text is drawn without ink over its picture, or with ink under it."""
    pictures = np.flatnonzero(objects.kinds == api.FPDF_PAGEOBJ_IMAGE)
    in_layer = np.zeros(len(suspects.indices), bool)
    for picture in pictures.tolist():
        touched = overlaps(objects.boxes[suspects.indices], objects.boxes[[picture]])[:, 0]
        in_layer |= touched & (suspects.inkless | (suspects.indices < picture))
    rest = {at: found for at, found in letters.items() if not in_layer[at]}
    in_type = sum(map(_has_ink, text)) - sum(
        len(letters[at]) for at in letters.keys() - rest.keys()
    )
    return rest if in_type <= STAMP_CHARACTERS else letters


def _unseen(
    page: pdfium.PdfPage,
    text_page: pdfium.PdfTextPage,
    objects: Objects,
    suspects: Suspects,
    letters: dict[int, list[int]],
) -> list[int]:
    indices = [index for found in letters.values() for index in found]
    boxes = bulk.table("FPDFText_GetCharBox", indices, text_page.raw)[:, [0, 2, 1, 3]]
    comparison = Comparison(page, objects, suspects.indices[list(letters)], boxes)
    unseen, done = [], 0
    for at, found in letters.items():
        own = range(done, done + len(found))
        done = own.stop
        # Text without ink may spell out a picture of itself, or letters drawn as outlines.
        if suspects.inkless[at] and 2 * sum(map(comparison.is_busy, own)) >= len(own):
            continue
        for shown, group in groupby(own, comparison.shows):
            run = [indices[box] for box in group]
            if not shown and len(run) >= min(_LEAST_RUN, len(own)):
                unseen += run
    return unseen


def _leaves_gap(text_page: pdfium.PdfTextPage, before: int, after: int) -> bool:
    boxes: NDArray[Any] = bulk.table("FPDFText_GetLooseCharBox", [before, after], text_page.raw)
    (left, top, right, bottom), (next_left, next_top, next_right, next_bottom) = boxes.tolist()
    gap = max(next_left - right, left - next_right, next_bottom - top, bottom - next_top)
    return bool(gap > _SPACE_EMS * max(top - bottom, right - left))
