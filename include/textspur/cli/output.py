"""Tables for people and JSON Lines for programs."""

import re
import sys
from collections.abc import Iterable, Sequence
from itertools import zip_longest

import click

# A file's name or title must not be able to steer the terminal.
_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_GAP, _NARROWEST_COLUMN = "  ", 12


def print_json(record: object) -> None:
    import msgspec

    line = msgspec.json.encode(record)
    # Python's splitlines(), among others, would end the line at these.
    for separator in "\x85\u2028\u2029":
        line = line.replace(separator.encode(), b"\\u%04x" % ord(separator))
    sys.stdout.buffer.write(line + b"\n")
    sys.stdout.buffer.flush()


def say(message: str = "", *, err: bool = False) -> None:
    click.echo(_CONTROL.sub("\ufffd", message), err=err)


def percent(share: float | None) -> str:
    if share is None:
        return ""
    if 0.999 < share < 1:
        return "> 99.9 %"
    return "< 0.1 %" if 0 < share < 0.001 else f"{100 * share:.1f} %"


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """The header may be empty. Rich's tables would take a minute for an archive's files."""
    from textwrap import wrap

    from rich.cells import cell_len

    table = [[_cell(value) for value in row] for row in (header, *rows) if row]
    widths = _fitted([max(map(cell_len, column)) for column in zip(*table, strict=True)])
    lines = []
    for row in table:
        cells = (
            wrap(cell, width) if cell_len(cell) > width else [cell]
            for cell, width in zip(row, widths, strict=True)
        )
        for line in zip_longest(*cells, fillvalue=""):
            parts = zip(line, widths, strict=True)
            lines.append(_GAP.join(part + " " * (width - cell_len(part)) for part, width in parts))
    click.echo("\n".join(line.rstrip() for line in lines))


def _cell(value: object) -> str:
    return "" if value is None else _CONTROL.sub("\ufffd", str(value).replace("\n", " "))


def _fitted(widths: list[int]) -> list[int]:
    """Narrows the widest columns to fit a terminal. In a pipe, a row stays one line for grep."""
    from shutil import get_terminal_size

    room = get_terminal_size().columns - len(_GAP) * (len(widths) - 1)
    while sys.stdout.isatty() and sum(widths) > room and max(widths) > _NARROWEST_COLUMN:
        widths[widths.index(max(widths))] -= 1
    return widths
