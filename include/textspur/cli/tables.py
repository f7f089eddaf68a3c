"""`textspur status` and `textspur export`: what the warehouse holds."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

import click

from textspur.cli.options import json_option, out_option
from textspur.cli.output import percent, print_json, print_table, say
from textspur.outcome import Reason, Status, TextspurError

if TYPE_CHECKING:
    from textspur.warehouse.queries import FileStatus

_SHOWN_ROWS = 50
_OUTCOME = {
    name.title(): name for name in "status semester course submitters screening share".split()
}
_TROUBLE = {"Status": "status", "Reason": "reason", "What to do": "advice"}


@click.command()
@click.option("--collection", metavar="NAME", help="Only this collection.")
@click.option("--all", "everything", is_flag=True, help="List every file.")
@json_option
def status(collection: str | None, everything: bool, as_json: bool) -> None:
    """Say what became of each file, and what is unknown about it."""
    from textspur.warehouse.queries import file_statuses
    from textspur.workspace import Workspace

    with Workspace() as workspace, workspace.warehouse.reading() as connection:
        files = list(file_statuses(connection, collection))
    if as_json:
        for file in files:
            print_json(file)
        return
    counts = Counter(file.status for file in files)
    totals = ", ".join(f"{counts[status]:,} {status}" for status in Status if counts[status])
    say(f"{workspace.warehouse.name}: {totals or 'no files yet'}.")
    if everything:
        _list("All files", files, None, _OUTCOME)
    most = None if everything else _SHOWN_ROWS
    # Lock files and the like must not crowd out a thesis that was refused.
    troubled = sorted((f for f in files if f.reason), key=lambda f: f.reason is Reason.SYSTEM_FILE)
    _list("Not loaded, or only in part", troubled, most, _TROUBLE)
    _list("Flagged for a closer look", [f for f in files if f.flags], most, {"Flags": "flags"})
    unknown = [f for f in files if f.unknown]
    _list("Not told by the path or a manifest", unknown, most, {"Unknown": "unknown"})


def _list(title: str, files: list[FileStatus], most: int | None, fields: dict[str, str]) -> None:
    """`fields` are those of a file, by their headings."""
    if not files:
        return
    fields = {"Collection": "collection", "Path": "path"} | fields
    say(f"\n{title}:")
    print_table(list(fields), ([_cell(f, name) for name in fields.values()] for f in files[:most]))
    if most and len(files) > most:
        say(f"and {len(files) - most:,} more, which --all lists.")


def _cell(file: FileStatus, field: str) -> object:
    value = getattr(file, field)
    if field == "share":
        return percent(value)
    return ", ".join(value) if isinstance(value, list) else value


@click.command()
@click.argument("tables", nargs=-1, metavar="[TABLE]...")
@out_option
@click.option(
    "--format",
    "suffix",
    type=click.Choice(["csv", "parquet"], case_sensitive=False),
    default="csv",
    show_default=True,
    help="In CSV, an apostrophe keeps text from becoming a formula.",
)
@json_option
def export(tables: tuple[str, ...], out: Path, suffix: str, as_json: bool) -> None:
    """Write tables, or all of them, as CSV or Parquet."""
    from textspur.warehouse.export import export_table
    from textspur.warehouse.queries import STAR_TABLES, star_table
    from textspur.workspace import Workspace

    try:
        chosen = [star_table(name) for name in tables or STAR_TABLES]
    except TextspurError as error:
        raise click.UsageError(str(error)) from None
    out.mkdir(mode=0o700, parents=True, exist_ok=True)
    with Workspace() as workspace, workspace.warehouse.reading() as connection:
        for table in chosen:
            rows = export_table(connection, table, path := out / f"{table.name}.{suffix}")
            if as_json:
                print_json({"table": table.name, "file": str(path), "rows": rows})
            else:
                say(f"{path}: {rows:,} rows")
