"""The record of each run."""

from datetime import datetime, timedelta

from sqlalchemy import Connection, select

from textspur.keys import key_of
from textspur.warehouse.dimensions import cut
from textspur.warehouse.schema import etl_run
from textspur.warehouse.writes import now, upsert


def run_key(name: str) -> int:
    return key_of("run", name)


def start_run(connection: Connection, name: str) -> None:
    _write(connection, name, started=now(), finished=None, succeeded=None, summary=None)


def finish_run(connection: Connection, name: str, succeeded: bool, summary: str) -> None:
    started = connection.scalar(select(etl_run.c.started).where(etl_run.c.run_key == run_key(name)))
    times = {"started": started or now(), "finished": now()}
    _write(connection, name, **times, succeeded=succeeded, summary=summary)


def latest_summary(connection: Connection, name_start: str, since: datetime) -> object:
    since = since.replace(tzinfo=None, microsecond=0)
    fitting = etl_run.c.name.startswith(name_start), etl_run.c.started >= since
    return connection.scalar(select(etl_run.c.summary).where(*fitting).order_by(etl_run.c.started))


def runs_older_than(connection: Connection, keys: list[int], age: timedelta) -> list[int]:
    old = etl_run.c.run_key.in_(keys), etl_run.c.started < now() - age
    return list(connection.scalars(select(etl_run.c.run_key).where(*old)))


def _write(connection: Connection, name: str, **columns: object) -> None:
    upsert(connection, etl_run, [{"run_key": run_key(name), "name": cut(name), **columns}])
