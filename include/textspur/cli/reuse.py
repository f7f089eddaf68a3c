"""`textspur compare`, `check` and `findings`."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from textspur.cli.options import json_option
from textspur.cli.output import percent, print_json, print_table, say
from textspur.cli.report import REPORT_FILE, report_options, save
from textspur.outcome import TextspurError

if TYPE_CHECKING:
    from textspur.screening.assessment import Assessment

_EXCERPT = 60
_deep_option = click.option(
    "--deep", is_flag=True, help="Also find translations and paraphrases. Needs the extra deep."
)


@click.command()
@click.argument("files", nargs=-1, metavar="[SUSPICIOUS SOURCE]")
@click.option(
    "--pairs",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A file with two paths a line, and a tab between them.",
)
@_deep_option
@json_option
def compare(files: tuple[str, ...], pairs: Path | None, deep: bool, as_json: bool) -> None:
    """List the passages that one file shares with another. Nothing is stored."""
    from textspur.comparing import Comparer, Unread
    from textspur.reuse.records import passage_record

    if len(files) != (0 if pairs else 2):
        raise click.UsageError("Give two files, or --pairs.")
    failures = 0
    with Comparer(deep=deep) as comparer:
        for first, second in list(_pairs(pairs)) if pairs else [(files[0], files[1])]:
            try:
                suspicious, source = comparer.prepared(first), comparer.prepared(second)
            except TextspurError as error:
                # In a list, a refused file is reported and the job is still done.
                failures += not (pairs and isinstance(error, Unread))
                say(str(error), err=True)
                continue
            passages = suspicious.compare(source)
            documents = suspicious.document, source.document
            records = [passage_record(one, (first, second), documents) for one in passages]
            if as_json:
                for record in records:
                    print_json(record)
            else:
                say(f"{percent(suspicious.share(passages))} of {first} matches {second}.")
                _print_passages(records, suspicious.document.text)
    if failures:
        raise TextspurError(f"Pairs that could not be compared: {failures}.")


def _pairs(path: Path) -> Iterator[tuple[str, str]]:
    from textspur.readers.decoding import decode

    for number, line in enumerate((decode(path.read_bytes()) or "").splitlines(), 1):
        paths = [one.strip() for one in line.split("\t") if one.strip()]
        if len(paths) == 2:
            yield paths[0], paths[1]
        elif paths:
            raise click.UsageError(f"Line {number} of {path} needs two paths, with a tab between.")


def _print_passages(records: list[dict[str, Any]], text: str) -> None:
    def where(record: dict[str, Any], side: str) -> str:
        page = record[f"{side}page"]
        return f"page {page}" if page else f"offset {record[f'{side}offset']:,}"

    def excerpt(start: int, length: int) -> str:
        return " ".join(text[start : start + min(length, _EXCERPT)].split()) + "…"

    rows = [
        (
            where(record, ""),
            where(record, "source_"),
            f"{record['length']:,}",
            record["kind"],
            record["excluded"],
            excerpt(record["offset"], record["length"]),
        )
        for record in records
    ]
    if rows:
        print_table(["Here", "In the source", "Characters", "Kind", "Not counted", "Text"], rows)
        say()


@click.command()
@click.argument("file")
@click.option("--submitter", metavar="ID", help="Whose it is, so that own work does not count.")
@click.option("--report", "out", type=REPORT_FILE, metavar="OUT.html", help="Also write a report.")
@report_options
@_deep_option
@json_option
def check(
    file: str,
    submitter: str | None,
    out: Path | None,
    language: str,
    pseudonymise: bool,
    deep: bool,
    as_json: bool,
) -> None:
    """Screen a file against the archive. Nothing of it is stored."""
    from textspur.comparing import read_one
    from textspur.deep import require
    from textspur.labels import Labels, submitters_from
    from textspur.screening import asking
    from textspur.screening.records import match_records
    from textspur.workspace import Workspace

    if deep:
        require()
    with Workspace() as workspace:
        document, sha256 = read_one(workspace.parser, file, workspace.settings.limits)
        labels = Labels(submitters=submitters_from(submitter or "", ""))
        assessment, archive = asking.check(workspace, document, sha256, file, labels, deep=deep)
        with_vectors, documents = asking.deep_coverage(workspace)
        records = match_records(assessment, archive)
        if out:
            from textspur.report.audience import Audience
            from textspur.report.writing import write_report

            audience = Audience(language, pseudonymise)
            save(write_report(assessment, archive, audience, sha256).html, out)
    if as_json:
        for record in records:
            print_json(record)
    elif records or documents:
        _print_check(assessment, records)
    if not (records or documents):
        say(f"The archive {workspace.warehouse.name} holds nothing to compare with.", err=True)
    if out:
        say(f"The report is {out}", err=as_json)
    if deep and with_vectors < documents:
        say(
            f"Only {with_vectors:,} of the archive's {documents:,} documents were searched for "
            "translations and paraphrases. `textspur ingest --deep` prepares the others.",
            err=True,
        )
    if document.reason:
        say(
            f"It is {assessment.state}. {document.reason.advise(document.detail)}",
            err=True,
        )
    if assessment.share is None:
        raise TextspurError(f"{file} has no text to screen.")


def _print_check(assessment: Assessment, records: list[dict[str, Any]]) -> None:
    for twin in (record["source_path"] for record in records if record["is_identical"]):
        say(f"The archive has this very file as {twin}, which may be the same submission.")
    if assessment.share is not None:
        say(f"{percent(assessment.share)} of {assessment.work.path} matches other work.\n")
    for record in (record for record in records if not record["is_identical"]):
        traces = ", ".join(trace.kind for trace in record["traces"])
        source = f"{record['source_path']} ({record['source_collection']})"
        say(f"{source}: {percent(record['share'])}" + (traces and f"; shared traces: {traces}"))
        _print_passages(record["passages"], assessment.document.text)


@click.command()
@click.option("--collection", metavar="NAME", help="Only this collection's submissions.")
@click.option("--min-share", type=click.FloatRange(0, 1), default=0.0, help="From 0 to 1.")
@click.option("--limit", type=click.IntRange(min=1), help="Only so many, the strongest first.")
@json_option
def findings(collection: str | None, min_share: float, limit: int | None, as_json: bool) -> None:
    """List the pairs that share text or traces, the strongest first."""
    from textspur.warehouse.queries import findings_query, require_collection
    from textspur.workspace import Workspace

    query = findings_query()
    query = query.where(query.selected_columns.share >= min_share).limit(limit)
    if collection:
        query = query.where(query.selected_columns.collection == collection)
    with Workspace() as workspace, workspace.warehouse.reading() as connection:
        require_collection(connection, collection)
        found = connection.execute(query).all()
    if as_json:
        for row in found:
            print_json({str(name): value for name, value in row._mapping.items()})
    elif found:
        header = ["Share", "Submission", "Source", "Source is", "Own work", "Traces", "Review"]
        print_table(header, map(_finding_cells, found))
    else:
        say("No findings. `textspur status --all` says what has been screened.")


def _finding_cells(row: Any) -> list[str]:
    return [
        percent(row.share),
        row.path,
        row.source_path,
        "earlier" if row.direction == "source_earlier" else "of unknown order",
        percent(row.own_share or None),
        ", ".join(trace["kind"] for trace in row.traces),
        row.review,
    ]
