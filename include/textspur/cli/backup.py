"""`textspur backup` and `textspur restore`."""

from pathlib import Path

import click

from textspur.cli.output import say


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
def backup(folder: Path) -> None:
    """Copy warehouse, storage and settings to a folder.

    A copy that is there is brought up to date. Runs and the web app may go on meanwhile.
    """
    from textspur.backup.saving import save
    from textspur.workspace import Workspace

    with Workspace() as workspace:
        rows, objects = save(workspace, folder.resolve())
    say(f"Backed up {rows:,} rows and {objects:,} new objects to {folder}.")


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option(
    "--erasures-from",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A later backup. What had been erased by then is not restored.",
)
def restore(folder: Path, erasures_from: Path | None) -> None:
    """Fill an empty warehouse and storage from a backup."""
    from textspur.backup.restoring import restore_backup

    for line in restore_backup(folder.resolve(), erasures_from and erasures_from.resolve()):
        say(line)
