"""`textspur report`, and what `check` and `run` need to write one."""

import unicodedata
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from textspur.cli.output import percent, say
from textspur.messages import LANGUAGES
from textspur.outcome import TextspurError

if TYPE_CHECKING:
    from textspur.workspace import Workspace

_MOST_NAMED = 10


class _ReportFile(click.Path):
    def convert(self, value: Any, *context: Any) -> Any:
        path = Path(str(super().convert(value, *context)))
        # So that a slip of the hand cannot overwrite a thesis.
        if path.suffix.lower() not in (".html", ".htm"):
            self.fail("Its name must end in .html.", *context)
        return path


REPORT_FILE = _ReportFile(dir_okay=False, writable=True)


def report_options(command: Callable[..., None]) -> Callable[..., None]:
    language = click.option(
        "--language", type=click.Choice(LANGUAGES), default="en", help="The report's. [default: en]"
    )
    pseudonymise = click.option(
        "--pseudonymise", is_flag=True, help="Name no other student in the report."
    )
    return language(pseudonymise(command))


@click.command()
@click.argument("path")
@click.option("--out", type=REPORT_FILE, required=True, metavar="OUT.html", help="Where to write.")
@click.option("--collection", metavar="NAME", help="Look only in this collection.")
@report_options
def report(path: str, out: Path, collection: str | None, language: str, pseudonymise: bool) -> None:
    """Write the report on an archived submission. PATH is its path, or the end of it."""
    from textspur.report.audience import Audience
    from textspur.report.writing import report_on
    from textspur.workspace import Workspace

    with Workspace() as workspace:
        key = _find(workspace, path, collection)
        save(report_on(workspace, key, Audience(language, pseudonymise)).html, out)
    say(f"The report is {out}")


def report_strongest_finding(workspace: Workspace, as_json: bool) -> None:
    from textspur.report.audience import Audience
    from textspur.report.writing import report_on
    from textspur.settings import home
    from textspur.warehouse.queries import findings_query
    from textspur.warehouse.schema import fact_finding

    query = findings_query().add_columns(fact_finding.c.submission_key)
    with workspace.warehouse.reading() as connection:
        finding = connection.execute(query.where(fact_finding.c.review == "open").limit(1)).first()
    if finding is None:
        say("There is no open finding to report on.", err=as_json)
        return
    out = home() / "reports" / f"report-{finding.submission_key}.html"
    out.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    save(report_on(workspace, finding.submission_key, Audience()).html, out)
    shared = f"{percent(finding.share)} of its text" if finding.share else "traces"
    say(
        f"\nThe strongest open finding: {finding.path} shares {shared} with {finding.source_path}."
        f"\nOpen its report: {out.as_uri()}",
        err=as_json,
    )


def save(html: str, out: Path) -> None:
    out.parent.mkdir(parents=True, exist_ok=True)
    # It holds personal data.
    out.touch(mode=0o600)
    out.write_text(html, "utf-8")


def _find(workspace: Workspace, path: str, collection: str | None) -> int:
    """A whole path wins over the end of one, and the file's place on the share does too."""
    from sqlalchemy import select

    from textspur.settings import absolute
    from textspur.warehouse.queries import require_collection
    from textspur.warehouse.schema import dim_collection, fact_submission

    wanted, files = unicodedata.normalize("NFC", path), fact_submission.c
    query = (
        select(*files["submission_key", "path", "location"], dim_collection.c.name)
        .join_from(fact_submission, dim_collection)
        .where(files.is_current, files.path.endswith(Path(wanted).name, autoescape=True))
        .order_by(dim_collection.c.name, files.path)
    )
    if collection:
        query = query.where(dim_collection.c.name == collection)
    with workspace.warehouse.reading() as connection:
        require_collection(connection, collection)
        rows = connection.execute(query).all()
    place = absolute(path)
    found = [row for row in rows if row.path == wanted or row.location == place]
    found = found or [row for row in rows if f"/{row.path}".endswith(f"/{wanted}")]
    found = found or [row for row in rows if row.path.endswith(wanted)]
    if not found:
        raise TextspurError(f"No file's path ends in {path}. `textspur status --all` lists them.")
    if len(found) > 1:
        some = "".join(f"\n  {row.path} ({row.name})" for row in found[:_MOST_NAMED])
        raise TextspurError(f"{len(found)} files fit. Give more of it, or --collection:{some}")
    return found[0].submission_key
