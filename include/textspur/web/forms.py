"""Text that was typed into a form, as it is stored."""

import re
from typing import Annotated

from fastapi import Form
from pydantic import AfterValidator

# Control characters, and those that turn the direction of the text around them.
_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def _lines(text: str) -> str:
    return _UNPRINTABLE.sub(" ", "\n".join(text.splitlines())).strip()


def _line(text: str) -> str:
    return " ".join(_lines(text).split())


Text = Annotated[str, Form()]
Line = Annotated[str, Form(), AfterValidator(_line)]
Lines = Annotated[str, Form(), AfterValidator(_lines)]
