"""`textspur forget`."""

import sys
from functools import partial
from typing import TYPE_CHECKING, Any

import click

from textspur.cli.options import json_option
from textspur.cli.output import print_json, print_table, say

if TYPE_CHECKING:
    from textspur.erasure.selection import Preview, Target, Version
    from textspur.workspace import Workspace


@click.command()
@click.argument("path", required=False, metavar="[SUBMISSION]")
@click.option("--submitter", metavar="ID", help="All work of this student number or login.")
@click.option("--semester", help="All work of this semester, such as WS2019.")
@click.option("--collection", metavar="NAME", help="The collection that SUBMISSION is in.")
@click.option("--yes", is_flag=True, help="Erase without asking.")
@click.option("--finish", is_flag=True, help="Only complete an erasure that was interrupted.")
@json_option
def forget(
    path: str | None,
    submitter: str | None,
    semester: str | None,
    collection: str | None,
    yes: bool,
    finish: bool,
    as_json: bool,
) -> None:
    """Show what would be erased, then erase it for good.

    SUBMISSION is a path as `status` shows it, a file on the share, a key or an API caller's id.
    Without --yes, it asks on a terminal, and elsewhere only shows the preview.
    """
    from textspur.erasure.selection import NoSelection, Target, preview
    from textspur.workspace import Workspace

    if sum(map(bool, (path, submitter, semester, finish))) != 1:
        raise click.UsageError("Give one of SUBMISSION, --submitter, --semester and --finish.")
    if collection and not path:
        raise click.UsageError("--collection goes only with SUBMISSION.")
    target = Target(path or "", submitter or "", semester or "", collection or "")
    with Workspace() as workspace:
        with workspace.warehouse.reading() as connection:
            found = None if finish else preview(connection, target)
        if found and found.files:
            _show_and_erase(workspace, target, found, yes, as_json)
            return
        from textspur.erasure.leftovers import clear_leftovers, unfinished

        with workspace.warehouse.reading() as connection:
            if not (finish or unfinished(connection)):
                raise NoSelection("nothing")
        clear_leftovers(workspace)
    say("Every erasure is complete.", err=as_json)


def _show_and_erase(
    workspace: Workspace, target: Target, found: Preview, yes: bool, as_json: bool
) -> None:
    from textspur.messages import translate

    records = [_record(version) for version in found.selection.versions]
    if not as_json:
        columns = "collection", "path", "version", "semester"
        rows = ([*(one[name] for name in columns), ", ".join(one["submitters"])] for one in records)
        print_table([*map(str.title, columns), "Submitters"], rows)
        say("\n".join(["", *found.sentences("en")]))
        yes = yes or (sys.stdin.isatty() and click.confirm(translate("en", "forget.ask")))
    if yes:
        from textspur.erasure.leftovers import clear_leftovers
        from textspur.erasure.rows import erase_rows

        seal = found.selection.seal
        workspace.warehouse.write(
            partial(erase_rows, store=workspace.store, target=target, seal=seal)
        )
        clear_leftovers(workspace)
    for record in records if as_json else []:
        print_json(record | {"erased": yes})
    done = translate("en", "forget.done") if yes else "Nothing was erased. --yes erases it."
    say(done, err=as_json)


def _record(version: Version) -> dict[str, Any]:
    file, labels = version.file, version.file.labels
    return {
        "key": str(version.submission_key),
        "collection": file.collection,
        "path": file.path,
        "version": version.version,
        "semester": labels.semester.name if labels.semester else None,
        "submitters": [str(one.identifier or one.name) for one in labels.submitters],
    }
