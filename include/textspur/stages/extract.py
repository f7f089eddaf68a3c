"""Extract: parse each file, and keep the original and its extraction under the content hash."""

import hashlib
from collections.abc import Iterator

import msgspec

from textspur.document import Document
from textspur.outcome import Refusal
from textspur.sources.fetch import fetch, refuse
from textspur.sources.file import File, Work
from textspur.stages.artifacts import (
    Batch,
    Part,
    documents_table,
    files_of,
    files_table,
    store_original,
    timed,
)
from textspur.stages.recipes import Recipes
from textspur.stages.recognise import with_ocr
from textspur.storage.contents import OriginalLost, read_extraction, read_original, write_extraction
from textspur.workspace import Workspace

# These bound the memory of every later stage, whatever the size of the batch.
_PART_CHARACTERS = 3_000_000
_PART_FILES = 1_000


@timed
def extract(workspace: Workspace, batch: Batch) -> Batch:
    parts = 0
    for files, documents in _in_parts(workspace, batch):
        part = Part(workspace, batch, parts)
        part.write("extract", "files", files_table(files))
        part.write("extract", "documents", documents_table(documents))
        parts += 1
    return msgspec.structs.replace(batch, parts=parts)


def _in_parts(
    workspace: Workspace, batch: Batch
) -> Iterator[tuple[list[File], dict[str, Document]]]:
    files: list[File] = []
    documents: dict[str, Document] = {}
    characters = 0
    for file, document in _extracted(workspace, batch):
        files.append(file)
        if document and file.sha256:
            file.reason, file.detail = document.reason, document.detail
            file.pages = len(document.page_starts)
            documents[file.sha256] = document
            characters += len(document.text)
        if characters >= _PART_CHARACTERS or len(files) >= _PART_FILES:
            yield files, documents
            files, documents, characters = [], {}, 0
    if files:
        yield files, documents


def _extracted(workspace: Workspace, batch: Batch) -> Iterator[tuple[File, Document | None]]:
    to_read = []
    for file in files_of(workspace.store.read_table(batch.work_key)):
        if file.reason or file.work is Work.RELABEL:
            yield file, None
        elif file.work is Work.DOSSIER:
            from textspur.stages.dossiers import articles_of

            yield from articles_of(workspace, batch, file)
        elif file.work in (Work.REDO, Work.RECOGNISE):
            try:
                yield file, _document(workspace, batch, file, None)
            except OriginalLost:
                # Without a source to read it from, it stays as it is, and `verify` names it.
                if file.address:
                    to_read.append(msgspec.structs.replace(file, work=Work.AGAIN))
                elif file.given:
                    raise
        else:
            to_read.append(file)
    for file, data in fetch(to_read, workspace.s3, workspace.settings.limits):
        if not file.reason:
            file.sha256 = hashlib.sha256(data).hexdigest()
            if file.sha256 != file.loaded_sha256:
                yield file, _document(workspace, batch, file, data)
                continue
            file.work = Work.RELABEL
        yield file, None


def _document(
    workspace: Workspace, batch: Batch, file: File, data: bytes | None
) -> Document | None:
    """The stored extraction, or else a new one; from the stored original if there is no `data`."""
    store, recipe, sha256 = workspace.store, Recipes(workspace.settings).extract, str(file.sha256)
    stored = None if file.work is Work.AGAIN else read_extraction(store, sha256, recipe)
    try:
        document = stored or workspace.parser.read(
            read_original(store, sha256) if data is None else data, file.name
        )
    except Refusal as refusal:
        refuse(file, refusal)
        return None
    if data is not None:
        store_original(store, batch, file, data)
    if not stored:
        write_extraction(store, sha256, recipe, document)
    return with_ocr(workspace, file, document) if document.scanned_pages else document
