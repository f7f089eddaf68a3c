"""The erasure in the warehouse: one transaction, which also notes what is left to do."""

from collections.abc import Iterable
from typing import Any

from msgspec import structs
from sqlalchemy import Column, Connection, delete, select, update

from textspur.dossiers.erasing import erase_pages
from textspur.erasure.selection import NoSelection, Selection, Target, select_versions
from textspur.screening import queue
from textspur.screening.passages import partners
from textspur.sources.file import is_within
from textspur.storage.store import Store
from textspur.warehouse import changes, schema, tombstones
from textspur.warehouse.accounts_schema import app_access
from textspur.warehouse.intake_schema import etl_erasure
from textspur.warehouse.reports import app_report, report_object, reports_quoting
from textspur.warehouse.sources import known_files, known_sources, unregister_source
from textspur.warehouse.writes import in_groups, upsert

_submission = schema.fact_submission.c


def erase_rows(connection: Connection, store: Store, target: Target, seal: str) -> None:
    """`seal` is that of the selection which was previewed."""
    changes.lock(connection)
    selection = select_versions(connection, target)
    if selection.seal != seal:
        raise NoSelection("changed")
    if not selection.versions:
        raise NoSelection("nothing")
    erase_selection(connection, store, selection)


def erase_selection(connection: Connection, store: Store, selection: Selection) -> None:
    keys, versions = selection.keys, selection.versions
    documents = {one.document_key for one in versions if one.document_key}
    files = {one.file_key for one in versions}

    _leave_tombstones(connection, selection)
    queue.mark_due(connection, documents | _concerned(connection, keys, documents), align=True)
    _drop_reports(connection, store, keys)
    for column in schema.fact_decision.c["file_key", "source_file_key"]:
        _delete(connection, column, files)
    for column in app_access.c["submission_key", "source_key"]:
        for group in in_groups(keys):
            connection.execute(update(app_access).where(column.in_(group)).values(detail=None))
    erase_pages(connection, store, keys)
    _delete(connection, _submission.submission_key, keys)
    gone = documents - _held(connection, _submission.document_key, documents)
    _delete(connection, schema.dim_document.c.document_key, gone)
    _drop_emptied_sources(connection, selection)
    tombstones.drop_orphans(connection)

    changes.append(connection, [(one.submission_key, one.document_key) for one in versions])
    pending = [
        {
            "submission_key": one.submission_key,
            "document_key": one.document_key,
            "sha256": one.file.sha256,
        }
        for one in versions
    ]
    upsert(connection, etl_erasure, pending)


def _leave_tombstones(connection: Connection, selection: Selection) -> None:
    files = (
        one.file if one.is_current else structs.replace(one.file, location="")
        for one in selection.versions
    )
    tombstones.bury(connection, files)
    if selection.label_mark:
        tombstones.bury_label(connection, selection.label_mark)


def _concerned(connection: Connection, keys: list[int], documents: set[int]) -> set[int]:
    """The documents that share a passage with the erased ones, or just traces."""
    source = schema.fact_finding.c.source_submission_key
    query = select(_submission.document_key).join(
        schema.fact_finding, schema.fact_finding.c.submission_key == _submission.submission_key
    )
    return partners(connection, documents).union(
        *(connection.scalars(query.where(source.in_(group))) for group in in_groups(keys))
    )


def _drop_reports(connection: Connection, store: Store, keys: list[int]) -> None:
    """The objects go first: nothing would lead to them once their rows are gone."""
    reports = reports_quoting(connection, keys)
    for report in reports:
        store.remove(report_object(report))
    _delete(connection, app_report.c.report_key, reports)


def _drop_emptied_sources(connection: Connection, selection: Selection) -> None:
    """A folder that was once given by hand may bear a student's name."""
    for source in known_sources(connection):
        has_held = any(is_within(one.file.location, source.url) for one in selection.versions)
        if has_held and not dict(known_files(connection, source.collection, source.url)):
            unregister_source(connection, source)


def _held(connection: Connection, column: Column[Any], keys: Iterable[int]) -> set[int]:
    return {
        key
        for group in in_groups(keys)
        for key in connection.scalars(select(column).where(column.in_(group)))
    }


def _delete(connection: Connection, column: Column[Any], keys: Iterable[int]) -> None:
    for group in in_groups(sorted(keys)):
        connection.execute(delete(column.table).where(column.in_(group)))
