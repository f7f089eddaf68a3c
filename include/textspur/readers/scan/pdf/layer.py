"""The invisible text of a page, with each word stretched over its picture.

It is set in Courier, which every viewer has and whose letters are all equally wide. A word with a
character that Courier lacks is set in a further font, which tells viewers what its codes stand for.
"""

import unicodedata
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from statistics import median

from textspur.scan import Box, Line, Scan

_COURIER = "/Type /Font /Subtype /Type1 /BaseFont /Courier /Encoding /WinAnsiEncoding"
_LETTER_WIDTH = 0.6
_DESCENT = 0.2
_SAME_SIZE = 0.25
_FIRST_CODE, _CODES = 33, 94
# How a line's own axes, along it and down from it, lie on the page.
_AXES = {0: (1, 0), 90: (0, 1), 180: (-1, 0), 270: (0, -1)}


class Layer:
    def __init__(self) -> None:
        self._borrowed: dict[str, int] = {}

    def write(self, scan: Scan, unit: float) -> str:
        """The operators for a page that has `unit` points to the pixel."""
        steps = []
        for block in scan.blocks:
            x, y = (unit * step for step in _AXES[block.turn])
            steps.append(
                f"q {x:.6f} {-y:.6f} {y:.6f} {x:.6f} 0 {scan.height * unit:.3f} cm BT 3 Tr"
            )
            sizes = [max(median(word.size for word in line.words), 1) for line in block.lines()]
            for line, size in zip(block.lines(), sizes, strict=True):
                # Viewers start a new paragraph wherever the size changes.
                is_usual = abs(size / median(sizes) - 1) < _SAME_SIZE
                steps += self._line(line, block.turn, median(sizes) if is_usual else size)
            steps.append("ET Q")
        return "\n".join(steps)

    def fonts(self) -> Iterator[tuple[str, str, bytes]]:
        """The name, the entries and the map to Unicode of each."""
        yield "F0", _COURIER, b""
        letters = list(self._borrowed)
        for start in range(0, len(letters), _CODES):
            pairs = [
                f"<{code:02x}> <{letter.encode('utf-16-be').hex()}>\n"
                for code, letter in enumerate(letters[start : start + _CODES], _FIRST_CODE)
            ]
            mapping = (
                "/CIDInit /ProcSet findresource begin 12 dict begin begincmap\n"
                "/CMapName /Borrowed def /CMapType 2 def\n"
                "1 begincodespacerange <00> <ff> endcodespacerange\n"
                f"{len(pairs)} beginbfchar\n{''.join(pairs)}endbfchar\n"
                "endcmap CMapName currentdict /CMap defineresource pop end end"
            )
            yield f"F{1 + start // _CODES}", _COURIER, mapping.encode()

    def _line(self, line: Line, turn: int, size: float) -> Iterator[str]:
        baseline = line.baseline or _level(line.box, turn)[3] - _DESCENT * size
        spans = [_level(word.box, turn)[::2] for word in line.words]
        for at, (word, (start, end)) in enumerate(zip(line.words, spans, strict=True)):
            following = spans[at + 1][0] if at + 1 < len(spans) else None
            # OCR's boxes can overlap, and viewers would then join the words.
            if following is not None and following > start + 0.4 * size:
                end = min(end, round(following - 0.2 * size))
            yield f"1 0 0 1 {start} {-baseline:.1f} Tm"
            yield self._show(_in_visual_order(word.text), end - start, size)
            if following is not None:
                yield self._show(" ", min(following - end, size), size)

    def _show(self, text: str, width: float, size: float) -> str:
        steps = [f"{100 * max(width, 1) / (_LETTER_WIDTH * size * len(text)):.2f} Tz"]
        for font, run in groupby(self._codes(text), itemgetter(0)):
            steps.append(f"/F{font} {size} Tf <{bytes(code for _, code in run).hex()}> Tj")
        return " ".join(steps)

    def _codes(self, word: str) -> list[tuple[int, int]]:
        """Fonts and codes. A viewer may break a word where its font changes."""
        own = word.encode("cp1252", "ignore")
        return [(0, code) for code in own] if len(own) == len(word) else [*map(self._borrow, word)]

    def _borrow(self, letter: str) -> tuple[int, int]:
        font, place = divmod(self._borrowed.setdefault(letter, len(self._borrowed)), _CODES)
        return 1 + font, _FIRST_CODE + place


def _level(box: Box, turn: int) -> Box:
    """The box in the axes of a line that is turned."""
    left, top, right, bottom = box
    for _ in range(turn // 90):
        left, top, right, bottom = top, -right, bottom, -left
    return left, top, right, bottom


def _in_visual_order(word: str) -> str:
    is_backwards = not word.isascii() and {"R", "AL"} & set(map(unicodedata.bidirectional, word))
    return word[::-1] if is_backwards else word
