"""Add one upload through the stages of a run, then screen it."""

import hashlib
from collections.abc import Iterator
from datetime import datetime
from enum import StrEnum
from functools import partial
from typing import IO

from msgspec import Struct, json, structs
from sqlalchemy import ColumnElement, Connection, Row, select

from textspur.keys import digest
from textspur.labels import Labels
from textspur.outcome import Reason
from textspur.runner.upload import Rejected, Upload, unpacked
from textspur.runner.upload_run import process_files, upload_batch
from textspur.screening.asking import catch_up
from textspur.semester import Semester
from textspur.settings import Kind
from textspur.sources.file import UPLOADS, File, Work, is_upload, is_within, shown
from textspur.sources.labelling import Source
from textspur.stages.artifacts import Batch, store_original
from textspur.stages.comparison import Comparison
from textspur.stages.counts import Summary
from textspur.stages.erased import erased_among
from textspur.stages.scope import Request, Scan, Scope
from textspur.storage.contents import original_key
from textspur.warehouse.dimensions import Dimensions, collection_key
from textspur.warehouse.schema import etl_screening, fact_submission
from textspur.warehouse.sources import collection_kinds, register_collection
from textspur.warehouse.strangers import flag_strangers
from textspur.warehouse.submissions import Ledger, location_key
from textspur.warehouse.writes import in_groups
from textspur.workspace import Workspace

# Each upload beside this one can outdate an assessment while it is being made.
_SCREENING_ROUNDS = 5
_NOT_KEPT = Reason.UNSUPPORTED, Reason.DAMAGED, Reason.ENCRYPTED, Reason.EMPTY
_submission = fact_submission.c


class Effect(StrEnum):
    ADDED = "added"
    NEW_VERSION = "new_version"
    # The content was there already. Its labels and extras are as asked.
    KNOWN = "known"
    ERASED = "erased"
    SKIPPED = "skipped"


class Added(Struct):
    path: str
    effect: Effect
    submission_key: int | None = None
    waits_for_ocr: bool = False


def with_id(collection: str, external_id: str) -> ColumnElement[bool]:
    is_here = _submission.collection_key == collection_key(collection)
    return is_here & (_submission.external_id == external_id) & _submission.is_current


