"""RTF's syntax: groups, control words and text."""

import re
from collections.abc import Container, Iterator

Word = tuple[str, int | None]

# Control words come in long runs that repeat, so a run is one token and is parsed once.
_TOKEN = re.compile(
    rb"(\{)|(\})"
    rb"|((?:\\(?!bin\d)[a-zA-Z]++(?:-?\d++)? ?[\r\n]*+|\\\*[\r\n]*+)++)"
    rb"|((?:[^\\{}]++|\\'[0-9a-fA-F]{2}|\\[\\{}])++)"
    rb"|\\bin(\d{1,10}) ?|\\(.)",
    re.DOTALL,
)
# The last kind of token is a control symbol.
OPEN, CLOSE, WORDS, TEXT, BINARY = range(1, 6)
_WORD = re.compile(r"\\([a-zA-Z]+|\*)(-?\d{1,10})?")
_ESCAPE = re.compile(rb"\\'(..)|\\(.)|[\r\n]+")
_GROUP_MARK = re.compile(rb"(?:[^{}\\]++|\\(?!bin\d).)*+(?:(\{)|(\})|\\bin(\d{1,10}) ?)", re.DOTALL)


class Tokens:
    def __init__(self, data: bytes, known: Container[str]) -> None:
        self._data, self._at, self._known = data, data.index(b"{"), known
        # Where the latest token starts.
        self.start = 0
        self._runs: dict[bytes, list[Word]] = {}

    def __iter__(self) -> Iterator[tuple[int, bytes]]:
        data, match = self._data, _TOKEN.match
        while token := match(data, self._at):
            kind, self.start, self._at = token.lastindex or 0, self._at, token.end()
            if kind == BINARY:
                self._at += int(token[kind])
                yield kind, data[token.end() : self._at]
            else:
                yield kind, token[kind]

    def words(self, run: bytes) -> list[Word]:
        """The known words of a run. "*" is left where it asks to skip an unknown group."""
        if run not in self._runs:
            words: list[Word] = []
            optional = False
            for name, number in _WORD.findall(run.decode("ascii")):
                if name in self._known:
                    words.append((name, int(number) if number else None))
                # The properties of a formula hold text such as "on".
                elif optional or (name.startswith("m") and name.endswith("Pr")):
                    words.append(("*", None))
                optional = name == "*"
            self._runs[run] = words
        return self._runs[run]

    def skip_group(self) -> memoryview:
        """Go on with the brace that closes the current group. Gives what was skipped."""
        depth, start = 1, self._at
        while depth and (mark := _GROUP_MARK.match(self._data, self._at)):
            self._at = mark.end() + int(mark[3] or 0)
            depth += bool(mark[1]) - bool(mark[2])
        self._at = len(self._data) if depth else self._at - 1
        return memoryview(self._data)[start : self._at]


def unescape(text: bytes) -> bytes:
    if b"\\" not in text:
        return text.translate(None, b"\r\n")
    return _ESCAPE.sub(lambda one: bytes([int(one[1], 16)]) if one[1] else one[2] or b"", text)
