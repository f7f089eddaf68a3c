"""Tables for people and JSON Lines for programs."""

import re
import sys
from collections.abc import Iterable, Sequence

import click

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON Lines, and no more.")

# A file's name or title must not be able to steer the terminal.
_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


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
    """With an empty header, a list of names and values."""
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    columns = [Column(name, overflow="fold") for name in header or ("", "")]
    table = Table(*columns, box=None, show_header=bool(header), pad_edge=False)
    for row in rows:
        cells = ("" if cell is None else str(cell) for cell in row)
        table.add_row(*(Text(_CONTROL.sub("\ufffd", cell)) for cell in cells))
    # In a pipe, a row stays one line for grep.
    Console(width=None if sys.stdout.isatty() else 10_000).print(table)
