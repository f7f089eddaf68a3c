"""`textspur status` and `textspur export`: what the warehouse holds."""

from collections import Counter
from pathlib import Path

import click

from textspur.cli.output import json_option, percent, print_json, print_table, say
from textspur.outcome import Status, TextspurError

_SHOWN_ROWS = 50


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
    troubled = [(f.collection, f.path, f.status, f.reason, f.advice) for f in files if f.reason]
    flagged = [(f.collection, f.path, ", ".join(f.flags)) for f in files if f.flags]
    unknown = [(f.collection, f.path, ", ".join(f.unknown)) for f in files if f.unknown]
    labelled = [
        (
            f.collection,
            f.path,
            f.status,
            f.semester,
            f.course,
            ", ".join(f.submitters),
            f.screening,
            percent(f.share),
        )
        for f in files
        if everything
    ]
    for title, header, rows in (
        (
            "All files",
            ["Status", "Semester", "Course", "Submitters", "Screening", "Share"],
            labelled,
        ),
        ("Not loaded, or only in part", ["Status", "Reason", "What to do"], troubled),
        ("Flagged for a closer look", ["Flags"], flagged),
        ("Not told by the path or a manifest", ["Unknown"], unknown),
    ):
        if rows:
            say(f"\n{title}:")
            print_table(["Collection", "Path", *header], rows if everything else rows[:_SHOWN_ROWS])
        if len(rows) > _SHOWN_ROWS and not everything:
            say(f"and {len(rows) - _SHOWN_ROWS:,} more, which --all lists.")


@click.command()
@click.argument("tables", nargs=-1, metavar="[TABLE]...")
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    required=True,
    help="The folder to write to.",
)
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
