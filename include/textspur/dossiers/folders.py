"""What the warehouse knows of a folder."""

from collections import Counter
from collections.abc import Iterable

from msgspec import json
from sqlalchemy import ColumnElement, Connection, select

from textspur.dossiers.model import Contents, Folder, PageFile, joined
from textspur.keys import key_of
from textspur.sources.file import File
from textspur.sources.presence import Presence
from textspur.warehouse.clippings_schema import dim_dossier, etl_dossier, fact_article, fact_page
from textspur.warehouse.dimensions import collection_key
from textspur.warehouse.schema import dim_collection
from textspur.warehouse.writes import Row, in_groups

_dossier, _state = dim_dossier.c, etl_dossier.c


def place_key(location: str) -> int:
    """A folder is in one collection at a time, as a file is."""
    return key_of("dossier place", location)


def folder_at(connection: Connection, location: str) -> Folder | None:
    return _folder(connection, _state.location_key == place_key(location))


def folder_by_key(connection: Connection, dossier_key: int) -> Folder | None:
    return _folder(connection, _dossier.dossier_key == dossier_key)


def new_key(connection: Connection, location: str) -> int:
    key = key_of("dossier", location)
    while folder_by_key(connection, key):  # the folder that first had this key has moved away
        key = key_of(key)
    return key


def moved_here(
    connection: Connection, place: File, files: Iterable[PageFile], presence: Presence
) -> Folder | None:
    """A dossier whose folder has gone, and most of whose files are among these."""
    hashes = {file.sha256 for file in files if file.frames}
    query = (
        select(_dossier.dossier_key)
        .select_from(dim_dossier.join(fact_article).join(fact_page))
        .where(_dossier.collection_key == collection_key(place.collection))
    )
    shared = Counter[int]()
    for group in in_groups(hashes):
        shared.update(connection.scalars(query.where(fact_page.c.sha256.in_(group))))
    for key, _ in shared.most_common():
        if folder := folder_by_key(connection, key):
            had = {file.sha256 for file in folder.contents.files if file.frames}
            if 2 * len(had & hashes) > len(had) and _has_gone(folder, presence, place.path):
                return folder
    return None


def dossier_row(folder: Folder) -> Row:
    return {
        "dossier_key": folder.dossier_key,
        "collection_key": collection_key(folder.collection),
        "name": folder.name,
        "is_renamed": folder.given_name is not None,
        "path": folder.path,
        "location": folder.location,
    }


def _has_gone(folder: Folder, presence: Presence, path: str) -> bool:
    """Whether none of its pages is left. `path` is that of the folder which it may have become."""
    return all(
        presence.has_gone(
            f"{folder.location}/{file.name}",
            joined(folder.path, file.name),
            File(location="", path=joined(path, file.name)),
        )
        for file in folder.contents.files
        if file.frames
    )


def _folder(connection: Connection, condition: ColumnElement[bool]) -> Folder | None:
    query = (
        select(dim_dossier, *_state["revision", "contents"], dim_collection.c.name.label("owner"))
        .select_from(dim_dossier.join(etl_dossier).join(dim_collection))
        .where(condition)
    )
    row = connection.execute(query.order_by(_dossier.dossier_key)).first()
    if row is None:
        return None
    return Folder(
        dossier_key=row.dossier_key,
        collection=row.owner,
        path=row.path,
        location=row.location,
        given_name=row.name if row.is_renamed else None,
        revision=row.revision,
        contents=json.decode(row.contents, type=Contents),
    )
