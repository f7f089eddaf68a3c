"""`textspur ingest`."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

from textspur.cli.options import collection_language_option, json_option, workers_option
from textspur.cli.output import print_json, say
from textspur.outcome import TextspurError

if TYPE_CHECKING:
    from textspur.stages.counts import Summary
    from textspur.workspace import Workspace


@click.command()
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@click.option("--collection", metavar="NAME", help="The collection to load into.")
@click.option(
    "--kind",
    type=click.Choice(["submissions", "references", "templates", "clippings"]),
    help="What a new collection holds.  [default: submissions]",
)
@click.option("--pattern", help="What the paths tell, as in {semester}/{course}/{submitter}_*.")
@click.option("--manifest", metavar="FILE", help="A CSV or XLSX file that describes the files.")
@click.option(
    "--semester", help="Load only the files that paths or a manifest put in this semester."
)
@collection_language_option
@click.option("--again", is_flag=True, help="Process files again even if they are unchanged.")
@click.option("--no-screen", is_flag=True, help="Load only. The next run screens what is due.")
@click.option("--deep", is_flag=True, help="Then also look for translations and paraphrases.")
@workers_option
@json_option
def ingest(
    paths: tuple[str, ...],
    collection: str | None,
    kind: str | None,
    pattern: str | None,
    manifest: str | None,
    semester: str | None,
    ocr_language: str | None,
    again: bool,
    no_screen: bool,
    deep: bool,
    workers: int | None,
    as_json: bool,
) -> None:
    """Load what is new or changed, and screen it for reuse.

    A PATH is a folder, a file, a ZIP or an s3:// prefix. With none, the collections of the
    settings file are loaded.
    """
    from textspur.processes import without_pandas
    from textspur.runner.ingest import ingest as run
    from textspur.semester import require_semester
    from textspur.settings import Kind
    from textspur.sources.patterns import path_labeller
    from textspur.stages.scope import Request
    from textspur.warehouse.sources import has_uploads
    from textspur.workspace import Workspace

    try:
        path_labeller("", pattern)
        only = require_semester(semester)
    except TextspurError as error:
        raise click.UsageError(str(error)) from None
    if deep and no_screen:
        raise click.UsageError("--deep screens, so it cannot go with --no-screen.")
    request = Request(
        places=paths,
        collection=collection,
        kind=Kind(kind) if kind else None,
        pattern=pattern,
        manifest=manifest,
        semester=only,
        again=again,
        screen=not no_screen,
        ocr_language=ocr_language,
        deep=deep,
    )
    with without_pandas(), Workspace() as workspace:
        with workspace.warehouse.reading() as connection:
            has_work = paths or workspace.settings.collections or has_uploads(connection)
        if not has_work:
            raise click.UsageError("Give a PATH, or list collections in the settings file.")
        with progress_bar() as progress:
            summary = run(workspace, request, workers, progress)
        if only and not summary.found:
            summary.warnings.append(
                f"No path or manifest puts a file in {only.name}. --semester only selects."
            )
        print_summary(workspace, summary, as_json)


def print_summary(workspace: Workspace, summary: Summary, as_json: bool) -> None:
    if as_json:
        print_json(summary)
    elif summary.found or not summary.errors:
        say("\n".join(summary.lines()))
        say(f"Warehouse: {workspace.warehouse.name}\nStorage:   {workspace.store.url}")
        say("`textspur status` lists the files.")
    if summary.errors:
        raise TextspurError("\n".join(summary.errors))


@contextmanager
def progress_bar() -> Iterator[Callable[[str, int, int], None]]:
    """A bar on a terminal, and a line for each tenth in a log."""
    if not sys.stderr.isatty():
        said = set()

        def log(step: str, done: int, total: int) -> None:
            if 0 < done < total and (tenth := (step, 10 * done // total)) not in said:
                said.add(tenth)
                say(f"{step}: {done:,} of {total:,} files", err=True)

        yield log
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    with Progress(
        *columns, console=Console(stderr=True), transient=True, refresh_per_second=4
    ) as bar:
        task = bar.add_task("Looking for files", total=None)
        yield lambda step, done, total: bar.update(
            task, description=step, completed=done, total=total
        )
