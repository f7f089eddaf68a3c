"""Where a backup keeps what."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec
from sqlalchemy import Connection, NullPool, create_engine, text
from sqlalchemy.exc import DBAPIError

from textspur.outcome import TextspurError
from textspur.search.position import Position
from textspur.settings import sqlite_url
from textspur.warehouse.database import REVISION


class Backup:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.warehouse = folder / "warehouse.sqlite"
        self.storage = str(folder / "storage")
        self.settings = folder / "textspur.toml"
        self.scratch = folder / "unfinished"
        # Marks the folder as a backup, and is empty until the first one is complete.
        self.record = folder / "backup.json"

    def position(self) -> Position | None:
        """How far the warehouse's history had come."""
        if not self.record.exists() or not (data := self.record.read_bytes()):
            return None
        return msgspec.json.decode(data, type=Position)

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """It writes nothing, so the folder may be read-only."""
        if not self.position():
            raise TextspurError(f"{self.folder} holds no complete backup.")
        url = f"{sqlite_url(self.warehouse.absolute().as_uri())}?immutable=1&mode=ro&uri=true"
        try:
            with create_engine(url, poolclass=NullPool, hide_parameters=True).connect() as its:
                if its.scalar(text("SELECT version_num FROM alembic_version")) != REVISION:
                    raise TextspurError(
                        f"{self.folder} is from another version of Textspur. Restore it with "
                        "that version, and upgrade afterwards."
                    )
                yield its
        except DBAPIError as error:
            raise TextspurError(f"{self.warehouse} cannot be read: {error.orig}.") from None
