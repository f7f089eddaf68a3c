"""`textspur serve`."""

from contextlib import suppress

import click

from textspur.cli.output import say
from textspur.outcome import TextspurError


@click.command()
@click.option("--port", type=click.IntRange(1, 65535), default=8000, help="[default: 8000]")
@click.option(
    "--host",
    default="127.0.0.1",
    help="[default: 127.0.0.1] Other machines should come through a proxy that speaks HTTPS.",
)
def serve(port: int, host: str) -> None:
    """Run the web app, until Ctrl-C."""
    import socket

    import uvicorn

    from textspur.warehouse.accounts import accounts
    from textspur.web.app import create_app
    from textspur.workspace import Workspace

    family, shown = (socket.AF_INET6, f"[{host}]") if ":" in host else (socket.AF_INET, host)
    try:
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        raise TextspurError(f"{shown}:{port} cannot be used: {error.strerror}.") from None
    with listener, Workspace() as workspace:
        with workspace.warehouse.reading() as connection:
            if not accounts(connection):
                say("There is no account yet. Make one: textspur users add NAME --role admin")
        # An address may hold a student's name, so the server keeps no log of them.
        config = uvicorn.Config(
            create_app(workspace), access_log=False, log_level="warning", server_header=False
        )
        say(f"Textspur is at http://{shown}:{port}\nCtrl-C stops it.")
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])
