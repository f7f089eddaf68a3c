"""What a batch stores of a dossier. Until that is loaded, nothing else leads to it."""

import os
from collections.abc import Iterable
from contextlib import suppress
from typing import Self
from uuid import uuid4

from msgspec import DecodeError, Struct, json
from sqlalchemy import Connection, select

from textspur.dossiers import objects
from textspur.dossiers.corrections import Content, corrections_of
from textspur.dossiers.erasing import held_pages, remove_erased
from textspur.dossiers.model import Contents
from textspur.outcome import TextspurError
from textspur.sources.walk import walk
from textspur.storage.filesystems import S3Options
from textspur.storage.store import Store
from textspur.warehouse import changes
from textspur.warehouse.clippings_schema import etl_dossier
from textspur.warehouse.schema import fact_submission
from textspur.warehouse.writes import in_groups
from textspur.workspace import Workspace


class Step(Struct, kw_only=True, omit_defaults=True):
    # The hashes of files of pages.
    files: list[str] = []
    # Where the one file was taken from.
    address: bytes = b""
    stamp: str = ""
    # Of an article.
    submission_key: int = 0
    sha256: str = ""
    pages: list[Content] = []


class Trail:
    """Is told before each write, by any thread. Use it as a context manager."""

    def __init__(self, store: Store, prefix: str) -> None:
        self._store, self._prefix, self._steps = store, prefix, list[Step]()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        # Once more, since an erasure may have cleared the batch away before its last write.
        self._write(self._steps)

    def add(self, step: Step) -> None:
        self._steps.append(step)
        self._write([step])

    def _write(self, steps: list[Step]) -> None:
        self._store.write(f"{self._prefix}/{uuid4().hex}", json.encode(steps))


def read_trail(store: Store, prefix: str) -> list[Step]:
    steps: list[Step] = []
    for name in store.children(prefix):
        with suppress(FileNotFoundError, DecodeError):
            steps += json.decode(store.read(f"{prefix}/{name}"), type=list[Step])
    return steps


def holds_erased_article(connection: Connection, steps: list[Step]) -> bool:
    unloaded = _unloaded(connection, steps)
    pages = {page for step in steps if step.submission_key in unloaded for page in step.pages}
    said = corrections_of(connection, (sha256 for sha256, _ in pages))
    return any(said[page].is_erased for page in pages)


def clear_trail(workspace: Workspace, steps: list[Step], *, only_erased: bool = False) -> None:
    """Remove what was written of erased pages, and whatever neither a row nor a folder has."""
    if not steps:
        return
    store, hashes = workspace.store, {sha256 for step in steps for sha256 in step.files}
    # OCR is dear, and the next run has a use for what is still in its folder.
    taken = {(step.address, step.stamp, step.files[0]) for step in steps if step.address}
    with workspace.warehouse.reading() as connection:
        loose = set() if only_erased else _loose(connection, hashes)
    loose -= {
        one for at, stamp, one in taken if one in loose and _is_there(workspace.s3, at, stamp)
    }

    def write(connection: Connection) -> None:
        # An erasure takes its objects away before it commits.
        changes.lock(connection)
        remove_erased(connection, store, hashes)
        for sha256 in _loose(connection, loose):
            store.remove(objects.file_prefix(sha256))
        for key in () if only_erased else _unloaded(connection, steps):
            store.remove(objects.tei_key(key))

    workspace.warehouse.write(write)


def _unloaded(connection: Connection, steps: Iterable[Step]) -> set[int]:
    keys, column = (
        {step.submission_key for step in steps} - {0},
        fact_submission.c.submission_key,
    )
    for group in in_groups(keys):
        keys -= set(connection.scalars(select(column).where(column.in_(group))))
    return keys


def _loose(connection: Connection, hashes: set[str]) -> set[str]:
    """Those of no dossier. A blank page is of one, but in no article."""
    if rest := hashes - {sha256 for sha256, _ in held_pages(connection, hashes)}:
        query = select(etl_dossier.c.contents).execution_options(yield_per=100)
        for contents in connection.scalars(query):
            rest -= {file.sha256 for file in json.decode(contents, type=Contents).files}
    return rest


def _is_there(s3: S3Options, address: bytes, stamp: str) -> bool:
    with suppress(TextspurError):
        return any(file.stamp == stamp for file in walk(os.fsdecode(address), s3))
    return False
