"""Alembic owns the schema. Opening a warehouse brings it up to date."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import Connection, inspect, literal, select, text

from textspur.outcome import TextspurError
from textspur.warehouse.schema import metadata

_VERSIONS = "alembic_version"


def configuration(connection: Connection | None = None) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    return config


def upgrade(connection: Connection) -> None:
    try:
        _start_over_if_unfinished(connection)
        command.upgrade(configuration(connection), "head")
    except CommandError as error:
        raise TextspurError(
            f"The database belongs to a newer Textspur or to another program: {error}."
        ) from None


def _start_over_if_unfinished(connection: Connection) -> None:
    """MySQL keeps the tables of a first migration that was killed. It records its version last."""
    present = set(inspect(connection).get_table_names())
    if not present or (
        _VERSIONS in present and connection.scalar(text(f"SELECT 1 FROM {_VERSIONS}"))
    ):
        return
    command.current(configuration(connection))  # its environment imports all tables
    ours = [table for table in metadata.sorted_tables if table.name in present]
    for table in ours:
        if _VERSIONS not in present or connection.scalar(
            select(literal(1)).select_from(table).limit(1)
        ):
            raise CommandError(f"it has a table {table.name} already")
    metadata.drop_all(connection, ours)
