"""Tell from its looks whether a block is a heading, footnote, caption or quotation."""

import re
from itertools import pairwise

from textspur.document import Role
from textspur.readers.pdf.layout.blocks import (
    LEADER,
    LIST_ITEM,
    PAGE_NUMBER_ENDS,
    Block,
    ends_entry,
    ends_sentence,
    joined,
)
from textspur.readers.pdf.layout.style import Style

_CAPTION = re.compile(
    r"(?:abb(?:ildung)?|fig(?:ur[ea]?)?|tab(?:elle|le|leau|la|ela|ulka|uľka|lica)?|obr(?:áz[eo]k)?"
    r"|rys(?:unek)?|listing|algorit\w+|quell(?:code|text)|code|graf|gráfic[oa]|diagramm?|cuadro"
    r"|illustration|ilustración|wykres|výpis(?: kódu)?|bild|schéma)"
    r"\.? ?(?:č\. ?)?(?:[A-Z]\.?)?\d+(?:[.-]\d+)*( ?[:–—]| - |\. |\.?$| )",
    re.IGNORECASE,
)
_SECTION_NUMBER = re.compile(r"(?:\d{1,2}|[A-Z])(?:\.\d{1,2})+\.? [^\W\d]{2}")
_CHAPTER_LABEL = re.compile(r"[^\W\d]{4,10} (?:\d{1,2}|[A-Z]|[IVX]+)\.?")
_NOTE_MARK = re.compile(r"(?:\d{1,4}|[*∗†‡¹²³⁴-⁹⁰]{1,3})(?![\d.:,])")
_WORD = re.compile(r"[^\W\d_]{3}")
_CODE = re.compile(r"(?:[{};:]|\w\([^ ]*\))$| = |^\d+$")
_OPENING_QUOTES = '"„“«»‚‘”'
_LONGEST_HEADING = 200


def mark_kinds(blocks: list[Block], style: Style, page_height: float) -> None:
    """Give the blocks of one column their roles."""
    large = 1.1 * style.size
    previous = None
    for block in blocks:
        lines = block.lines
        first, last = lines[0], lines[-1].text
        text = first.text if len(lines) == 1 or len(first.text) > 12 else joined(lines[:3])
        if (
            last[-1] in PAGE_NUMBER_ENDS
            and len(lines) < 7
            and LEADER.search(joined(lines[-2:])[-24:])
        ):
            block.role = Role.CONTENTS
        elif (caption := _CAPTION.match(text)) and _is_caption(block, caption, style):
            block.role = Role.CAPTION
        elif len(lines) < 6 and (
            first.size > large or (first.bold and not style.bold) or _SECTION_NUMBER.match(text)
        ):
            if _is_heading(block, style):
                block.role = Role.HEADING
        elif (
            len(lines) > 1
            and first.left > block.left + style.size
            and _is_quotation(block, previous, style)
        ):
            block.role = Role.QUOTATION
        previous = block
    if len(blocks) > 1 and blocks[0].role is blocks[1].role is Role.HEADING:
        _join_chapter_label(blocks)
    if blocks[-1].lines[-1].bottom > 0.6 * page_height:
        _mark_footnotes(blocks, style)


def _join_chapter_label(blocks: list[Block]) -> None:
    """Make one heading of "Chapter 3" and the title under it."""
    if _CHAPTER_LABEL.fullmatch(joined(blocks[0].lines)):
        blocks[0].lines += blocks.pop(1).lines


def _is_caption(block: Block, caption: re.Match[str], style: Style) -> bool:
    """Prose can start with "Table 2 shows" or "Figure 3. The", but is then set like prose."""
    lines, mark = block.lines, caption[1]
    if lines[0].size < 0.96 * style.size:
        return len(lines) <= 20
    if mark == " " and not caption.string[caption.end() :][:1].isupper():
        return False
    return len(lines) <= (12 if ":" in mark else 2)


def _is_heading(block: Block, style: Style) -> bool:
    lines = block.lines
    text = joined(lines)
    if len(text) > _LONGEST_HEADING or text[-1] in ",;" or "=" in text or not _WORD.search(text):
        return False
    last = lines[-1]
    if ends_entry(last, block.right):
        return False  # a chapter in the contents
    if any(b.top < a.bottom - a.size / 2 and len(a.text) > 10 for a, b in pairwise(lines)):
        return False  # the cells of a table's head
    if last.size > 1.1 * style.size:
        return text[-1] != "." or len(text) < 80
    if last.size < 0.88 * style.size or text[-1] in ".:" or text[0].islower():
        return False
    if _SECTION_NUMBER.match(text):
        # A long entry of the contents has no room for a leader before its page number.
        return not (text[-1].isdigit() and last.right > block.right - 2)
    centre = (lines[0].left + lines[0].right - block.left - block.right) / 2
    # A table's bold cells are set in from the edge, or spread out.
    in_line = lines[0].left < block.left + 0.3 * style.size or abs(centre) < 0.3 * style.size
    spread = last.right - last.left > (0.9 if text.isupper() else 0.68) * last.size * len(last.text)
    return last.bold and in_line and not spread and text[0].isalnum() and len(text) < 120


def _is_quotation(block: Block, previous: Block | None, style: Style) -> bool:
    """Indented as a whole, and either in quotation marks or narrower and announced or smaller."""
    lines = block.lines
    first, last = lines[0], lines[-1]
    if LIST_ITEM.match(first.text) or len(first.text) < 30:
        return False
    lefts = [line.left for line in lines[1:]]
    if min(lefts) < block.left + style.size or max(lefts) - min(lefts) > 2 or last.bold:
        return False
    text = joined(lines)
    if sum(map(str.isalpha, text)) < 0.7 * len(text):
        return False  # code or a formula
    if first.text[0] in _OPENING_QUOTES:
        return True
    if previous is None or previous.role is not Role.BODY or not ends_sentence(last.text):
        return False
    rights = [line.right for line in lines[:-1]]
    narrower = (
        len(rights) > 1 and max(rights) - min(rights) < 2 < block.right - style.size - rights[0]
    )
    return narrower and (previous.lines[-1].text[-1] == ":" or first.size < 0.96 * style.size)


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
        if _is_note(blocks[index]):
            break
    else:
        return
    # Numbered lines of a listing look much like notes.
    notes, before = blocks[index:], blocks[index - 1]
    unlike = [block.role is Role.CAPTION or _CODE.search(block.lines[0].text) for block in notes]
    if sum(map(bool, unlike)) > len(notes) / 4:
        return
    if len(notes) > 5 and sum(["." in block.lines[-1].text for block in notes]) < len(notes) / 3:
        return
    first, above = notes[0].lines[0], before.lines[-1]
    if index > start and first.top - above.bottom < 0.7 * first.size:
        if _NOTE_MARK.match(before.lines[0].text) or not ends_sentence(above.text):
            return
        notes.append(before)  # the rest of the last page's note
    for block in notes:
        block.role = Role.FOOTNOTE


def _is_note(block: Block) -> bool:
    opening = joined(block.lines[:2])
    if not (_NOTE_MARK.match(opening) and _WORD.search(opening)):
        return False
    return ends_sentence(block.lines[-1].text) or not _CODE.search(opening)
