"""What OCR has read, as the pages that the PDF layout turns into running text."""

from collections.abc import Mapping
from statistics import median

from textspur.readers.pdf.page import ASCENT, DESCENT, Line, Page
from textspur.scan import Block, Scan
from textspur.scan import Line as ScanLine

# A character as the file has it, and its box with the page's text upright.
Glyph = tuple[str, tuple[float, float, float, float]]

# OCR measures one type a little differently in each line, and the layout goes by type size.
_SAME_SIZE = 0.16


def pages_of(scans: Mapping[int, Scan]) -> dict[int, Page]:
    """In points of the straight page. A page that failed is left out."""
    pages = {index: _page(scan) for index, scan in sorted(scans.items()) if not scan.failure}
    lines = [line for page in pages.values() for line in page.lines]
    for page in pages.values():
        _unify_sizes(page.lines)
    _unify_sizes(lines)
    for line in lines:
        baseline = line.bottom
        line.top, line.bottom = baseline - ASCENT * line.size, baseline + DESCENT * line.size
    return pages


def glyphs_of(scan: Scan) -> list[Glyph]:
    """Each letter with its share of its word's box. A line's `start` and `end` count these."""
    glyphs: list[Glyph] = []
    for block in scan.blocks:
        for line in block.lines():
            for word in line.words:
                box = [edge * 72 / scan.dpi for edge in word.box]
                along = 1 if block.turn % 180 else 0
                box[1 - along :: 2] = [edge * 72 / scan.dpi for edge in line.box[1 - along :: 2]]
                start, step = box[along], (box[along + 2] - box[along]) / len(word.text)
                for at, letter in enumerate(word.text):
                    place = len(word.text) - 1 - at if block.turn >= 180 else at
                    box[along::2] = start + place * step, start + (place + 1) * step
                    glyphs.append((letter, (box[0], box[1], box[2], box[3])))
    return glyphs


def _page(scan: Scan) -> Page:
    unit = 72 / scan.dpi
    page = Page(scan.width * unit, scan.height * unit, [], is_scan=True)
    column = letters = 0
    for before, block in zip([None, *scan.blocks], scan.blocks, strict=False):
        column += not (before and _goes_on_below(before, block))
        for read in block.lines():
            line = _line(read, block.turn, unit)
            line.start, letters = letters, letters + sum(len(word.text) for word in read.words)
            line.end, line.column = letters, column
            page.lines.append(line)
    return page


def _line(line: ScanLine, turn: int, unit: float) -> Line:
    """With its baseline as top and bottom. A turned line is laid level, from its corner."""
    left, top, right, bottom = (edge * unit for edge in line.box)
    size = max(median(word.size for word in line.words) * unit, 1)
    baseline = line.baseline * unit or bottom - DESCENT * size
    if turn % 180:
        right, baseline = left + bottom - top, top + size
    return Line(line.text, left, baseline, right, baseline, size)


def _goes_on_below(before: Block, block: Block) -> bool:
    if before.turn or block.turn or block.box[1] < (before.box[1] + before.box[3]) / 2:
        return False
    widths = [box[2] - box[0] for box in (before.box, block.box)]
    shared = min(before.box[2], block.box[2]) - max(before.box[0], block.box[0])
    narrower = (before, block)[widths[1] < widths[0]]
    # A heading or a line by itself is short in any column.
    is_short = len(list(narrower.lines())) < 3
    return shared > (0.5 * min(widths) if is_short else 0.7 * max(widths))


def _unify_sizes(lines: list[Line]) -> None:
    if not lines:
        return
    usual = median([line.size for line in lines if len(line.text) > 25] or [lines[0].size])
    for line in lines:
        # A few letters may have no ascender or descender to measure.
        if abs(line.size - usual) < _SAME_SIZE * usual * (2 if len(line.text) < 12 else 1):
            line.size = usual
