"""`textspur search`."""

import click

from textspur.cli.options import json_option
from textspur.cli.output import print_json, say


@click.command()
@click.argument("query", nargs=-1, required=True)
@click.option(
    "--limit", type=click.IntRange(min=1), default=10, show_default=True, help="The most hits."
)
@click.option("--collection", metavar="NAME", help="Only in this collection.")
@click.option("--dossier", metavar="PATH", default="", help="Only in this folder and below it.")
@click.option("--named-person", metavar="NAME", help="Only texts that name this person.")
@click.option(
    "--named-organisation", metavar="NAME", help="Only texts that name this organisation."
)
@click.option("--named-place", metavar="NAME", help="Only texts that name this place.")
@json_option
def search(
    query: tuple[str, ...], limit: int, dossier: str, as_json: bool, **facets: str | None
) -> None:
    """Search the text and the metadata of the archive.

    \b
    "a phrase"   rain OR snow   NOT hail   author:Müller   klima*   Meier~
    """
    from textspur.messages import translate
    from textspur.search.engine import Engine
    from textspur.search.results import EVERYTHING
    from textspur.warehouse.queries import require_collection
    from textspur.workspace import Workspace

    with Workspace() as workspace:
        with workspace.warehouse.reading() as connection:
            require_collection(connection, facets["collection"])
        engine = Engine(workspace)
        if not as_json and not engine.index.state():
            say("Building the search index.", err=True)
        chosen = {name: value for name, value in facets.items() if value}
        view = engine.view(EVERYTHING)
        results = view.search(" ".join(query), limit, chosen=chosen, dossier=dossier)
    for hint in results.hints:
        say(translate("en", f"search.hint.{hint}"), err=True)
    for hit in results.hits:
        if as_json:
            print_json(hit.record())
        else:
            snippet = hit.snippet
            place = f", page {snippet.page}" if snippet.page else ""
            say(f"{hit.collection}: {hit.path}{place}")
            say(f"    {f'{snippet.field}: ' if snippet.field else ''}{snippet.text}\n")
    if not as_json:
        total = translate("en", "search.hits", count=results.total)
        say(f"{len(results.hits):,} of {total}." if results.hits else "No hits.")
