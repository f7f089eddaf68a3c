"""Line numbers and notes in a side margin, which PDFium runs into the lines beside them."""

import re
from itertools import pairwise

from msgspec.structs import replace

from textspur.readers.pdf import bulk
from textspur.readers.pdf.characters import BLANK, GONE, LINE_END_HYPHEN
from textspur.readers.pdf.frame import Frame
from textspur.readers.pdf.opened import OpenPage
from textspur.readers.pdf.page import Line

_NUMBER = re.compile(r"(\d{1,5})(?: +|$)")
_WORDS = re.compile(r"[^\W\d_]{2,}")
_STEPS = (1, 2, 5, 10)
_LEAST_LINES, _LONG_LINE = 4, 45
# In ems: the least gap between margin and text, and how far out a note reaches.
_GAP, _REACH = 0.6, 2.5
# As a share of the text's width.
_WIDEST_NOTE = 0.4


class Sides:
    """`text` has one code point for each of PDFium's characters."""

    def __init__(self, page: OpenPage, text: str, frame: Frame) -> None:
        self._handle, self._text, self._frame = page.characters, text, frame

    def without_numbers(self, lines: list[Line]) -> list[Line]:
        """Unlike those of a list or a listing, these count every line of running text."""
        numbered = [
            (line, int(found[1]))
            for line in lines
            if line.text[0] <= "9" and (found := _NUMBER.match(line.text))
        ]
        if len(numbered) < _LEAST_LINES:
            return lines
        edge = min(line.left for line, _ in numbered)
        numbered = [pair for pair in numbered if pair[0].left < edge + 1.5 * pair[0].size]
        steps = [b - a for (_, a), (_, b) in pairwise(numbered)]
        if max(map(steps.count, _STEPS)) < max(_LEAST_LINES - 1, 0.8 * len(steps)):
            return lines
        (first, low), (last, high) = numbered[0], numbered[-1]
        texts = [
            line.text.lstrip("0123456789 ")
            for line in lines
            if line.bottom > first.top + 1 and line.top < last.bottom - 1
        ]
        texts = list(filter(None, texts))
        if len(texts) > 1.2 * (high - low + 1) or not _is_prose(texts):
            return lines
        rests: dict[int, Line | None] = {}
        for line, _ in numbered:
            number, *others = self._pieces(line)
            if number.text.isdecimal():
                rests[id(line)] = _joined(others) if others else None
        if len(rests) < 0.8 * len(numbered):
            return lines
        return [rest for line in lines if (rest := rests.get(id(line), line))]

    def with_notes_apart(self, lines: list[Line]) -> list[Line]:
        """Each note becomes one line, outside the flow of the text."""
        long = [line for line in lines if len(line.text) > _LONG_LINE]
        if len(long) < 2 * _LEAST_LINES:
            return lines
        left = sorted([line.left for line in long])[len(long) // 5]
        right = sorted([line.right for line in long])[-1 - len(long) // 5]
        reach = _REACH * long[0].size
        low, high = left - reach, right + reach
        if not (wide := [line for line in lines if line.left < low or line.right > high]):
            return lines
        kept: dict[int, Line | None] = {}
        notes: list[list[Line]] = []
        # A page that is full of such lines is a figure or a table.
        for line in wide if len(wide) < 2 * len(long) else ():
            pieces = self._pieces(line) if line.upright else []
            outer = [piece for piece in pieces if piece.left > right or piece.right < left]
            inner = [piece for piece in pieces if piece not in outer]
            if not outer or pieces not in (outer + inner, inner + outer):
                continue
            note, rest = _joined(outer), _joined(inner) if inner else None
            near = [
                rest if other is line and rest else other
                for other in long
                if abs(other.top - note.top) < 2.6 * other.size
            ]
            if (
                note.right - note.left < _WIDEST_NOTE * (right - left)
                and _WORDS.search(note.text)
                and len(near) > 2
                and _is_prose([other.text for other in near])
            ):
                kept[id(line)] = rest
                if notes and _is_next_line(notes[-1][-1], note):
                    notes[-1].append(note)
                else:
                    notes.append([note])
        body = [rest for line in lines if (rest := kept.get(id(line), line))]
        return body + [replace(_joined(note), upright=False) for note in notes]

    def _pieces(self, line: Line) -> list[Line]:
        """The line, cut at its wide gaps and wherever it jumps back."""
        indices = [at for at in range(line.start, line.end) if self._text[at] not in BLANK]
        corners = bulk.table("FPDFText_GetLooseCharBox", indices, self._handle).reshape(-1, 2, 2)
        lefts, _, rights, _ = zip(*self._frame.boxes(corners), strict=True)
        cuts = [
            at
            for at in range(1, len(indices))
            if not -_REACH * line.size < lefts[at] - rights[at - 1] < _GAP * line.size
        ]
        pieces = []
        for first, stop in pairwise([0, *cuts, len(indices)]):
            start, end = indices[first], indices[stop - 1] + 1
            text = self._text[start:end].replace(LINE_END_HYPHEN, "-").replace(GONE, "")
            left, right = lefts[first], rights[stop - 1]
            pieces.append(replace(line, text=text, left=left, right=right, start=start, end=end))
        return pieces


def _is_next_line(line: Line, other: Line) -> bool:
    return (
        0 < other.top - line.top < 1.6 * line.size
        and other.left < line.right
        and line.left < other.right
    )


def _joined(pieces: list[Line]) -> Line:
    return replace(
        pieces[0],
        text=" ".join(piece.text for piece in pieces),
        right=max(piece.right for piece in pieces),
        bottom=pieces[-1].bottom,
        end=pieces[-1].end,
    )


def _is_prose(texts: list[str]) -> bool:
    """Most lines are long and all words, and sentences run on from one to the next."""
    wordy = [
        text
        for text in texts
        if len(text) > _LONG_LINE
        and len("".join(_WORDS.findall(text))) > 0.7 * len(text)
        and text.count(" ") > len(text) / 14
    ]
    running_on = sum(text[0].islower() for text in wordy)
    return len(wordy) > 0.6 * len(texts) and running_on >= 0.4 * len(wordy)
