"""Connect to SQLite or MySQL, and run transactions that are retried when they collide."""

import random
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock
from sqlalchemy import (
    Connection,
    Engine,
    create_engine,
    event,
    func,
    inspect,
    make_url,
    select,
    text,
)
from sqlalchemy.exc import (
    ArgumentError,
    DBAPIError,
    NoSuchModuleError,
    OperationalError,
    SQLAlchemyError,
)

from textspur.outcome import TextspurError
from textspur.settings import sqlite_url

# The newest migration. Knowing it spares every command the import of Alembic.
REVISION = "0001"
_LOCK_SECONDS = 600
_ATTEMPTS = 8
# MySQL's deadlock and lock timeout, and a connection that was refused, dropped or shut down.
_PASSING_ERRORS = {1213, 1205, 2002, 2003, 2006, 2013, 1053}
# Parameters hold students' text. The web server's threads must not wait for a connection.
_SHARED_OPTIONS: dict[str, Any] = {"hide_parameters": True, "max_overflow": -1}


class Warehouse:
    def __init__(self, url: str, connect: Callable[[], Any] | None = None) -> None:
        """`connect` makes the MySQL connections in the URL's stead, as Airflow's hook does."""
        self.engine = _engine(url, connect)
        # For each thread, MySQL's locks by name, with the connections that hold them.
        self._held = threading.local()
        address = self.engine.url
        self.name = str(address.database if self.engine.name == "sqlite" else address)
        with self._plain_errors(DBAPIError):
            self._migrate()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with self._plain_errors(OperationalError), self.engine.connect() as connection:
            yield connection

    def write[T](self, work: Callable[[Connection], T]) -> T:
        """Run `work` in one transaction. It may run more than once."""
        attempt = 0
        while True:
            try:
                with self.engine.execution_options(writes=True).begin() as connection:
                    result = work(connection)
                    self._require_locks()
                    return result
            except DBAPIError as error:
                attempt += 1
                if attempt == _ATTEMPTS or _code(error) not in _PASSING_ERRORS:
                    # The server's own message may quote a student's text.
                    cause = error.orig if self.engine.name == "sqlite" else f"error {_code(error)}"
                    raise TextspurError(f"The warehouse refused a write: {cause}.") from None
                time.sleep(random.uniform(0, 0.1 * 2**attempt))

    @contextmanager
    def exclusively(self, job: str) -> Iterator[None]:
        """Wait until no process on any machine is at `job`. The lock ends with its holder."""
        if self.engine.name == "sqlite":
            with FileLock(f"{self.name}.{job}.lock"):
                yield
            return
        name = f"textspur.{job}.{self.engine.url.database}"[:64]
        engine = self.engine.execution_options(isolation_level="AUTOCOMMIT")
        with self._plain_errors(OperationalError), engine.connect() as connection:
            while not connection.scalar(select(func.get_lock(name, 60))):
                pass
            vars(self._held)[name] = connection
            try:
                yield
            finally:
                del vars(self._held)[name]
                with suppress(SQLAlchemyError):  # then it has gone with the connection
                    connection.execute(select(func.release_lock(name)))

    def _require_locks(self) -> None:
        """A restart of the server frees a lock, and its holder must not write beside the next."""
        for name, holder in vars(self._held).items():
            try:
                if holder.scalar(select(func.is_used_lock(name) == func.connection_id())):
                    continue
            except SQLAlchemyError:
                pass
            raise TextspurError(f"The connection to the warehouse {self.name} was lost.")

    @contextmanager
    def _plain_errors(self, kind: type[DBAPIError]) -> Iterator[None]:
        try:
            yield
        except kind as error:
            raise TextspurError(f"The warehouse {self.name} cannot be used: {error.orig}") from None

    def _migrate(self) -> None:
        with self.reading() as connection:
            if (
                inspect(connection).has_table("alembic_version")
                and connection.scalar(text("SELECT version_num FROM alembic_version")) == REVISION
            ):
                return
        from textspur.warehouse.migrations import upgrade

        # MySQL's schema changes are outside transactions, so two first runs need a lock.
        with (
            self.exclusively("migration"),
            self.engine.execution_options(writes=True).begin() as its,
        ):
            upgrade(its)


def _code(error: DBAPIError) -> Any:
    return error.orig.args[0] if error.orig and error.orig.args else None


def _engine(url: str, connect: Callable[[], Any] | None) -> Engine:
    try:
        parsed = make_url(url)
        if parsed.get_backend_name() == "sqlite" and parsed.database:
            return _sqlite(Path(parsed.database))
        if parsed.get_backend_name() in ("mysql", "mariadb"):
            options: dict[str, Any] = {"creator": connect} if connect else {}
            return create_engine(
                # The mysql dialect serves MariaDB too.
                parsed.set(
                    drivername=parsed.drivername.replace("mariadb", "mysql", 1)
                ).update_query_dict({"charset": "utf8mb4"}),
                # No gap locks, and a writer that has waited for a lock sees what was committed.
                isolation_level="READ COMMITTED",
                pool_pre_ping=True,
                **_SHARED_OPTIONS,
                **options,
            )
    except ImportError:
        raise TextspurError('MySQL needs the mysql extra: pip install ".[mysql]"') from None
    except ArgumentError, NoSuchModuleError, ValueError:
        pass
    raise TextspurError(
        "TEXTSPUR_WAREHOUSE must read sqlite:///FILE or mysql://USER:PASSWORD@HOST/DATABASE."
    )


def _sqlite(path: Path) -> Engine:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not path.exists():
        path.touch(mode=0o600)
    engine = create_engine(
        sqlite_url(path),
        connect_args={"timeout": _LOCK_SECONDS, "isolation_level": None},
        **_SHARED_OPTIONS,
    )

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _: object) -> None:
        # Switching to WAL fails at once, whatever the timeout, beside another first run.
        with FileLock(f"{path}.lock"):
            connection.executescript(
                "PRAGMA page_size=16384; PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL;"
                # Whether deleted rows stay in the file would else depend on how SQLite was built.
                "PRAGMA foreign_keys=ON; PRAGMA secure_delete=ON"
            )

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        # A reader that later wants to write would fail at once instead of waiting its turn.
        writes = connection.get_execution_options().get("writes")
        connection.exec_driver_sql("BEGIN IMMEDIATE" if writes else "BEGIN")

    return engine
