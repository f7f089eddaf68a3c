"""Join blocks to paragraphs across columns and pages."""

from collections.abc import Iterator

from textspur.document import Role
from textspur.readers.pdf.layout.blocks import (
    LIST_ITEM,
    Block,
    ends_sentence,
    leaves_room,
)
from textspur.readers.pdf.layout.hyphens import HYPHENS
from textspur.readers.pdf.layout.style import Style

_FLOAT_PAGES = 3
_PROSE = (Role.BODY, Role.QUOTATION)


def paragraphs_of(columns: list[list[Block]], style: Style) -> list[list[Block]]:
    """The paragraphs, each as its blocks.

    What stands between two blocks of a paragraph moves before it if it is on the paragraph's
    first page, and else after it. So it cuts no sentence, and still counts to its own page.
    """
    done: list[list[Block]] = []
    running: list[Block] = []
    passed: list[Block] = []
    for column in (part for whole in columns for part in _parted_at_floats(whole)):
        resumed = _resumption(running[-1], column, style) if running else None
        if resumed is not None:
            running.append(column[resumed])
            passed += column[:resumed]
            column = column[resumed + 1 :]
        last = _last_prose(column, style)
        # A page of figures can stand in the middle of a paragraph.
        if (
            last is None
            and running
            and (resumed is not None or column[0].page <= running[-1].page + _FLOAT_PAGES)
        ):
            passed += column
            continue
        done += _arranged(running, passed)
        stop = len(column) if last is None else last
        done += [[block] for block in column[:stop]]
        running, passed = column[stop : stop + 1], column[stop + 1 :]
    return done + _arranged(running, passed)


def _parted_at_floats(column: list[Block]) -> Iterator[list[Block]]:
    """A figure in mid-column interrupts a sentence just as a new column does."""
    start = 0
    if Role.CAPTION in [block.role for block in column]:
        for index, block in enumerate(column[:-1], 1):
            last = block.lines[-1]
            is_cut_off = last.right > block.right - last.size and not ends_sentence(last.text)
            if is_cut_off and block.role is Role.BODY and len(block.lines) > 1:
                yield column[start:index]
                start = index
    yield column[start:]


def _arranged(running: list[Block], passed: list[Block]) -> list[list[Block]]:
    if not running:
        return []
    first_page = running[0].page
    if running[-1].page == first_page:
        return [running, *([block] for block in passed)]
    before = [[block] for block in passed if block.page == first_page]
    return [*before, running, *([block] for block in passed[len(before) :])]


def _is_inset(block: Block, style: Style) -> bool:
    """A footnote, a caption, or what may be the lettering of a figure or table."""
    if block.role is not Role.BODY:
        return block.role is Role.FOOTNOTE or block.role is Role.CAPTION
    first, small = block.lines[0], 0.94 * style.size
    return not first.upright or (first.size < small and block.lines[-1].size < small)


def _last_prose(column: list[Block], style: Style) -> int | None:
    """The block that may go on in the next column."""
    in_float = False
    for index in range(len(column) - 1, -1, -1):
        block = column[index]
        in_float = in_float or block.role is Role.CAPTION
        if not (_is_inset(block, style) or (in_float and _is_lettering(block))):
            return index
    # A column that is small throughout, as a bibliography, runs on by itself.
    runs_on = len(column) > 2 and column[-1].role is Role.BODY and not in_float
    return len(column) - 1 if runs_on else None


def _is_lettering(block: Block) -> bool:
    first = block.lines[0]
    width = block.right - block.left
    return (
        block.role is Role.BODY
        and (first.right - first.left < 0.7 * width or first.left > block.left + 3 * first.size)
        and not ends_sentence(block.lines[-1].text)
    )


def _resumption(before: Block, column: list[Block], style: Style) -> int | None:
    """Which block of the column, if any, carries on the paragraph."""
    if before.role not in _PROSE or column[0].page > before.page + _FLOAT_PAGES + 1:
        return None
    if _carries_on(before, column[0], directly=True):
        return 0
    has_caption = any(block.role is Role.CAPTION for block in column)
    for index, block in enumerate(column):
        if index and _carries_on(before, block, directly=False):
            return index
        if not (_is_inset(block, style) or (has_caption and _is_lettering(block))):
            break
    return None


def _carries_on(before: Block, block: Block, directly: bool) -> bool:
    last, first = before.lines[-1], block.lines[0]
    if not first.upright or block.role not in _PROSE:
        return False
    # Code in a line can change the size that it counts as, so the line before has a say.
    if all(abs(first.size - line.size) > 0.08 * line.size for line in before.lines[-2:]):
        return False
    ended = ends_sentence(last.text)
    fills_line = len(block.lines) > 1 and first.right > block.right - 4 * first.size
    if not (directly or fills_line or ends_sentence(first.text)):
        return False
    if last.text[-1] in HYPHENS:
        return True
    if LIST_ITEM.match(first.text) or leaves_room(last, first, before.right - first.size):
        return False
    if not ended and first.text[0].islower():
        return True
    if first.left - block.left > last.left - before.left + first.size / 2:
        return not ended and len(before.lines) == 1
    if len(before.lines) > 1 and first.left - block.left < last.left - before.left - first.size / 2:
        return False
    # After a full stop, only the want of an indent tells, in a document that indents.
    opening = before.lines[0]
    return not ended or (
        fills_line and not first.bold and opening.left > last.left + first.size / 2
    )
