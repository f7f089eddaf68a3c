"""The options that several commands take."""

from pathlib import Path

import click

from textspur.outcome import TextspurError


def _language(_: click.Context, __: click.Parameter, name: str | None) -> str | None:
    if name in (None, "auto"):
        return name
    from textspur.readers.scan.languages import check_name

    try:
        return check_name(name)
    except TextspurError as error:
        raise click.BadParameter(str(error)) from None


json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON Lines, and no more.")
workers_option = click.option(
    "--workers", type=click.IntRange(min=1), help="Processes.  [default: all cores]"
)
out_option = click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    required=True,
    help="The folder to write to.",
)
language_option = click.option(
    "--ocr-language",
    metavar="NAME",
    callback=_language,
    help="Of scanned pages, such as deu, eng, frk (Fraktur) or deu+eng.  [default: auto]",
)
collection_language_option = click.option(
    "--ocr-language",
    metavar="NAME",
    callback=_language,
    help="The language of the collection's scans from now on, such as deu, frk or auto.",
)
