"""The erasure outside the warehouse's rows. Each step can be interrupted and done again."""

import shutil
import sqlite3
from contextlib import closing, suppress
from functools import partial

from sqlalchemy import Connection, delete, func, select

from textspur.deep.segments import drop_from_vector_index
from textspur.outcome import TextspurError
from textspur.screening.asking import catch_up
from textspur.screening.indexing import drop_from_index
from textspur.search.index import Index
from textspur.settings import home
from textspur.stages.dossiers import sweep_replaced
from textspur.stages.erased import drop_contents, drop_erased_artifacts
from textspur.warehouse.database import Warehouse
from textspur.warehouse.intake_schema import etl_erasure
from textspur.warehouse.schema import dim_document, etl_screening, fact_screening, fact_submission
from textspur.warehouse.strangers import flag_strangers
from textspur.warehouse.writes import in_groups
from textspur.workspace import Workspace


def unfinished(connection: Connection) -> int:
    """How many erased versions may still have left something."""
    return connection.execute(select(func.count()).select_from(etl_erasure)).scalar_one()


def clear_leftovers(workspace: Workspace) -> None:
    warehouse, key = workspace.warehouse, etl_erasure.c.document_key
    with warehouse.reading() as connection:
        pending = connection.execute(select(etl_erasure)).all()
        gone = select(key).where(key.is_not(None), key.not_in(select(dim_document.c.document_key)))
        documents = connection.scalars(gone.distinct()).all()
    drop_erased_artifacts(workspace)
    drop_contents(workspace, sorted({row.sha256 for row in pending if row.sha256}))
    drop_from_index(workspace, documents)
    drop_from_vector_index(workspace)
    sweep_replaced(workspace)
    Index(workspace).purge()
    # `textspur run` writes these, and any of them may quote what was erased.
    with suppress(FileNotFoundError):
        shutil.rmtree(home() / "reports")
    scrub(warehouse)
    warehouse.write(partial(flag_strangers, settings=workspace.settings))
    catch_up(workspace, _outdated(warehouse))
    for keys in in_groups(row.submission_key for row in pending):
        warehouse.write(partial(_tick_off, keys=list(keys)))


def _outdated(warehouse: Warehouse) -> list[int]:
    """The documents whose stored findings are due. The first screening of others can wait."""
    key = etl_screening.c.document_key
    query = (
        select(key)
        .join(fact_submission, fact_submission.c.document_key == key)
        .join(fact_screening)
        .where(etl_screening.c.is_due)
    )
    with warehouse.reading() as connection:
        return list(connection.scalars(query.distinct()))


def _tick_off(connection: Connection, keys: list[int]) -> None:
    connection.execute(delete(etl_erasure).where(etl_erasure.c.submission_key.in_(keys)))


def scrub(warehouse: Warehouse) -> None:
    """SQLite keeps deleted rows in free pages and in its log, until both are written anew."""
    if warehouse.engine.name != "sqlite":
        return
    with closing(warehouse.engine.raw_connection()) as connection:
        cursor = connection.cursor()
        try:
            cursor.execute("VACUUM")
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            cause = "another program keeps reading it" if cursor.fetchall()[0][0] else ""
        except sqlite3.Error as error:
            cause = str(error)
    if cause:
        raise TextspurError(
            f"{warehouse.name} still holds erased bytes: {cause}. Run `textspur forget --finish`."
        )
