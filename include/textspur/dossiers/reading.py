"""Take a folder's files into storage, and read each page once."""

import hashlib
from posixpath import basename

from msgspec import structs

from textspur.clippings.model import Clipping
from textspur.dossiers import VERSION, objects
from textspur.dossiers.corrections import WHOLE_FILE, corrections_of
from textspur.dossiers.cutters import Cutters
from textspur.dossiers.model import Contents, PageFile, Sheet
from textspur.dossiers.questions import Count, Read, Reading
from textspur.dossiers.trail import Step, Trail
from textspur.outcome import Reason, Refusal
from textspur.readers.scan.languages import installed_languages, require
from textspur.scan import Scan
from textspur.sources.fetch import fetch
from textspur.sources.file import File
from textspur.storage.contents import read_packed, write_packed
from textspur.workspace import Workspace


def take(
    workspace: Workspace, cutters: Cutters, trail: Trail, file: File, known: PageFile | None
) -> PageFile:
    """A file that is as it was is not opened."""
    store = workspace.store
    is_same = known and known.frames and known.stamp == file.stamp
    if known and is_same and store.exists(objects.file_key(known.sha256)):
        return known
    ((file, data),) = fetch([structs.replace(file)], workspace.s3, workspace.settings.limits)
    taken = PageFile(name=basename(file.location), stamp=file.stamp, size=file.size)
    if file.reason or not data:
        return structs.replace(taken, reason=file.reason or Reason.EMPTY, detail=file.detail)
    sha256 = hashlib.sha256(data).hexdigest()
    with workspace.warehouse.reading() as connection:
        if corrections_of(connection, [sha256])[sha256, WHOLE_FILE].is_erased:
            return taken
    try:
        frames = cutters.ask(Count(sha256), data)
    except Refusal as refusal:
        return structs.replace(taken, reason=refusal.reason, detail=refusal.detail)
    trail.add(Step(files=[sha256], address=file.address, stamp=file.stamp))
    store.write(objects.file_key(sha256), data)
    # It is the only copy once the folder has vanished, and must outlast a power cut.
    with store.flushing([objects.file_key(sha256)]):
        return structs.replace(taken, sha256=sha256, frames=frames)


class Reader:
    """The scan and the analysis of pages, from storage if they are there."""

    def __init__(self, workspace: Workspace, cutters: Cutters, contents: Contents) -> None:
        self._store, self._cutters = workspace.store, cutters
        self._language, self._ocr = contents.language, contents.ocr
        self._installed, self._likely = installed_languages(), ""

    def read(self, sheet: Sheet, *, again: bool = False) -> Reading:
        """Raises `Refusal`. `again` repeats the analysis, but not OCR."""
        prefix = f"{objects.page_prefix(*sheet.content)}/{self._ocr}"
        scan_key, clipping_key = f"{prefix}-scan.json.zst", f"{prefix}-{VERSION}.json.zst"
        scan = read_packed(self._store, scan_key, Scan)
        if scan and scan.lacking in self._installed:
            scan = None
        if scan and not again and (clipping := read_packed(self._store, clipping_key, Clipping)):
            return Reading(scan, clipping)
        language = self._language if scan else require(self._language)
        reading: Reading = self._cutters.ask(Read(*sheet.content, language, scan, self._likely))
        self._likely = reading.scan.language or self._likely
        # In this order, an analysis is never older than the scan beside it.
        write_packed(self._store, clipping_key, reading.clipping)
        write_packed(self._store, scan_key, reading.scan)
        return reading
