"""Read a content's scanned pages, each of them once."""

import time
from collections.abc import Sequence

from msgspec.structs import replace

from textspur.document import Document
from textspur.keys import digest
from textspur.outcome import Reason, Refusal
from textspur.readers.parser import lacking_ocr
from textspur.readers.scan.languages import installed_languages, require
from textspur.scan import Scan
from textspur.sources.file import File, Work
from textspur.stages.recipes import Recipes, ocr_recipe
from textspur.storage.contents import read_extraction, read_original, write_extraction
from textspur.storage.scans import stored_scans, write_scans
from textspur.warehouse.sources import remembered_ocr_language
from textspur.workspace import Workspace

# The most work that a killed worker loses.
_SAVE_SECONDS = 60
_MOST_AT_ONCE = 10


def ocr_language(workspace: Workspace, collection: str) -> str | None:
    """None where it is to be detected."""
    configured = workspace.settings.collections.get(collection)
    if configured and configured.ocr_language:
        return configured.ocr_language
    with workspace.warehouse.reading() as connection:
        return remembered_ocr_language(connection, collection)


def with_ocr(workspace: Workspace, file: File, document: Document) -> Document:
    """The document with its scanned pages, or as it is if they must wait. Sets the file's recipe.

    A thesis with a signed page or two is read at once. A real scan waits for the second phase.
    """
    store, recipes, sha256 = workspace.store, Recipes(workspace.settings), str(file.sha256)
    language, pages = ocr_language(workspace, file.collection), document.scanned_pages
    is_scan = document.reason is Reason.OCR_PENDING
    scans = stored_scans(store, sha256, ocr_recipe(language))
    if file.work is Work.AGAIN and any(scan.failure for scan in scans.values()):
        scans = {page: scan for page, scan in scans.items() if not scan.failure}
        write_scans(store, sha256, ocr_recipe(language), scans)
    try:
        if unread := _unread(pages, scans):
            require(language)
            if (is_scan or len(unread) > _MOST_AT_ONCE) and file.work is not Work.RECOGNISE:
                file.recipe = recipes.waiting
                return document
            scans = recognise(workspace, sha256, read_original(store, sha256), pages, language)
        read = _with_scans(workspace, file, document, scans)
    except Refusal as refusal:
        lacks_language = refusal.reason is Reason.OCR_MISSING
        file.recipe = (recipes.lacking if lacks_language else recipes.recognised)(language)
        if lacks_language:
            return lacking_ocr(document, refusal)
        if not is_scan:
            return document
        return replace(document, reason=Reason.NO_TEXT, detail=f"OCR failed: {refusal.reason}.")
    lacks_language = any(scan.lacking for scan in scans.values())
    file.recipe = (recipes.lacking if lacks_language else recipes.recognised)(language)
    return read


def _with_scans(
    workspace: Workspace, file: File, document: Document, scans: dict[int, Scan]
) -> Document:
    store, sha256 = workspace.store, str(file.sha256)
    name = digest(document.extraction, sorted(scans.items()))
    if file.work is not Work.AGAIN and (stored := read_extraction(store, sha256, name)):
        return stored
    read = workspace.parser.read(read_original(store, sha256), file.name, scans)
    write_extraction(store, sha256, name, read)
    return read


def _unread(pages: Sequence[int], scans: dict[int, Scan]) -> list[int]:
    """Among them those that were read in another language, for want of the one that is now here."""
    installed = installed_languages()
    return [page for page in pages if page not in scans or scans[page].lacking in installed]


def recognise(
    workspace: Workspace, sha256: str, data: bytes, pages: Sequence[int], language: str | None
) -> dict[int, Scan]:
    """Raises `Refusal` if the engine or the language is missing, or the file cannot be opened."""
    store, recipe = workspace.store, ocr_recipe(language)
    scans = stored_scans(store, sha256, recipe)
    if unread := _unread(pages, scans):
        saved = time.monotonic()
        for page, scan in workspace.parser.recognise(data, unread, language):
            scans[page] = scan
            if time.monotonic() - saved > _SAVE_SECONDS:
                write_scans(store, sha256, recipe, scans)
                saved = time.monotonic()
        write_scans(store, sha256, recipe, scans)
    return scans
