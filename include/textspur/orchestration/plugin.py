"""The web app as a page of the Airflow UI, under Airflow's login."""

import threading
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from airflow.configuration import conf
from airflow.plugins_manager import AirflowPlugin

if TYPE_CHECKING:
    from starlette.types import ASGIApp, Receive, Scope, Send

PREFIX = "/textspur"


class _LateApp:
    """Every Airflow process loads plugins, but only the API server needs the app."""

    def __init__(self) -> None:
        self._app: ASGIApp | None = None
        self._lock = threading.Lock()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        from starlette.concurrency import run_in_threadpool

        app = self._app or await run_in_threadpool(self._open)
        # Airflow logs each request's query when it has been answered, and ours may name a student.
        own, scope["query_string"] = dict(scope), b""
        await app(own, receive, send)

    def _open(self) -> ASGIApp:
        from textspur.orchestration.connections import task_workspace
        from textspur.orchestration.login import airflow_user
        from textspur.web.app import create_app

        with self._lock:
            self._app = self._app or create_app(task_workspace(), airflow_user)
            return self._app


_ROOT = urlsplit(conf.get("api", "base_url", fallback="") or "").path.rstrip("/") + PREFIX


class TextspurPlugin(AirflowPlugin):
    name = "textspur"
    fastapi_apps = [  # noqa: RUF012
        {"name": "Textspur", "app": _LateApp(), "url_prefix": PREFIX}
    ]
    external_views = [  # noqa: RUF012
        {
            "name": "Textspur",
            "destination": "nav",
            "url_route": "textspur",
            "href": f"{_ROOT}/",
            "icon": f"{_ROOT}/static/icon.svg",
        }
    ]
