"""Join the lines of an article's columns and pages into paragraphs."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise

from textspur.clippings.document import PARAGRAPH_BREAK
from textspur.clippings.lines import PageText, TextLine
from textspur.document import Paragraph, Role
from textspur.readers.pdf.layout.hyphens import HYPHENS, JOINERS, Hyphens

# A line, and the number of its page in the article.
_Placed = tuple[TextLine, int]


class Flow:
    """The text of an article, with the offsets of its paragraphs and pages."""

    def __init__(self, title: str | None, pages: Sequence[PageText]) -> None:
        self._hyphens = Hyphens("\n".join(line.text for page in pages for line in page.lines))
        self._parts: list[str] = []
        self._length = 0
        self.paragraphs: list[Paragraph] = []
        self.page_starts = [0]
        # For each picture, in order.
        self.captions = ["".join(self._joined(one)) for page in pages for one in page.captions]
        if title:
            self._add([(TextLine(title, (0, 0, 0, 0), Role.HEADING), 0)])
        for paragraph in _paragraphs(pages):
            self._add(paragraph)
        self.page_starts += [self._length] * (len(pages) - len(self.page_starts))
        self.text = "".join(self._parts)

    def _add(self, paragraph: list[_Placed]) -> None:
        if self.paragraphs:
            self._write(PARAGRAPH_BREAK)
        start = self._length
        pieces = self._joined([line for line, _ in paragraph])
        for piece, (_, page) in zip(pieces, paragraph, strict=True):
            self.page_starts += [self._length] * (page + 1 - len(self.page_starts))
            self._write(piece)
        self.paragraphs.append(Paragraph(start, self._length, paragraph[0][0].role))

    def _write(self, text: str) -> None:
        self._parts.append(text)
        self._length += len(text)

    def _joined(self, lines: list[TextLine]) -> list[str]:
        """Each line with what links it to the next."""
        pieces = [
            self._hyphens.mended(line.text, following.text, self._length)
            if line.text[-1] in JOINERS
            else line.text + " "
            for line, following in pairwise(lines)
        ]
        return pieces + [line.text for line in lines[-1:]]


def _paragraphs(pages: Sequence[PageText]) -> list[list[_Placed]]:
    paragraphs: list[list[_Placed]] = []
    for number, page in enumerate(pages):
        for line in page.lines:
            if paragraphs and _runs_on(paragraphs[-1][-1][0], line):
                paragraphs[-1].append((line, number))
            else:
                paragraphs.append([(line, number)])
    # A caption must not cut a sentence in two, so it goes before a paragraph that runs on.
    for number, page in enumerate(pages):
        at = bisect_right(paragraphs, number, key=lambda paragraph: paragraph[0][1])
        at -= at > 0 and paragraphs[at - 1][-1][1] > number
        paragraphs[at:at] = [
            [(line._replace(role=Role.CAPTION), number) for line in caption]
            for caption in page.captions
            if caption
        ]
    return paragraphs


def _runs_on(before: TextLine, line: TextLine) -> bool:
    if before.role != line.role:
        return False
    if line.role == Role.HEADING:
        return not line.spaced
    if before.ends_sentence:
        return not (line.indented or line.spaced or (before.short and not line.text[0].islower()))
    if before.text[-1] in HYPHENS or line.text[0].islower():
        return True
    return not (line.spaced or (before.short and line.indented))
