"""`textspur run`, `up` and `airflow`: an Airflow on this machine, with nothing to set up."""

import os

import click

from textspur.cli.loading import print_summary
from textspur.cli.options import json_option
from textspur.cli.output import say
from textspur.cli.report import report_strongest_finding


@click.command()
@click.argument("source", required=False)
@click.option("--collection", metavar="NAME", help="The collection to load into.")
@json_option
def run(source: str | None, collection: str | None, as_json: bool) -> None:
    """Run the DAG textspur_ingest once.

    It loads SOURCE, or else the collections of the settings file.
    """
    from textspur.orchestration.embedded import EmbeddedAirflow
    from textspur.settings import absolute
    from textspur.stages.scope import Request
    from textspur.stages.waiting import needs_second_phase
    from textspur.workspace import Workspace

    say("Starting Airflow, which takes a little longer the first time.", err=True)
    embedded = EmbeddedAirflow()
    say(f"Running the DAG textspur_ingest. Its log is {embedded.log_path('dags')}.", err=True)
    place = source and absolute(source)
    form = {"source": place, "collection": collection}
    summary = embedded.run_once("textspur_ingest", form)
    with Workspace() as workspace:
        if needs_second_phase(workspace, Request((place,) if place else (), collection)):
            say("Running the DAG textspur_scans, for what needs OCR.", err=True)
            summary.follow(embedded.run_once("textspur_scans", form))
        print_summary(workspace, summary, as_json)
        report_strongest_finding(workspace, as_json)


@click.command()
@click.option("--port", type=click.IntRange(1, 65535), default=8080, help="[default: 8080]")
def up(port: int) -> None:
    """Run Airflow's UI and scheduler on loopback, until Ctrl-C."""
    from textspur.orchestration.embedded import USER, EmbeddedAirflow
    from textspur.orchestration.services import serve

    say("Starting Airflow.", err=True)
    embedded = EmbeddedAirflow()
    login = f"Log in as {USER} with the password {embedded.password}"
    serve(embedded, port, lambda url: say(f"Airflow is at {url}\n{login}\nCtrl-C stops it."))


@click.command(context_settings={"ignore_unknown_options": True, "allow_interspersed_args": False})
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
def airflow(arguments: tuple[str, ...]) -> None:
    """Run an `airflow` command against the Airflow of `textspur up`."""
    from textspur.orchestration.embedded import EmbeddedAirflow

    embedded = EmbeddedAirflow()
    command = embedded.command(*arguments)
    os.execve(command[0], command, embedded.environment)
