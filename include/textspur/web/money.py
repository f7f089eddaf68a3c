"""Amounts are whole cents, and never pass through a float."""

import re

from textspur.messages import number

# "1.234" is refused: in German it is a thousand times what it is in English.
_AMOUNT = re.compile(r"([0-9]{1,5})(?:[.,]([0-9]{1,2}))?")


def cents_of(typed: str) -> int | None:
    found = _AMOUNT.fullmatch(typed.strip())
    return int(found[1] + (found[2] or "").ljust(2, "0")) if found else None


def money(language: str, cents: int, currency: str = "") -> str:
    """Without a currency, as a form takes it."""
    whole, rest = divmod(int(cents), 100)
    fraction = f"{',' if language == 'de' else '.'}{rest:02}"
    if not currency:
        return f"{whole}{fraction}"
    return f"{number(language, whole)}{fraction}\N{NO-BREAK SPACE}{currency}"
