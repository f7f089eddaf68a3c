"""Examine the pixels of one page."""

import numpy as np
from msgspec.structs import replace
from PIL import Image

from textspur.clippings.boxes import lies_in, widened
from textspur.clippings.headlines import find_headlines
from textspur.clippings.imprints import find_stamps
from textspur.clippings.lettering import reversed_headlines
from textspur.clippings.model import Clipping, Content
from textspur.clippings.pictures import find_pictures
from textspur.clippings.rows import Row, find_rows
from textspur.clippings.sheet import Array, Sheet
from textspur.readers.scan.sifting import confidence
from textspur.scan import Box, Scan, around


def examine(image: Image.Image, scan: Scan) -> Clipping:
    """`image` is the one that `scan` was read from, as the file has it."""
    sheet = Sheet(image, scan)
    stamps = find_stamps(sheet)
    reversed_ones = list(reversed_headlines(sheet))
    settled = [stamp.box for stamp in stamps if stamp.certain]
    settled += [reading.box for reading, _ in reversed_ones]
    taken = _marks_within(sheet, settled)
    free = ~taken & ~sheet.marks_of(one.marks for one in sheet.body)
    # OCR may have run a headline and a line of the body together.
    free |= ~taken & (sheet.heights > 1.6 * sheet.letter)
    rows = find_rows(sheet, free)
    pictures = _pictures(sheet, rows, taken)
    rows = [row for row in rows if not lies_in(row.box, pictures)]
    headlines, handwriting = find_headlines(sheet, rows, free, reversed_ones)
    scribbles = _scribbles(sheet, scan, [one.box for one in headlines], pictures, handwriting)
    has_text = any(
        one.legible and len(one.line.text) >= 12 and not lies_in(one.line.box, scribbles)
        for one in sheet.lines
        if not lies_in(one.box, pictures + settled)
    )
    if has_text or any(one.text for one in headlines):
        content = Content.TEXT
    else:
        content = Content.PICTURE if pictures or _is_covered(sheet) else Content.BLANK
    inch = scan.dpi / sheet.step
    return Clipping(
        content=content,
        pictures=[_on_page(sheet.in_scan(box), scan) for box in pictures],
        headlines=[replace(one, box=sheet.in_scan(one.box)) for one in headlines],
        stamps=[replace(one, box=sheet.in_scan(one.box)) for one in stamps],
        scribbles=scribbles,
        letter=round(sheet.letter / inch, 4),
        column=round(sheet.column / inch, 3),
    )


def _is_covered(sheet: Sheet) -> bool:
    """As by a texture, or by writing that cannot be read. A black page is as blank as a white."""
    rows, columns = sheet.ink.shape
    middle = sheet.ink[rows // 6 : rows - rows // 6, columns // 6 : columns - columns // 6]
    return 0.03 < float(middle.mean()) < 0.97


def _marks_within(sheet: Sheet, boxes: list[Box]) -> Array:
    """Wholly so: a stamp on a picture does not take the picture along."""
    within = np.zeros(len(sheet.boxes), bool)
    for box in boxes:
        outer: Array = np.array(widened(box, sheet.letter / 2))
        begins, ends = sheet.boxes[:, :2] >= outer[:2], sheet.boxes[:, 2:] <= outer[2:]
        within |= begins.all(axis=1) & ends.all(axis=1)
    return within


def _pictures(sheet: Sheet, rows: list[Row], taken: Array) -> list[Box]:
    """Large type is no picture, and no part of one that it stands close to."""
    large = [row for row in rows if row.ascent > 1.3 * sheet.letter]
    printed = sheet.marks_of(
        row.marks for row in large if len(row.marks) > 4 and row.evenness > 0.8
    )
    lettering = sheet.marks_of(row.marks for row in large)
    pictures = []
    for box in find_pictures(sheet, taken | printed):
        within = sheet.marks_in(box)
        if sheet.areas[within & lettering].sum() <= 0.6 * sheet.areas[within].sum():
            pictures.append(box)
    return pictures


def _scribbles(
    sheet: Sheet, scan: Scan, headlines: list[Box], pictures: list[Box], handwriting: list[Box]
) -> list[Box]:
    """Outside the columns, handwriting, what reads badly, and what is large and no headline."""
    text = [widened(around(sheet.columns), sheet.letter)] if sheet.columns else []
    text += [(box[0], box[3], box[2], box[3] + round(6 * sheet.letter)) for box in pictures]
    printed = [sheet.in_scan(box) for box in text + headlines]
    written = [sheet.in_scan(box) for box in handwriting]
    large = {id(one.line) for one in sheet.lines if one.ascent > 1.45 * sheet.letter}
    scribbles = []
    for line in (line for block in scan.blocks for line in block.lines()):
        words = [word for word in line.words if not lies_in(word.box, printed)]
        letters = sum(map(str.isalpha, line.text))
        is_noise = confidence(words) < (90 if id(line) in large or letters < 4 else 55)
        scribbles += [word.box for word in words if is_noise or lies_in(word.box, written)]
    return scribbles


def _on_page(box: Box, scan: Scan) -> Box:
    return box[0], box[1], min(box[2], scan.width), min(box[3], scan.height)
