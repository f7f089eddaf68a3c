"""All checks, in an order in which each repair can build on those before it."""

import logging
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import chain

from sqlalchemy import select
from sqlalchemy.exc import DatabaseError

from textspur.erasure.leftovers import clear_leftovers, unfinished
from textspur.outcome import TextspurError
from textspur.screening.asking import catch_up
from textspur.verification import (
    documents,
    findings,
    fingerprints,
    search,
    sources,
    strays,
    vectors,
)
from textspur.verification.faults import Check, Fault, Kind
from textspur.warehouse.reports import app_report, report_object
from textspur.workspace import Workspace

_log = logging.getLogger(__name__)


def verify(workspace: Workspace, *, repair: bool = False) -> Iterator[tuple[Fault, bool]]:
    """Yield each fault, and whether it has been repaired."""
    if not _is_database_sound(workspace):
        yield Fault(Kind.DATABASE_DAMAGED, workspace.warehouse.name), False
        return
    has_repaired = False
    for check in _checks(workspace):
        for fault, repaired in _run(check, repair):
            has_repaired |= repaired
            yield fault, repaired
    if has_repaired:
        catch_up(workspace)
    for fault in chain(findings.waiting(workspace), sources.find(workspace)):
        yield fault, False


def _checks(workspace: Workspace) -> Iterator[Check]:
    yield from documents.checks(workspace)
    yield Check(partial(_missing_reports, workspace))
    yield Check(partial(_unfinished_erasures, workspace), lambda _: clear_leftovers(workspace))
    for module in (strays, fingerprints, findings, vectors, search):
        yield Check(partial(module.find, workspace), partial(module.mend, workspace))


def _run(check: Check, repair: bool) -> Iterator[tuple[Fault, bool]]:
    found = remaining = dict.fromkeys(check.find())
    if found and repair and check.mend:
        try:
            check.mend(list(found))
        except TextspurError as error:
            _log.warning("A repair has failed: %s", error)
        remaining = dict.fromkeys(check.find())
    return ((fault, fault not in remaining) for fault in found | remaining)


def _is_database_sound(workspace: Workspace) -> bool:
    """MySQL checks each page as it reads it."""
    if workspace.warehouse.engine.name != "sqlite":
        return True
    with workspace.warehouse.reading() as connection, suppress(DatabaseError):
        return connection.exec_driver_sql("PRAGMA quick_check(1)").scalar() == "ok"
    return False


def _unfinished_erasures(workspace: Workspace) -> Iterator[Fault]:
    with workspace.warehouse.reading() as connection:
        count = unfinished(connection)
    if count:
        yield Fault(Kind.ERASURE_UNFINISHED, f"{count:,} files")


def _missing_reports(workspace: Workspace) -> Iterator[Fault]:
    def issued() -> set[int]:
        with workspace.warehouse.reading() as connection:
            return set(connection.scalars(select(app_report.c.report_key)))

    missing = {key for key in issued() if not workspace.store.size(report_object(key))}
    # Some may have been erased meanwhile.
    for key in sorted(missing & issued()):
        yield Fault(Kind.REPORT_MISSING, report_object(key))
