"""`textspur clippings`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from textspur.cli.loading import progress_bar
from textspur.cli.options import collection_language_option, json_option, workers_option
from textspur.cli.output import percent, print_json, print_table, say
from textspur.outcome import TextspurError

if TYPE_CHECKING:
    from textspur.workspace import Workspace


@click.command()
@click.argument("folder")
@click.option("--collection", metavar="NAME", help="Load into this one.  [default: clippings]")
@collection_language_option
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    help="A folder to write each article's TEI, PDF and pictures to.",
)
@click.option("--duplicates", is_flag=True, help="List duplicate articles instead of the pages.")
@workers_option
@json_option
def clippings(
    folder: str,
    collection: str | None,
    ocr_language: str | None,
    out: Path | None,
    duplicates: bool,
    workers: int | None,
    as_json: bool,
) -> None:
    """Split scanned newspaper clippings into articles, and load them.

    FOLDER and each folder in it is a dossier. What is unchanged is not read again.
    """
    from textspur.dossiers.exporting import write_articles
    from textspur.runner.ingest import ingest
    from textspur.settings import Kind, absolute
    from textspur.sources.file import is_within, shown
    from textspur.stages.scope import Request
    from textspur.workspace import Workspace

    try:
        place = shown(absolute(folder))
    except TextspurError as error:
        raise click.UsageError(str(error)) from None
    if out and is_within(shown(absolute(str(out))), place):
        raise click.UsageError("--out lies in FOLDER, where its files would be taken for pages.")
    request = Request((folder,), collection, Kind.CLIPPINGS, ocr_language=ocr_language)
    with Workspace() as workspace:
        with progress_bar() as progress:
            summary = ingest(workspace, request, workers, progress)
        if summary.errors:
            raise TextspurError("\n".join(summary.errors))
        written = write_articles(workspace, place, out) if out else 0
        (_list_duplicates if duplicates else _list_pages)(workspace, place, as_json)
    say("\n".join(summary.lines()), err=as_json)
    if out:
        say(f"Wrote {written:,} articles to {out}.", err=as_json)


def _list_pages(workspace: Workspace, place: str, as_json: bool) -> None:
    from textspur.dossiers.exporting import page_records

    rows = []
    for page in page_records(workspace, place):
        if as_json:
            print_json(page)
            continue
        said = page.reason or page.title or ("(short note)" if page.short_note else "")
        turn = f"{page.rotation}°" if page.rotation else ""
        rows.append((page.file, page.page, page.article, turn, len(page.pictures) or "", said))
    if rows:
        print_table(["File", "Page", "Article", "Turned", "Pictures", "Title or reason"], rows)


def _list_duplicates(workspace: Workspace, place: str, as_json: bool) -> None:
    from textspur.dossiers.duplicates import duplicates
    from textspur.sources.file import is_within

    with workspace.warehouse.reading() as connection:
        found = [
            one
            for one in duplicates(connection)
            if is_within(one.article.location, place) or is_within(one.other.location, place)
        ]
    if as_json:
        for one in found:
            files = {"file": one.article.location, "other_file": one.other.location}
            print_json(files | {"title": one.article.title, "share": one.share})
    elif found:
        rows = [(d.article.path, d.other.path, percent(d.share), d.article.title) for d in found]
        print_table(["Article", "Duplicate", "Shared", "Title"], rows)
    else:
        say("No article has a duplicate.")
