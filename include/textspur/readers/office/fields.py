"""Word's fields. Most store what they show as a result; a few have it only in their code."""

import re
from collections.abc import Sequence

from msgspec import Struct

from textspur.readers.office.symbols import inserted_sign, is_symbol_font

_BUTTON = re.compile(r"\s*(?:MACRO|GOTO)BUTTON\s+\S+\s(.*)", re.IGNORECASE | re.DOTALL)
_SYMBOL = re.compile(r'\s*SYMBOL\s+(\d{1,5})\s+\\f\s*("[^"]*|\S+)', re.IGNORECASE)


def shown_by_code(code: str) -> str:
    if found := _BUTTON.match(code):
        return found[1].strip()
    found = _SYMBOL.match(code)
    return inserted_sign(int(found[1]), is_symbol_font(found[2])) if found else ""


def chosen(entries: Sequence[str], index: str) -> str:
    """What a drop-down shows: the first entry, unless another was chosen."""
    return {str(number): entry for number, entry in enumerate(entries)}.get(index or "0", "")


class _Field(Struct):
    choice: str
    code: list[str] = []
    in_code: bool = True
    has_result: bool = False


class Fields:
    """The fields that are open in one story."""

    def __init__(self) -> None:
        self.open: list[_Field] = []
        # How many of them are still within their code.
        self.codes = 0

    def begin(self, choice: str = "") -> None:
        self.open.append(_Field(choice))
        self.codes += 1

    def take(self, text: str) -> None:
        """Note text within the innermost field."""
        if self.open and self.open[-1].in_code:
            self.open[-1].code.append(text)
        elif self.open and text:
            self.open[-1].has_result = True

    def separate(self) -> None:
        if self.open and self.open[-1].in_code:
            self.open[-1].in_code = False
            self.codes -= 1

    def end(self) -> str:
        """What the field shows in place of a result."""
        if not self.open:
            return ""
        self.separate()
        field = self.open.pop()
        if self.codes or field.has_result:
            return ""
        return field.choice or shown_by_code("".join(field.code))

    def clear(self) -> None:
        self.open, self.codes = [], 0
