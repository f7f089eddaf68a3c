"""The `textspur` command. Each command imports its work late, so that `--help` is quick."""

import atexit
import gc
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
from textspur.cli.serve import serve
from textspur.cli.tables import export, status
from textspur.cli.users import users
from textspur.cli.verify import verify
from textspur.outcome import TextspurError


class _Commands(click.Group):
    def list_commands(self, context: click.Context) -> list[str]:
        """In the order in which one needs them."""
        return list(self.commands)

    def invoke(self, context: click.Context) -> Any:
        try:
            return super().invoke(context)
        except BrokenPipeError:
            raise
        except (TextspurError, OSError) as error:
            raise click.ClickException(str(error)) from None


@click.group(
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"]},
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
    """Load an archive of theses into a warehouse, search it, and find who shares text with whom.

    Exit code 0: the job was done, even if files were refused. 1: it was not. 2: a wrong call.
    """
    # Its threads would spin beside the workers, and no command multiplies large matrices.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Looking for cycles among the libraries' objects would be a quarter of a short command.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
