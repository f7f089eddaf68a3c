"""Templates, and addresses that also work under the Airflow plugin's prefix."""

from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlencode

from fastapi import Request
from fastapi.responses import HTMLResponse, RedirectResponse
from markupsafe import Markup
from starlette.routing import get_route_path

from textspur.messages import catalogue, translate
from textspur.outcome import TextspurError
from textspur.report.templating import templates
from textspur.web import cookies
from textspur.web.context import is_under
from textspur.web.money import money
from textspur.web.room import room_of

_FOLDER = Path(__file__).parent / "templates"


def render(request: Request, template: str, status: int = 200, /, **values: Any) -> HTMLResponse:
    language = request.state.language
    notice = request.cookies.get(cookies.NOTICE, "")
    is_notice = notice in catalogue() and "{" not in str(catalogue()[notice][language])
    frame = {
        "request": request,
        "viewer": request.state.viewer,
        "is_visitor": request.state.is_visitor,
        "has_room": partial(_has_room, request),
        "money": partial(money, language),
        "in_airflow": bool(request.app.state.airflow_login),
        "notice": translate(language, notice) if is_notice else "",
        "url": partial(url, request),
        "here": partial(here, request),
        "is_under": partial(is_under, request),
        "csrf_token": request.state.csrf,
        "csrf": Markup('<input type="hidden" name="csrf" value="{}">').format(request.state.csrf),
    }
    page = templates(_FOLDER, language).get_template(template).render(frame | values)
    response = HTMLResponse(page, status)
    if notice:
        cookies.set_cookie(request, response, cookies.NOTICE, "", 0)
    return response


def _has_room(request: Request) -> bool:
    """An error page asks this too, and must show although the warehouse is down."""
    with suppress(TextspurError), request.app.state.workspace.warehouse.reading() as connection:
        return bool(room_of(connection, request.state.viewer).names)
    return False


def url(request: Request, path: str, /, **query: object) -> str:
    """Parameters that are None or empty are left out, and a list repeats its name."""
    given = {name: value for name, value in query.items() if value not in (None, "", [])}
    root = request.scope.get("root_path", "")
    return root + path + (f"?{urlencode(given, doseq=True)}" if given else "")


def here(request: Request, /, **changes: object) -> str:
    """This page with some parameters changed. After a form was sent, the start page."""
    if request.method != "GET":
        return url(request, "/room" if request.state.is_visitor else "/", **changes)
    kept = {name: request.query_params.getlist(name) for name in request.query_params}
    # Two slashes at the start would name another host.
    path = "/" + quote(get_route_path(request.scope).lstrip("/"))
    return url(request, path, **(kept | {"ui": None} | changes))


def redirect(request: Request, path: str, /, notice: str = "", **query: object) -> RedirectResponse:
    """`notice` is the key of a message with no placeholders, which the next page shows once."""
    response = RedirectResponse(url(request, path, **query), 303)
    if notice:
        cookies.set_cookie(request, response, cookies.NOTICE, notice, 60)
    return response
