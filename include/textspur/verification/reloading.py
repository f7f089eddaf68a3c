"""Mend a document: fetch its original from a source, and take it through the stages again."""

import hashlib
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache, partial
from uuid import uuid4

import msgspec
from sqlalchemy import Connection, Row, select

from textspur.labels import Labels
from textspur.outcome import TextspurError
from textspur.runner.recovery import own_run
from textspur.screening.indexing import index_again
from textspur.screening.lost_texts import recover_text
from textspur.sources.fetch import fetch, unfold
from textspur.sources.file import File, Work, is_upload, is_within
from textspur.sources.walk import walk
from textspur.stages.artifacts import Batch, files_table
from textspur.stages.counts import Summary
from textspur.stages.discover import Plan, plan_key
from textspur.stages.erased import unheld
from textspur.stages.summary import summarise
from textspur.storage.contents import original_key
from textspur.storage.filesystems import filesystem
from textspur.verification.articles import dossiers_of
from textspur.verification.faults import Fault, Kind
from textspur.warehouse import changes
from textspur.warehouse.runs import run_key, start_run
from textspur.warehouse.schema import dim_collection, fact_submission
from textspur.warehouse.writes import now
from textspur.workspace import Workspace

_NO_ORIGINAL = Kind.ORIGINAL_MISSING, Kind.ORIGINAL_DAMAGED


class Reloading:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._listing = lru_cache(maxsize=16)(lambda place: list(walk(place, workspace.s3)))

    def mend(self, faults: list[Fault]) -> None:
        def having(*kinds: Kind) -> set[int]:
            return {fault.subject for fault in faults if fault.kind in kinds}

        workspace, textless = self._workspace, having(Kind.TEXT_MISSING, Kind.SCANS_MISSING)
        without_original = {key for key in having(*_NO_ORIGINAL) if not self._restore(key)}
        for key in having(Kind.TEXT_MISSING) - without_original:
            recover_text(workspace, workspace.parser, key)
        if keys := (textless | having(Kind.ROWS_MISSING)) - (textless & without_original):
            self._load_again([_file(row) for key in keys for row in self._submissions(key)])
            workspace.warehouse.write(partial(index_again, document_keys=keys))
        if articles := having(Kind.ARTICLE_INCOMPLETE):
            self._load_again(list(dossiers_of(workspace, articles)))

    def _submissions(self, document_key: int) -> list[Row]:
        query = select(fact_submission, dim_collection.c.name).join(dim_collection)
        with self._workspace.warehouse.reading() as connection:
            return list(
                connection.execute(query.where(fact_submission.c.document_key == document_key))
            )

    def _restore(self, document_key: int) -> bool:
        for row in self._submissions(document_key):
            with suppress(TextspurError):
                for data in () if is_upload(row.location) else self._bytes_at(row):
                    if hashlib.sha256(data).hexdigest() == row.sha256:
                        self._workspace.warehouse.write(partial(self._store, row.sha256, data))
                        return True
        return False

    def _store(self, sha256: str, data: bytes, connection: Connection) -> None:
        # Under the lock, so that it cannot bring back what is being erased.
        changes.lock(connection)
        if not unheld(connection, [sha256]):
            self._workspace.store.write(original_key(sha256), data)

    def _bytes_at(self, row: Row) -> Iterator[bytes]:
        """A location may lie within a ZIP, and may be spelt otherwise on the disk."""
        s3, limits = self._workspace.s3, self._workspace.settings.limits
        place, source = row.location, row.location.removesuffix(row.path).rstrip("/")
        while place != source and not filesystem(place, s3).exists(place):
            place = place.rpartition("/")[0]
        for found in self._listing(place):
            if is_within(row.location, found.location):
                members = unfold(msgspec.structs.replace(found), s3, limits)
                wanted = [one for one in members if one.location == row.location and not one.reason]
                yield from (data for _, data in fetch(wanted, s3, limits))

    def _load_again(self, files: list[File]) -> None:
        from textspur.runner.worker import process  # all the stages, which only a repair needs

        workspace, name = self._workspace, f"repair {now():%Y-%m-%dT%H:%M:%S} {uuid4().hex[:8]}"
        batch = Batch(str(run_key(name)), 0, len(files))
        with own_run(workspace, name):
            workspace.warehouse.write(partial(start_run, name=name))
            workspace.store.write_table(batch.work_key, files_table(files))
            workspace.store.write(
                plan_key(batch.run), msgspec.json.encode(Plan([batch], Summary()))
            )
            error = process(workspace, batch)
            summarise(workspace, name, [error] if error else [])
        if error:
            raise TextspurError(error)


def _file(row: Row) -> File:
    return File(
        location=row.location,
        size=row.bytes,
        stamp=row.stamp,
        collection=row.name,
        path=row.path,
        labels=msgspec.json.decode(row.labels, type=Labels),
        # From storage, and with OCR at once if it needs any.
        work=Work.RECOGNISE,
        sha256=row.sha256,
    )
