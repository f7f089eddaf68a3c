"""A path that a caller names. It must lead to a file of a configured source, and nowhere else."""

import os
from pathlib import Path

from textspur.runner.upload import Rejected
from textspur.sources.file import is_within, relative
from textspur.sources.labelling import configured_sources
from textspur.sources.walk import is_system_path
from textspur.stages.comparison import own_files
from textspur.stages.scope import Scan
from textspur.storage.filesystems import filesystem, is_s3
from textspur.workspace import Workspace


def locate(workspace: Workspace, collection: str, path: str) -> Scan:
    """`path` is absolute, or relative to the collection's source. This touches no file."""
    sources = configured_sources(workspace.settings)
    if "://" in path and not is_s3(path):
        raise Rejected("no_url")
    own = next((source for source in sources if source.collection == collection), None)
    is_relative = own and not (path.startswith("/") or is_s3(path))
    place = f"{own.url.rstrip('/')}/{path}" if own and is_relative else path
    around = [source for source in sources if is_within(place, source.url)]
    source = max(around, key=lambda one: len(one.url), default=None)
    if (
        source is None
        or not {"", ".", ".."}.isdisjoint(place.removeprefix("s3:/")[1:].split("/"))
        # s3fs would take what follows for the version of an object.
        or (is_s3(place) and "?versionId=" in place)
        or is_system_path(relative(place, source.url))
        or any(is_within(place, one) for one in own_files(workspace))
    ):
        raise Rejected("outside_sources")
    inner = (one.url for one in sources if one.url != source.url and is_within(one.url, source.url))
    return Scan(source, place, frozenset(inner))


def require_file(workspace: Workspace, place: str) -> None:
    if is_s3(place):
        is_file = filesystem(place, workspace.s3).isfile(place)
    elif os.path.realpath(place) != place:
        raise Rejected("link")
    else:
        is_file = Path(place).is_file()
    if not is_file:
        raise Rejected("no_file")
