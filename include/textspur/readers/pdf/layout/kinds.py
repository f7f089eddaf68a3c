"""Tell from its looks whether a block is a heading, footnote, caption or quotation."""

import re

from textspur.document import Role
from textspur.readers.pdf.layout.blocks import LEADER, LIST_ITEM, Block
from textspur.readers.pdf.layout.style import Style
from textspur.readers.pdf.page import Line

_CAPTION = re.compile(
    r"(?:abb(?:ildung)?|fig(?:ur[ea]?)?|tab(?:elle|le|leau|la|ela|ulka|uľka|lica)?|obr(?:áz[eo]k)?"
    r"|rys(?:unek)?|listing|algorit\w+|quell(?:code|text)|code|graf|gráfic[oa]|diagramm?|cuadro"
    r"|illustration|ilustración|wykres|výpis(?: kódu)?|bild|schéma)"
    r"\.? ?(?:č\. ?)?(?:[A-Z]\.?)?\d+(?:[.-]\d+)*(?:(?P<mark> ?[:–—]| - |\. )|\.?$| (?-i:(?=[^a-z(])))",
    re.IGNORECASE,
)
_SECTION_NUMBER = re.compile(r"(?:\d{1,2}|[A-Z])(?:\.\d{1,2})+\.? [^\W\d]{2}")
_NOTE_MARK = re.compile(r"(?:\d{1,4}|[*∗†‡¹²³⁴-⁹⁰]{1,3})(?![\d.:,])")
_WORD = re.compile(r"[^\W\d_]{3}")
_OPENING_QUOTES = '"„“«»‚‘”'
_LONGEST_HEADING = 200


def mark_kinds(blocks: list[Block], style: Style, page_height: float) -> None:
    """Give the blocks of one column their roles."""
    large = 1.1 * style.size
    previous = None
    for block in blocks:
        lines = block.lines
        first, last = lines[0], lines[-1].text
        text = first.text if len(lines) == 1 or len(first.text) > 12 else _joined(lines[:3])
        if last[-1] != "." and _has_leader(lines):
            block.role = Role.CONTENTS
        elif (caption := _CAPTION.match(text)) and _is_caption(block, caption, style):
            block.role = Role.CAPTION
        elif len(lines) < 6 and (
            first.size > large or (first.bold and not style.bold) or _SECTION_NUMBER.match(text)
        ):
            if _is_heading(block, style):
                block.role = Role.HEADING
        elif first.left > block.left + style.size and _is_quotation(block, previous, style):
            block.role = Role.QUOTATION
        previous = block
    if blocks[-1].lines[-1].bottom > 0.6 * page_height:
        _mark_footnotes(blocks, style)


def _joined(lines: list[Line]) -> str:
    return " ".join([line.text for line in lines])


def _has_leader(lines: list[Line]) -> bool:
    last = lines[-1].text
    if not (last[-1].isdigit() or last[-1] in "ivxIVX") or len(lines) > 6:
        return False
    return bool(LEADER.search(_joined(lines[-2:])[-24:]))


def _is_caption(block: Block, caption: re.Match[str], style: Style) -> bool:
    """Prose can start with "Table 2 Shows" or "Figure 3. The", but is then set like prose."""
    lines = block.lines
    return (
        len(lines) <= (12 if ":" in (caption["mark"] or "") else 2)
        or lines[0].size < 0.96 * style.size
    )


def _is_heading(block: Block, style: Style) -> bool:
    lines = block.lines
    text = _joined(lines)
    if len(text) > _LONGEST_HEADING or text[-1] in ",;" or "=" in text or not _WORD.search(text):
        return False
    last = lines[-1]
    if text[-1].isdigit() and last.right > block.right - style.size:
        return False  # a chapter in the contents, or a numbered formula
    if any(
        b.top < a.bottom - a.size / 2 and len(a.text) > 10
        for a, b in zip(lines, lines[1:], strict=False)
    ):
        return False  # the cells of a table's head
    if last.size > 1.1 * style.size:
        return text[-1] != "." or len(text) < 80
    if last.size < 0.88 * style.size or text[-1] in ".:" or text[0].islower():
        return False
    if _SECTION_NUMBER.match(text):
        return True
    centre = (lines[0].left + lines[0].right - block.left - block.right) / 2
    in_line = lines[0].left < block.left + 2 * style.size or abs(centre) < style.size
    return last.bold and in_line and text[0].isalnum() and len(text) < 120


def _is_quotation(block: Block, previous: Block | None, style: Style) -> bool:
    """Indented as a whole, and either in quotation marks or announced and set off further."""
    lines = block.lines
    first, last = lines[0], lines[-1]
    if len(lines) < 2 or LIST_ITEM.match(first.text) or len(first.text) < 30:
        return False
    lefts = [line.left for line in lines[1:]]
    if min(lefts) < block.left + style.size or max(lefts) - min(lefts) > 2 or last.bold:
        return False
    if first.text[0] in _OPENING_QUOTES:
        return True
    rights = [line.right for line in lines[:-1]]
    inset = block.right - max(rights)
    return (
        previous is not None
        and previous.lines[-1].text[-1] == ":"
        and len(lines) > 2
        and max(rights) - min(rights) < 2
        and abs(inset - (lefts[0] - block.left)) < style.size / 2
    )


def _mark_footnotes(blocks: list[Block], style: Style) -> None:
    """Footnotes are the small blocks at the column's foot, from the first with a mark."""
    small = 0.94 * style.size
    start = len(blocks)
    while start and max([line.size for line in blocks[start - 1].lines]) < small:
        start -= 1
    # Small type under a heading, or all down the page, is a bibliography or a listing.
    if start == 0 or blocks[start - 1].role is Role.HEADING:
        return
    for index in range(start, len(blocks)):
        opening = _joined(blocks[index].lines[:2])
        if _NOTE_MARK.match(opening) and _WORD.search(opening) and _are_notes(blocks[index:]):
            # The rest of the last page's note stands close above the first mark.
            above, first = blocks[index - 1].lines[-1], blocks[index].lines[0]
            carried_over = index == start + 1 and first.top - above.bottom < 0.7 * first.size
            for block in blocks[index - carried_over :]:
                block.role = Role.FOOTNOTE
            return


def _are_notes(blocks: list[Block]) -> bool:
    return not any(block.role is Role.CAPTION for block in blocks[-3:])
