"""The app's one search engine, as each viewer may see it."""

import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Annotated

from fastapi import Depends, FastAPI, Request
from starlette.concurrency import run_in_threadpool

from textspur.search.engine import Engine
from textspur.search.results import Access
from textspur.search.view import View
from textspur.web.context import CurrentViewer

# Long enough to find what was just uploaded, and too short to wait for a night's load.
_PATIENCE_SECONDS = 5
_lock = threading.Lock()


@asynccontextmanager
async def following(app: FastAPI) -> AsyncIterator[None]:
    stop = threading.Event()
    follower = _follow(_engine(app), stop)
    yield
    stop.set()
    await run_in_threadpool(follower.join, _PATIENCE_SECONDS)


def _follow(engine: Engine, stop: threading.Event) -> threading.Thread:
    follower = threading.Thread(target=engine.follow, args=[stop], daemon=True)
    follower.start()
    return follower


def _engine(app: FastAPI, is_mounted: bool = False) -> Engine:
    with _lock:
        if not hasattr(app.state, "search"):
            app.state.search = Engine(app.state.workspace)
            if is_mounted:  # and so is told of neither start nor end
                _follow(app.state.search, threading.Event())
        return app.state.search


def view_of(request: Request, access: Access) -> View:
    engine = _engine(request.app, is_mounted=bool(request.app.state.airflow_login))
    return engine.view(access, _PATIENCE_SECONDS)


def _view(request: Request, viewer: CurrentViewer) -> View:
    return view_of(request, Access(viewer.collection_keys, viewer.course_keys, viewer.is_admin))


SearchView = Annotated[View, Depends(_view)]
