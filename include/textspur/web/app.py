"""Put the app together."""

from importlib.metadata import version
from pathlib import Path

from fastapi import Depends, FastAPI
from fastapi.staticfiles import StaticFiles
from starlette.responses import Response
from starlette.types import Scope

from textspur.web.csrf import check_csrf
from textspur.web.errors import handle_errors
from textspur.web.gate import AirflowLogin, Gate
from textspur.web.pages import (
    account,
    admin_articles,
    admin_connections,
    admin_forget,
    admin_log,
    admin_room,
    admin_screening,
    admin_sql,
    admin_users,
    api_docs,
    api_documents,
    api_findings,
    browse,
    document,
    finding,
    groups,
    help,
    lists,
    login,
    orders,
    overview,
    page_images,
    room,
    room_basket,
    room_files,
    room_search,
    search,
    search_builder,
    search_similar,
    upload,
)
from textspur.web.visitors import Turnstile
from textspur.workspace import Workspace

ROUTERS = [
    login.router,
    overview.router,
    lists.router,
    browse.router,
    document.router,
    page_images.router,
    finding.router,
    groups.router,
    help.router,
    account.router,
    admin_users.router,
    admin_screening.router,
    admin_connections.router,
    admin_log.router,
    admin_sql.router,
    search.router,
    search.api,
    search_builder.router,
    search_similar.router,
    upload.router,
    admin_forget.router,
    api_documents.router,
    api_findings.router,
    api_docs.router,
    room.router,
    room_search.router,
    room_basket.router,
    room_files.images,
    room_files.staff,
    orders.router,
    admin_room.router,
    admin_articles.router,
]


def create_app(workspace: Workspace, airflow_login: AirflowLogin | None = None) -> FastAPI:
    """With `airflow_login`, Airflow says who is there, and the app has no login of its own."""
    app = FastAPI(
        title="Textspur",
        version=version("textspur"),
        openapi_url="/api/openapi.json",
        # FastAPI's own pages load their scripts from a CDN.
        docs_url=None,
        redoc_url=None,
        dependencies=[Depends(check_csrf)],
    )
    app.state.workspace, app.state.airflow_login = workspace, airflow_login
    app.state.turnstile = Turnstile()
    app.add_middleware(Gate)
    handle_errors(app)
    for router in ROUTERS:
        app.include_router(router, include_in_schema=router.prefix.startswith("/api"))
    app.mount("/static", _Assets(directory=Path(__file__).parent / "static"))
    return app


class _Assets(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        # Unlike a page, these may stay in the browser, which asks whether they have changed.
        response.headers["cache-control"] = "no-cache"
        return response
