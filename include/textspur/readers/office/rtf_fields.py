"""What an RTF field shows if it has no result."""

import re

from textspur.readers.office.fields import chosen, shown_by_code

_TELLING = re.compile(rb"BUTTON|SYMBOL|FORMDROPDOWN")
_TOKEN = re.compile(
    r"\\u(-?\d{1,5}) ?(?:\\'..|[^\\{}])?|\\'([0-9a-f]{2})|"
    r"\\([\\{}])|\\[a-z*]+-?\d* ?|[{}\r\n]"
)
_ENTRY = re.compile(r"\\ffl\b ?([^{}]*)")
_RESULT, _DEFAULT = re.compile(r"\\ffres(?!25)(\d+)"), re.compile(r"\\ffdefres(\d+)")


def shown_by_instruction(instruction: memoryview, codec: str) -> str:
    if not _TELLING.search(instruction):
        return ""

    def character(token: re.Match[str]) -> str:
        if token[1]:
            return chr(int(token[1]) % 0x10000)
        return bytes.fromhex(token[2]).decode(codec, "replace") if token[2] else token[3] or ""

    source = str(instruction, codec, "replace")
    if entries := _ENTRY.findall(source):
        index = _RESULT.search(source) or _DEFAULT.search(source)
        return _TOKEN.sub(character, chosen(entries, index[1] if index else ""))
    return shown_by_code(_TOKEN.sub(character, source))
