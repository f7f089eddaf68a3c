"""The text of a binary Word file, with all changes accepted."""

import re
from bisect import bisect_left, bisect_right
from itertools import pairwise

from textspur.document import Role
from textspur.readers.office.doc_file import WordFile
from textspur.readers.office.doc_formatting import WordFormatting
from textspur.readers.office.flow import Flow
from textspur.readers.office.styles import Formatting, Look, look_of

_PARAGRAPH_END = re.compile("[\r\x07\x0c]")
_MARK = re.compile("[\r\x07\x0c\x0e\x13\x14\x15\x1e]")
_CELL_END, _FIELD_START, _FIELD_RESULT, _FIELD_END = "\x07", "\x13", "\x14", "\x15"
_SIGN_MARK = "("
_IN_LINE = {"\x0e": "\n", "\x1e": "-"}


class BinaryText:
    def __init__(self, file: WordFile, formatting: WordFormatting) -> None:
        self._file, self._formatting = file, formatting
        # By the position of its mark or anchor: where a note or text box lies, and its role.
        self.insets: dict[int, tuple[int, int, Role | None]] = {}
        # The anchors of pictures and shapes that lie behind the text.
        self.backdrops: set[int] = set()
        self._cuts: list[int] = []

    def prepare(self) -> None:
        """Call this when the formatting and the insets are known."""
        marks = (mark.start() for mark in _MARK.finditer(self._file.characters))
        singles = {*marks, *self.insets, *self.backdrops}
        self._cuts = sorted(
            {*self._formatting.characters.starts, *singles, *(at + 1 for at in singles)}
        )

    def read(self, start: int, end: int, flow: Flow, shaded: bool = False) -> None:
        """Read one story into `flow`, and close that."""
        file, end = self._file, min(end, len(self._file.characters))
        cuts = self._cuts[bisect_right(self._cuts, start) : bisect_left(self._cuts, end)]
        # For each open field, whether its code is still running; and how many of them are.
        fields: list[bool] = []
        codes = 0
        paragraph: Formatting | None = None
        for at, stop in pairwise([start, *cuts, end] if start < end else []):
            if paragraph is None:
                paragraph = self._paragraph_at(at, end, shaded)
            formatting = paragraph | self._formatting.characters.at(at)
            first = file.characters[at]
            if at in self.backdrops:
                flow.start_backdrop()
            if first == _FIELD_START:
                fields.append(True)
                codes += 1
            elif first in (_FIELD_RESULT, _FIELD_END):
                codes -= fields.pop() if fields else 0
                fields += [False] * (first == _FIELD_RESULT)
            elif at in self.insets:
                inner_start, inner_end, role = self.insets.pop(at)
                self.read(
                    inner_start,
                    inner_end,
                    flow.inset(role, look_of(formatting)),
                    shaded=role is None,
                )
            elif _PARAGRAPH_END.match(first):
                mark = Look.SHOWN if first == _CELL_END else look_of(formatting)
                flow.end_paragraph(paragraph.get("role", Role.BODY), mark)
                paragraph = None
            elif not codes and first == _SIGN_MARK and "sign" in formatting:
                flow.write(formatting["sign"] * (stop - at), look_of(formatting))
            elif not codes:
                text = _IN_LINE.get(first) or file.decode(file.characters[at:stop])
                flow.write_run(text, formatting)
        flow.close()

    def _paragraph_at(self, position: int, end: int, shaded: bool) -> Formatting:
        """A paragraph's formatting is stored with its closing mark."""
        mark = _PARAGRAPH_END.search(self._file.characters, position, end)
        formatting = self._formatting.paragraphs.at(mark.start() if mark else position)
        return formatting | {"shaded": True} if shaded else formatting