class Adding:
    """For one upload. Nobody else may use the workspace's parser meanwhile."""

    def __init__(self, workspace: Workspace, upload: Upload) -> None:
        self._workspace, self._upload = workspace, upload
        self._left_out: list[Added] = []
        with workspace.warehouse.reading() as connection:
            known = collection_kinds(connection).get(upload.collection)
            query = select(_submission.location)
            query = query.where(with_id(upload.collection, upload.given.external_id or ""))
            self._places_with_id = connection.scalars(query).all()
        configured = workspace.settings.collections.get(upload.collection)
        self._kind = configured.kind if configured else known or upload.kind or Kind.SUBMISSIONS
        if upload.kind not in (None, self._kind):
            raise Rejected("other_kind", kind=self._kind.value)
        if self._kind is Kind.CLIPPINGS:
            raise Rejected("clippings")

    def from_bytes(self, stream: IO[bytes], name: str) -> list[Added]:
        if not all(map(is_upload, self._places_with_id)):
            raise Rejected("id_taken")
        store, files = self._workspace.store, []
        with upload_batch(self._workspace) as batch:
            for file, data in self._uploaded(stream, name):
                files.append(file)
                if file.sha256:
                    store_original(store, batch, file, data)
            added, rows = self._load(batch, files)
        for row in rows:
            # It may be a container, with other people's work in it that no erasure would find.
            if row.sha256 and row.reason in _NOT_KEPT:
                store.remove(original_key(row.sha256))
        return added

    def from_source(self, scan: Scan) -> list[Added]:
        """It is the very submission that a run would load, or it would be a copy of that."""
        workspace, upload, place = self._workspace, self._upload, shown(scan.place)
        if scan.source.kind is Kind.CLIPPINGS:
            raise Rejected("clippings")
        given = upload.given
        if scan.source.collection != upload.collection:
            given = structs.replace(given, collection=upload.collection)
        if not all(is_within(location, place) for location in self._places_with_id):
            raise Rejected("id_taken")
        Scope(workspace, Request())  # registers the source, which may have been mounted elsewhere
        files = list(Comparison(workspace, Request(), scan, Summary()).files())
        collections = {row.collection_key for row in self._rows(files).values()}
        if collections - {collection_key(upload.collection)}:
            raise Rejected("other_collection")
        for file in files:
            file.given, file.revives = json.encode(given).decode(), upload.revives
        with upload_batch(workspace) as batch:
            return self._load(batch, list(filter(self._is_wanted, files)))[0]

    def from_id(self) -> list[Added]:
        """With no content, only labels and extras change."""
        if not self._places_with_id:
            raise Rejected("unknown_id")
        upload, months = self._upload, self._workspace.settings.semesters
        given = json.encode(upload.given).decode()
        files = [
            File(location=place, collection=upload.collection, given=given)
            for place in self._places_with_id
        ]

        def write(connection: Connection) -> None:
            ledger = Ledger(connection, files, Dimensions(months), lambda *_: False)
            for file in files:
                ledger.describe(file)
            ledger.commit()

        before = self._rows(files)
        self._workspace.warehouse.write(write)
        return self._finish(files, before)[0]

    def _uploaded(self, stream: IO[bytes], name: str) -> Iterator[tuple[File, bytes]]:
        upload, given = self._upload, self._upload.given
        for file, data in unpacked(stream, name, self._workspace.settings.limits):
            file.sha256 = None if file.reason else hashlib.sha256(data).hexdigest()
            labels = given.labels.over(file.labels)
            if given.external_id:
                identity = digest(given.external_id, file.location)
            else:
                # Only a request that is sent again meets itself: a name makes no version.
                identity = digest(upload.account, file.path, file.sha256, labels)
            file.location, file.collection = f"{UPLOADS}{identity}", upload.collection
            file.work, file.revives, file.stamp = Work.REDO, upload.revives, "upload"
            earlier = self._labels_of_same(file)
            submitted = labels.submitted or (
                earlier.submitted if earlier else self._date(labels.semester)
            )
            claim = earlier.claim if earlier and upload.claim else upload.claim
            file.labels = structs.replace(labels, submitted=submitted, claim=claim)
            dated = structs.replace(given.labels, submitted=submitted, claim=claim)
            file.given = json.encode(structs.replace(given, labels=dated)).decode()
            if self._is_wanted(file):
                yield file, data

    def _labels_of_same(self, file: File) -> Labels | None:
        """If these bytes are at that place already."""
        known = self._rows([file]).get(file.location)
        return (
            json.decode(known.labels, type=Labels)
            if known and known.sha256 == file.sha256
            else None
        )

    def _date(self, semester: Semester | None) -> datetime | None:
        """Dates decide who is whose source, so old work must not seem to be from today."""
        received, months = self._upload.received, self._workspace.settings.semesters
        is_over = semester and semester < Semester.containing(received.date(), months)
        return None if is_over else received

    def _is_wanted(self, file: File) -> bool:
        if file.reason is Reason.SYSTEM_FILE:
            self._left_out.append(Added(file.path, Effect.SKIPPED))
        elif erased_among(self._workspace, [file]):
            self._left_out.append(Added(file.path, Effect.ERASED))
        else:
            return True
        return False

    def _load(self, batch: Batch, files: list[File]) -> tuple[list[Added], list[Row]]:
        workspace, before = self._workspace, self._rows(files)
        if files:
            source = Source(self._upload.collection, self._kind, UPLOADS)
            workspace.warehouse.write(partial(register_collection, source=source))
            if error := process_files(workspace, batch, files):
                raise Rejected("not_stored", cause=error)
        return self._finish(files, before)

    def _finish(self, files: list[File], before: dict[str, Row]) -> tuple[list[Added], list[Row]]:
        workspace, rows = self._workspace, self._rows(files)
        self._screen([row.document_key for row in rows.values() if row.document_key])
        workspace.warehouse.write(lambda db: flag_strangers(db, workspace.settings))
        added = []
        for file in files:
            old, new = before.get(file.location), rows.get(file.location)
            if new is None:
                added.append(Added(file.path, Effect.ERASED))
                continue
            is_known = old and old.submission_key == new.submission_key
            effect = Effect.KNOWN if is_known else Effect.NEW_VERSION if old else Effect.ADDED
            added.append(
                Added(new.path, effect, new.submission_key, new.reason == Reason.OCR_PENDING)
            )
        return added + self._left_out, list(rows.values())

    def _screen(self, documents: list[int]) -> None:
        state = etl_screening.c
        for _ in range(_SCREENING_ROUNDS):
            if not documents:
                return
            catch_up(self._workspace, documents)
            due = select(state.document_key).where(state.is_due, state.document_key.in_(documents))
            with self._workspace.warehouse.reading() as connection:
                documents = list(connection.scalars(due))

    def _rows(self, files: list[File]) -> dict[str, Row]:
        query = select(fact_submission).where(_submission.is_current)
        with self._workspace.warehouse.reading() as connection:
            return {
                row.location: row
                for keys in in_groups(location_key(f.collection, f.location) for f in files)
                for row in connection.execute(query.where(_submission.location_key.in_(keys)))
            }
