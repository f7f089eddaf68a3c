"""Where Textspur reads and writes, and whether that works. No other address can be tested."""

from collections.abc import Callable
from functools import partial
from uuid import uuid4

from fastapi import APIRouter, Request, Response
from msgspec import Struct
from sqlalchemy import URL, select

from textspur.keys import digest
from textspur.messages import translate
from textspur.outcome import TextspurError
from textspur.sources.walk import walk
from textspur.warehouse.sources import known_sources
from textspur.web import console
from textspur.web.context import SharedWorkspace
from textspur.web.forms import Text
from textspur.web.problem import Problem
from textspur.web.rendering import render
from textspur.workspace import Workspace

router = APIRouter(prefix="/admin/connections")


class Place(Struct, frozen=True):
    kind: str
    address: str
    test: Callable[[], object]
    collection: str = ""

    @property
    def id(self) -> str:
        return digest(self.kind, self.address, self.collection)


@router.get("")
def connections(request: Request, workspace: SharedWorkspace) -> Response:
    return render(request, "admin/connections.html", places=_places(workspace), faults={})


@router.post("")
def test(request: Request, workspace: SharedWorkspace, place: Text = "") -> Response:
    places, language = _places(workspace), request.state.language
    faults = {one.id: _fault(one, language) for one in places if one.id == place}
    return render(request, "admin/connections.html", places=places, faults=faults)


def _fault(place: Place, language: str) -> str:
    try:
        place.test()
    except Problem as problem:
        return translate(language, problem.key, **problem.values)
    except TextspurError as error:
        return str(error)
    except Exception as error:
        # A driver's own message may quote a key or a signed address.
        return translate(language, "admin.connections.failed_with", kind=type(error).__name__)
    return ""


def _places(workspace: Workspace) -> list[Place]:
    with workspace.warehouse.reading() as connection:
        sources = [(source.collection, source.url) for source in known_sources(connection)]
    sources += [(name, its.source) for name, its in workspace.settings.collections.items()]
    places = [
        Place("warehouse", _shown(workspace.warehouse.engine.url), partial(_query, workspace)),
        Place("storage", workspace.setup.storage, partial(_round_trip, workspace)),
    ]
    if url := console.account_url(workspace.warehouse):
        test = partial(console.run, workspace.warehouse, "SELECT 1")
        places.append(Place("console", _shown(url), test))
    return places + [
        Place("source", url, partial(_list, workspace, url), name)
        for name, url in sorted(set(sources))
    ]


def _shown(url: URL) -> str:
    """Without the options too, since a driver also takes a password there."""
    if url.get_backend_name() == "sqlite":
        return str(url.database)
    return str(URL.create(url.drivername, url.username, None, url.host, url.port, url.database))


def _query(workspace: Workspace) -> None:
    with workspace.warehouse.reading() as connection:
        connection.execute(select(1))


def _round_trip(workspace: Workspace) -> None:
    key = f"test-{uuid4().hex}"
    workspace.store.write(key, b"test")
    try:
        workspace.store.read(key)
    finally:
        workspace.store.remove(key)


def _list(workspace: Workspace, url: str) -> None:
    if next(walk(url, workspace.s3), None) is None:
        raise Problem(404, "admin.connections.empty")
