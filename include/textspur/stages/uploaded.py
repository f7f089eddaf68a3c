"""Uploads lie in no source, so it is their stored originals that follow a change of settings."""

from sqlalchemy import select

from textspur.sources.file import UPLOADS, File, Work
from textspur.stages.recipes import Recipes
from textspur.stages.scope import Request
from textspur.warehouse.schema import fact_submission
from textspur.warehouse.sources import collection_kinds, known_files
from textspur.workspace import Workspace


def outdated_uploads(workspace: Workspace, request: Request) -> list[File]:
    """Nothing for a run that names its places."""
    recipes, files = Recipes(workspace.settings), list[File]()
    with workspace.warehouse.reading() as connection:
        for name, kind in {} if request.places else collection_kinds(connection).items():
            if request.collection not in (None, name) or request.kind not in (None, kind):
                continue
            for location, known in known_files(connection, name, UPLOADS).items():
                is_current = known.recipe == recipes.of_submission(bool(known.document_key))
                if known.sha256 and (request.again or not is_current):
                    files.append(known.file(name, location, Work.REDO))
    return [file for file in files if request.semester in (None, file.labels.semester)]


def has_uploads(workspace: Workspace) -> bool:
    location = fact_submission.c.location
    query = select(location).where(location.startswith(UPLOADS)).limit(1)
    with workspace.warehouse.reading() as connection:
        return connection.scalar(query) is not None
