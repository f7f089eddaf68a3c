"""Clipping collections in a run: which folders are due, and the articles of each."""

from collections.abc import Iterator

from textspur.document import Document
from textspur.sources.file import File
from textspur.stages.counts import Summary
from textspur.stages.scope import Request, Scan
from textspur.workspace import Workspace


def due_dossiers(
    workspace: Workspace, request: Request, scan: Scan, summary: Summary
) -> list[File]:
    return []


def articles_of(workspace: Workspace, dossier: File) -> Iterator[tuple[File, Document | None]]:
    yield from ()
