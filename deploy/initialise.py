"""Make the databases, their accounts and the bucket, and migrate. It is safe to run again."""

import os
import subprocess
from importlib import import_module

from sqlalchemy import URL, Connection, create_engine, make_url

from textspur.settings import storage_url, warehouse_url
from textspur.storage.filesystems import filesystem
from textspur.web import console
from textspur.workspace import Workspace


def main() -> None:
    warehouse = make_url(warehouse_url())
    airflow = make_url(os.environ["AIRFLOW__DATABASE__SQL_ALCHEMY_CONN"])
    root = warehouse.set(username="root", password=os.environ["MYSQL_ROOT_PASSWORD"], database="")
    with create_engine(root, isolation_level="AUTOCOMMIT", hide_parameters=True).connect() as mysql:
        for url in (warehouse, airflow):
            mysql.exec_driver_sql(f"CREATE DATABASE IF NOT EXISTS `{url.database}` CHARSET utf8mb4")
            _set_account(mysql, url, [f"ALL ON `{url.database}`.*"])
        with Workspace() as workspace:
            print(f"{workspace.warehouse.name} is up to date.")
        # The console opens the tables that the app has imported, and refuses any further right.
        import_module("textspur.web.app")
        rights = [f"SELECT ON `{warehouse.database}`.`{name}`" for name in console.open_tables()]
        reader = make_url(os.environ[console.VARIABLE])
        mysql.exec_driver_sql("DROP USER IF EXISTS %s", (reader.username,))
        _set_account(mysql, reader, rights)
    files = filesystem(storage_url(), {})
    if not files.exists(storage_url()):
        files.mkdir(storage_url())
    subprocess.run(["airflow", "db", "migrate"], check=True)


def _set_account(mysql: Connection, url: URL, rights: list[str]) -> None:
    for statement in ("CREATE USER IF NOT EXISTS", "ALTER USER"):
        mysql.exec_driver_sql(f"{statement} %s IDENTIFIED BY %s", (url.username, url.password))
    for right in rights:
        mysql.exec_driver_sql(f"GRANT {right} TO %s", (url.username,))


if __name__ == "__main__":
    main()
