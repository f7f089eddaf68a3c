"""The second phase of a run takes what needs OCR, so that this holds up no other file."""

from collections.abc import Iterator

from textspur.outcome import TextspurError
from textspur.settings import Kind
from textspur.sources.file import File, Work, is_within, shown
from textspur.stages.recipes import Recipes
from textspur.stages.scope import Request, Scan, Scope
from textspur.warehouse.sources import files_with_recipe
from textspur.workspace import Workspace


def needs_second_phase(workspace: Workspace, request: Request) -> bool:
    try:
        scans = Scope(workspace, request).scans()
    except TextspurError:  # the first phase has reported it
        return False
    has_clippings = any(scan.source.kind is Kind.CLIPPINGS for scan in scans)
    return has_clippings or any(waiting_for_ocr(workspace, request, scans))


def waiting_for_ocr(workspace: Workspace, request: Request, scans: list[Scan]) -> Iterator[File]:
    """A run that names no place takes all that waits, wherever it came from."""
    recipe, places = Recipes(workspace.settings).waiting, [shown(scan.place) for scan in scans]

    def is_wanted(file: File) -> bool:
        if request.semester not in (None, file.labels.semester):
            return False
        if request.places:
            return any(is_within(file.location, place) for place in places)
        return request.collection in (None, file.collection)

    with workspace.warehouse.reading() as connection:
        yield from filter(is_wanted, files_with_recipe(connection, recipe, Work.RECOGNISE))
