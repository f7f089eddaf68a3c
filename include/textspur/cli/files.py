"""`textspur inspect` and `textspur text`: read files, and store nothing."""

from pathlib import Path
from typing import Any

import click

from textspur.cli.options import json_option, language_option, out_option
from textspur.cli.output import print_json, print_table, say

_files = click.argument("files", nargs=-1, required=True, metavar="FILE...")
_EXCERPT = 300


@click.command()
@_files
@language_option
@json_option
def inspect(files: tuple[str, ...], ocr_language: str | None, as_json: bool) -> None:
    """Show a file's text, metadata and flags. Nothing is stored."""
    from textspur.inspection import describe, read_files
    from textspur.settings import load_settings

    for file, document, _ in read_files(files, load_settings().limits, ocr_language):
        record = describe(file, document)
        if as_json:
            print_json(record)
        else:
            print_table([], _rows(record))
            say()


def _rows(record: dict[str, Any]) -> list[tuple[str, str]]:
    from textspur.flags import FLAGS

    names = ("file", "format", "status", "reason", "advice", "pages", "language")
    values = {name: record[name] for name in names} | record["metadata"]
    values |= {"raw": None, "traces": len(values["traces"])}
    values |= {f"aside: {kind}": texts for kind, texts in record["asides"].items()}
    rows = [(name, _excerpt(value)) for name, value in values.items() if value]
    for flag in record["flag_details"]:
        where = f", on pages {_excerpt(flag['pages'])}" if flag["pages"] else ""
        meaning = " ".join(FLAGS.get(flag["name"], ()))
        rows.append(("flag", f"{flag['name']} ({flag['count']:,}{where}). {meaning}"))
    if record["text"]:
        rows.append((f"text ({len(record['text']):,} characters)", _excerpt(record["text"])))
    return rows


def _excerpt(value: object) -> str:
    if isinstance(value, dict):
        value = [f"{key}: {item}" for key, item in value.items()]
    whole = "; ".join(map(str, value)) if isinstance(value, list) else str(value)
    return " ".join(whole[:_EXCERPT].split()) + ("…" if len(whole) > _EXCERPT else "")


@click.command()
@_files
@out_option
@language_option
@click.option("--pdf", "with_pdf", is_flag=True, help="Also write each scan as a searchable PDF.")
@json_option
def text(
    files: tuple[str, ...], out: Path, ocr_language: str | None, with_pdf: bool, as_json: bool
) -> None:
    """Write each file's text to OUT/<stem>.txt. Nothing is stored."""
    from textspur.inspection import read_files
    from textspur.settings import load_settings
    from textspur.sources.file import shown

    out.mkdir(mode=0o700, parents=True, exist_ok=True)
    inputs = [Path(file).resolve() for file in files]
    is_being_read = any(map(out.resolve().is_relative_to, inputs))
    kept = out.iterdir() if is_being_read else (p for p in inputs if p.parent == out.resolve())
    taken = {path.name.casefold() for path in kept}
    for file, document, pdf in read_files(files, load_settings().limits, ocr_language, with_pdf):
        written = {}
        plain = document.text.encode() if document else None
        for key, suffix, data in ("out", "txt", plain), ("pdf", "pdf", pdf):
            if data is not None:
                target = out / _free_name(Path(file.path), suffix, taken)
                target.write_bytes(data)
                written[key] = shown(str(target))
        if as_json:
            record = {"file": file.path, "status": file.status, "reason": file.reason}
            print_json(record | {"out": None} | written)
        elif written:
            say("\n".join(written.values()))
        if file.reason:
            say(f"{file.path}: {file.reason}. {file.reason.advise(file.detail)}", err=True)


def _free_name(path: Path, suffix: str, taken: set[str]) -> str:
    """Two files with one stem must not overwrite each other's text, nor an input."""
    name, number = f"{path.stem}.{suffix}", 1
    while name.casefold() in taken:
        name = f"{path.name}.{suffix}" if number == 1 else f"{path.name}.{number}.{suffix}"
        number += 1
    taken.add(name.casefold())
    return name
