"""The `textspur` command. Each command imports its work late, so that `--help` is quick."""

import os
from typing import Any

import click

from textspur.cli.backup import backup, restore
from textspur.cli.clippings import clippings
from textspur.cli.embedded import airflow, run, up
from textspur.cli.files import inspect, text
from textspur.cli.forget import forget
from textspur.cli.loading import ingest
from textspur.cli.report import report
from textspur.cli.reuse import check, compare, findings
from textspur.cli.search import search
from textspur.cli.tables import export, status
from textspur.cli.verify import verify
from textspur.cli.web import serve, users
from textspur.outcome import TextspurError


class _Commands(click.Group):
    def invoke(self, context: click.Context) -> Any:
        try:
            return super().invoke(context)
        except BrokenPipeError:
            raise
        except (TextspurError, OSError) as error:
            raise click.ClickException(str(error)) from None


@click.group(
    cls=_Commands,
    commands=[
        ingest,
        status,
        inspect,
        text,
        compare,
        check,
        findings,
        report,
        search,
        clippings,
        export,
        verify,
        forget,
        backup,
        restore,
        serve,
        users,
        run,
        up,
        airflow,
    ],
)
@click.version_option(package_name="textspur")
def main() -> None:
    """Turn an archive of theses into a warehouse of text features and hidden metadata.

    Exit code 0: the job was done, even if files were refused. 1: it was not. 2: a wrong call.
    """
    # Its threads would spin beside the workers, and no command multiplies large matrices.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
