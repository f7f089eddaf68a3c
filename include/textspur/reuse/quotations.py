"""Text between quotation marks, as German, English, French, Czech and Polish set them."""

import re
from collections.abc import Sequence

from msgspec import Struct

from textspur.document import Paragraph, Role
from textspur.reuse import quotation_marks as marks
from textspur.reuse.quotation_marks import CLOSERS, PLAIN_MARKS

# Its spans, with the marks. There are several if footnotes or captions interrupt it.
Quotation = list[tuple[int, int]]

_DEEPEST = 4
# A closing mark that comes more characters after the opening one has nothing to do with it.
_REACH = 10_000
_INTERRUPTIONS = (Role.FOOTNOTE, Role.CAPTION, Role.QUOTATION)
_PROSE = (Role.BODY, Role.HEADING, Role.FOOTNOTE, Role.CAPTION)


def quotations(text: str, paragraphs: Sequence[Paragraph]) -> tuple[list[Quotation], set[int]]:
    """The quotations in prose, and where quotation marks stand.

    One in double marks that is never closed ends with its paragraph. One in single marks is none.
    """
    found: list[Quotation] = []
    places: set[int] = set()
    for pattern in (marks.DOUBLE, marks.SINGLE):
        running, apart = (_Pairing(text, pattern, found, places) for _ in range(2))
        for paragraph in paragraphs:
            if paragraph.role is Role.BODY:
                running.read(paragraph)
                continue
            if paragraph.role not in _INTERRUPTIONS:
                running.give_up()
            apart.read(paragraph)
            apart.give_up()
        running.give_up()
    return found, places


class _Open(Struct):
    """A quotation whose closing mark has not come yet."""

    mark: str
    start: int
    # The earlier paragraphs that it covers if it is closed.
    spans: Quotation = []
    # What holds if it is not: the end of its paragraph, and the quotations closed within it.
    paragraph_end: int = 0
    inner: list[Quotation] = []
    # The end of the first mark that closes it unless that is an apostrophe.
    possible_end: int = 0


class _Pairing:
    """Pairs the double or the single marks of successive paragraphs."""

    def __init__(
        self, text: str, pattern: re.Pattern[str], found: list[Quotation], places: set[int]
    ) -> None:
        self._text, self._pattern, self._found, self._places = text, pattern, found, places
        self._stack: list[_Open] = []
        # What an earlier paragraph left open.
        self._carried: _Open | None = None
        self._is_prose = True

    def read(self, paragraph: Paragraph) -> None:
        self._is_prose = paragraph.role in _PROSE
        if self._carried and paragraph.start - self._carried.start > _REACH:
            self.give_up()
        for match in self._pattern.finditer(self._text, paragraph.start, paragraph.end):
            self._mark(match[0], match.start(), match.end(), paragraph)
        while self._stack and self._stack[-1].possible_end:
            self._close(self._stack[-1].possible_end)
        if self._stack:
            self.give_up()
            # Straight marks do not show which is which, so all but the last were strays.
            while len(self._stack) > 1 and self._stack[0].mark == self._stack[1].mark == '"':
                self._keep(self._stack.pop(0).inner)
            self._carried = outer = self._stack[0]
            outer.paragraph_end = paragraph.end
            self._extend(outer, outer.start, paragraph.end)
            for nested in self._stack[1:]:
                outer.inner += nested.inner
            self._stack = []
        elif self._carried:
            self._extend(self._carried, paragraph.start, paragraph.end)

    def give_up(self) -> None:
        """What was left open will not be closed."""
        unclosed, self._carried = self._carried, None
        if not unclosed:
            return
        # Among straight marks, an odd one is a stray.
        if unclosed.mark in PLAIN_MARKS and not (unclosed.mark == '"' and unclosed.inner):
            self._keep([[(unclosed.start, unclosed.paragraph_end)]])
        else:
            self._keep(unclosed.inner)

    def _mark(self, mark: str, start: int, end: int, paragraph: Paragraph) -> None:
        text, stack, carried = self._text, self._stack, self._carried
        if mark in PLAIN_MARKS:
            self._places.add(start)
        is_doubled = bool(stack) and stack[-1].start == start - 1 and text[end : end + 1].isalnum()
        may_close = not is_doubled and marks.may_close(text, start, end)
        if may_close and any(mark in CLOSERS[one.mark] for one in stack):
            while mark not in CLOSERS[stack[-1].mark]:
                stack.pop()
            if not marks.may_be_apostrophe(text, start):
                self._close(end)
            elif not (stack[-1].possible_end or marks.may_be_elision(text, stack[-1].start)):
                stack[-1].possible_end = end
        elif mark in CLOSERS and (is_doubled or marks.opens(text, start, end)):
            self._open(mark, start, paragraph)
        elif carried and mark in CLOSERS[carried.mark] and marks.is_sure_end(text, start):
            self._extend(carried, paragraph.start, end)
            self._places.update((carried.start, start))
            self._keep([carried.spans])
            self._carried = None
        elif mark in PLAIN_MARKS and not stack:
            # The marks are out of step, so a later one proves nothing.
            self.give_up()

    def _open(self, mark: str, start: int, paragraph: Paragraph) -> None:
        stack, carried, opened = self._stack, self._carried, _Open(mark, start)
        if stack and stack[-1].possible_end:
            self._close(stack[-1].possible_end)
        if carried and start == paragraph.start and mark == carried.mark:
            # English repeats the opening mark in each paragraph of a quotation.
            if mark not in PLAIN_MARKS and carried.spans[-1][1] == carried.paragraph_end:
                opened.spans = carried.spans
            self.give_up()
        if len(stack) == _DEEPEST:
            stack.pop()
        stack.append(opened)

    def _close(self, end: int) -> None:
        closed = self._stack.pop()
        self._places.update((closed.start, end - 1))
        self._extend(closed, closed.start, end)
        if self._stack:
            self._stack[-1].inner.append(closed.spans)
        else:
            self._keep([closed.spans])

    def _extend(self, quotation: _Open, start: int, end: int) -> None:
        if quotation.spans and not self._text[quotation.spans[-1][1] : start].strip():
            start = quotation.spans.pop()[0]
        quotation.spans.append((start, end))

    def _keep(self, found: list[Quotation]) -> None:
        if self._is_prose:
            self._found += found
