"""Private-use code points that hold a place until the whole document has been seen."""

import re
from dataclasses import dataclass

from textspur.readers.pdf.characters import GONE

UNKNOWN = "\ufffd"
STAND_INS = "\U000f0000-\U0010fffd"
STAND_IN = re.compile(f"[{STAND_INS}]")
_FIRST, _LAST = 0xF0000, 0x10FFFD
_SURE = -0.4


@dataclass(eq=False, slots=True)
class Shape:
    """A glyph, wherever it occurs, with the log-probability of each reading ("" is no letter)."""

    readings: dict[str, float]
    # What the text gets if the glyph turns out to be no letter.
    otherwise: str = UNKNOWN
    # Drawn shapes are mostly ornaments, so they have to prove that they are text.
    drawn: bool = False
    # Shapes of one font are unlikely to be the same letter.
    font: object = None

    @property
    def best(self) -> str:
        return max(self.readings, key=self.readings.__getitem__, default="")

    @property
    def is_sure(self) -> bool:
        return bool(self.best) and self.readings[self.best] > _SURE


class StandIns:
    """A stand-in means a shape, or a string that may hold stand-ins for shapes."""

    def __init__(self) -> None:
        self.shapes: dict[str, Shape] = {}
        self._codes: dict[Shape | str, str] = {}
        self._strings: dict[str, str] = {}

    def __bool__(self) -> bool:
        return bool(self._codes)

    def code(self, meaning: Shape | str) -> str:
        """Exactly one code point."""
        if isinstance(meaning, str) and len(meaning) < 2:
            return meaning or GONE
        if meaning not in self._codes:
            if _FIRST + len(self._codes) > _LAST:
                return UNKNOWN
            code = self._codes[meaning] = chr(_FIRST + len(self._codes))
            if isinstance(meaning, str):
                self._strings[code] = meaning
            else:
                self.shapes[code] = meaning
        return self._codes[meaning]

    def expand(self, text: str) -> str:
        """Leave only the stand-ins for shapes."""
        return STAND_IN.sub(lambda found: self._strings.get(found[0], found[0]), text)

    def likeliest(self, text: str) -> str:
        return self.shapes[text].best if text in self.shapes else text
