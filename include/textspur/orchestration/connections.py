"""The workspace of a task. A TEXTSPUR_* variable chooses, or else an Airflow connection."""

import os
from collections.abc import Callable
from typing import Any

from airflow.sdk import Connection
from airflow.sdk.exceptions import AirflowNotFoundException
from msgspec import structs

from textspur.outcome import TextspurError
from textspur.settings import absolute
from textspur.workspace import Setup, Workspace

WAREHOUSE, STORAGE = "textspur_warehouse", "textspur_storage"


def task_workspace() -> Workspace:
    setup = Setup()
    if not os.environ.get("TEXTSPUR_STORAGE") and (storage := _find(STORAGE)):
        setup = _with_s3(setup, storage)
    if not os.environ.get("TEXTSPUR_WAREHOUSE"):
        database = _find(WAREHOUSE)
    else:
        database = _from_url(setup.warehouse)
    if database is None:
        return Workspace(setup)
    address = f"mysql://{database.host}:{database.port or 3306}/{database.schema}"
    return Workspace(structs.replace(setup, warehouse=address), _through_hook(database))


def _find(name: str) -> Connection | None:
    try:
        return Connection.get(name)
    except AirflowNotFoundException:
        return None


def _with_s3(setup: Setup, connection: Connection) -> Setup:
    extra = connection.extra_dejson
    if not str(extra.get("url")).startswith("s3://"):
        raise TextspurError(
            f'The connection {STORAGE} needs the extra "url": "s3://BUCKET/PREFIX".'
        )
    options = {
        "key": connection.login,
        "secret": connection.password,
        "endpoint_url": extra.get("endpoint_url"),
    }
    return structs.replace(setup, storage=absolute(extra["url"]), s3=options)


def _from_url(url: str) -> Connection | None:
    if not url.startswith(("mysql", "mariadb")):
        return None
    return Connection.from_uri("mysql://" + url.partition("://")[2], WAREHOUSE)


def _through_hook(connection: Connection) -> Callable[[], Any]:
    def connect() -> Any:
        from airflow.providers.mysql.hooks.mysql import MySqlHook

        opened: Any = MySqlHook(WAREHOUSE, connection=connection).get_conn()
        # Whatever the connection's extras and the server's default say: text may hold emoji.
        opened.set_character_set("utf8mb4")
        return opened

    return connect
