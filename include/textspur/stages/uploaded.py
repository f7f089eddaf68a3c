"""Uploads lie in no source, so it is their stored originals that follow a change of settings."""

from textspur.sources.file import UPLOADS, File, Work
from textspur.stages.recipes import Recipes
from textspur.stages.recognise import ocr_language
from textspur.stages.scope import Request
from textspur.storage.contents import original_key
from textspur.warehouse.sources import collection_kinds, known_files
from textspur.workspace import Workspace


def outdated_uploads(workspace: Workspace, request: Request) -> list[File]:
    """Nothing for a run that names its places."""
    recipes, files = Recipes(workspace.settings), list[File]()
    with workspace.warehouse.reading() as connection:
        for name, kind in {} if request.places else collection_kinds(connection).items():
            if request.collection not in (None, name) or request.kind not in (None, kind):
                continue
            current = recipes.current(ocr_language(workspace, name))
            for location, known in known_files(connection, name, UPLOADS):
                if not known.sha256 or (known.recipe in current and not request.again):
                    continue
                # What was refused and may be a ZIP has not been kept.
                if known.document_key or workspace.store.exists(original_key(known.sha256)):
                    files.append(known.file(name, location, Work.REDO))
    return [file for file in files if request.semester in (None, file.labels.semester)]
