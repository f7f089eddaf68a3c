"""Every request passes here before it is routed or its body is read. The default is no."""

import logging
import re
import secrets
import traceback
from collections.abc import Awaitable, Callable
from contextlib import suppress

from fastapi import Request, Response
from msgspec import Struct
from sqlalchemy import Connection
from starlette.concurrency import run_in_threadpool
from starlette.routing import get_route_path
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from textspur.messages import LANGUAGES
from textspur.warehouse.accounts import Account, Role, accounts
from textspur.warehouse.accounts_schema import app_account
from textspur.warehouse.accounts_secrets import holder
from textspur.web import cookies
from textspur.web.context import is_under
from textspur.web.errors import problem_response
from textspur.web.problem import Problem
from textspur.web.rendering import here, redirect
from textspur.web.viewer import Viewer
from textspur.web.visitors import is_in_room, is_room_open

# The login page, the two files that it shows, and the health check.
PUBLIC = frozenset({"/login", "/static/app.css", "/static/icon.svg", "/health"})
_PUBLIC_BODY_BYTES = 16_384
_HEADERS = {
    "content-security-policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'self'"
    ),
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cache-control": "no-store",
}
_YEAR = 365 * 24 * 3600
_log = logging.getLogger(__name__)


class AirflowUser(Struct, frozen=True):
    name: str
    is_admin: bool


AirflowLogin = Callable[[Request], Awaitable[AirflowUser | None]]


class Gate:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
        if scope["type"] != "http":
            return
        request, has_started = Request(scope), False
        request.state.viewer, request.state.has_token = None, False
        request.state.is_visitor = False
        request.state.language = _language(request)
        request.state.csrf = request.cookies.get(cookies.CSRF) or secrets.token_urlsafe(24)

        async def send_with_headers(message: Message) -> None:
            nonlocal has_started
            if message["type"] == "http.response.start":
                has_started = True
                message["headers"] = _with_headers(request, list(message["headers"]))
            await send(message)

        try:
            answer = await _refusal(request) or self._app
            await answer(scope, receive, send_with_headers)
        except Problem as problem:
            await problem_response(request, problem)(scope, receive, send_with_headers)
        except Exception as error:
            if has_started or request.app.debug:
                raise
            # Without the message, which may quote a student's text.
            frames = "".join(traceback.format_tb(error.__traceback__))
            _log.error("A request failed with %s:\n%s", type(error).__name__, frames)
            await problem_response(request, Problem(500))(scope, receive, send_with_headers)


async def _refusal(request: Request) -> Response | None:
    if get_route_path(request.scope) in PUBLIC:
        _limit_body(request)
        return None
    if is_in_room(request) and await _enters_room(request):
        _limit_body(request)
        return None
    viewer = request.state.viewer = await _identify(request)
    if viewer is None:
        if is_under(request, "/api"):
            raise Problem(401, "web.error.token")
        if request.app.state.airflow_login:
            raise Problem(401, "web.error.airflow_login")
        wanted = here(request).removeprefix(request.scope.get("root_path", ""))
        return redirect(request, "/login", next=None if wanted == "/" else wanted)
    if is_under(request, "/admin") and not viewer.is_admin:
        raise Problem(403)
    return None


def _limit_body(request: Request) -> None:
    length = int(request.headers.get("content-length", 0))
    if length > _PUBLIC_BODY_BYTES or "transfer-encoding" in request.headers:
        raise Problem(413)


async def _enters_room(request: Request) -> bool:
    # An Airflow user with no account is a visitor like any other.
    with suppress(Problem):
        request.state.viewer = await _identify(request)
    if not request.state.viewer and await run_in_threadpool(is_room_open, request):
        request.state.is_visitor = True
        request.app.state.turnstile.admit(request)
    return bool(request.state.viewer or request.state.is_visitor)


async def _identify(request: Request) -> Viewer | None:
    async def find(lookup: Callable[[Connection], Account | None]) -> Viewer | None:
        def read() -> Account | None:
            with request.app.state.workspace.warehouse.reading() as connection:
                return lookup(connection)

        account = await run_in_threadpool(read)
        return Viewer.of(account, request.state.language) if account else None

    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer" and is_under(request, "/api"):
        request.state.has_token = True
        return await find(lambda connection: holder(connection, "token", token.strip()))
    if not request.app.state.airflow_login:
        secret = request.cookies.get(cookies.SESSION, "")
        return await find(lambda db: holder(db, "session", secret)) if secret else None
    if (user := await request.app.state.airflow_login(request)) is None:
        return None
    mapped = app_account.c.airflow_user == user.name
    if viewer := await find(lambda connection: next(iter(accounts(connection, mapped)), None)):
        return viewer
    if not user.is_admin:
        raise Problem(403, "web.error.unmapped", user=user.name)
    # No account's name has a colon, so the logs cannot mistake the two.
    return Viewer(f"airflow:{user.name}", Role.ADMIN, request.state.language)


def _language(request: Request) -> str:
    accepted = re.findall(r"(?:^|,)\s*([a-z]+)", request.headers.get("accept-language", "").lower())
    wishes = request.query_params.get("ui"), request.cookies.get(cookies.LANGUAGE), *accepted
    return next((wish for wish in wishes if wish and wish in LANGUAGES), LANGUAGES[0])


def _with_headers(request: Request, own: list[tuple[bytes, bytes]]) -> list[tuple[bytes, bytes]]:
    """A route's own header wins over a default."""
    names = {name.decode().lower() for name, _ in own}
    added = Response(status_code=204, headers={k: v for k, v in _HEADERS.items() if k not in names})
    # The files that a page loads must not replace the token that its forms carry.
    is_page = any(value.startswith(b"text/html") for _, value in own)
    if is_page and not request.cookies.get(cookies.CSRF):
        cookies.set_cookie(request, added, cookies.CSRF, request.state.csrf)
    if "ui" in request.query_params:
        cookies.set_cookie(request, added, cookies.LANGUAGE, request.state.language, _YEAR)
    return own + added.raw_headers
