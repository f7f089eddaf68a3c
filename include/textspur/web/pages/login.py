"""Logging in and out, and the health check."""

import re

from fastapi import APIRouter, Request, Response
from sqlalchemy import select
from sqlalchemy.exc import DBAPIError

from textspur.outcome import TextspurError
from textspur.warehouse import accounts_secrets as secrets
from textspur.warehouse.accounts import account_named
from textspur.warehouse.accounts_schema import app_account
from textspur.web import cookies
from textspur.web.context import SharedWorkspace, log_access
from textspur.web.forms import Text
from textspur.web.problem import Problem
from textspur.web.rendering import redirect, render
from textspur.web.viewer import Viewer
from textspur.web.visitors import sender

router = APIRouter()
# A browser reads // and /\ as the start of another host, and drops tabs and line ends first.
_OWN_PATH = re.compile(r"/(?![/\\])[!-~]*")


@router.get("/login")
def login_page(request: Request, workspace: SharedWorkspace, next: str = "") -> Response:
    if request.app.state.airflow_login:
        return redirect(request, "/")
    with workspace.warehouse.reading() as connection:
        is_new = connection.scalar(select(app_account.c.account_key).limit(1)) is None
    return render(request, "login.html", next=next, name="", error="", is_new=is_new)


@router.post("/login")
def log_in(
    request: Request,
    workspace: SharedWorkspace,
    name: Text = "",
    password: Text = "",
    next: Text = "",
) -> Response:
    if request.app.state.airflow_login:
        raise Problem(404)
    try:
        if secrets.check_password(workspace.warehouse, name, password, sender(request)):
            response = redirect(request, next if _OWN_PATH.fullmatch(next) else "/")
            request.state.viewer = start_session(request, response, name)
            log_access(request, "login")
            return response
        status, error = 401, "web.login.wrong"
    except secrets.Throttled:
        status, error = 429, "web.login.throttled"
    return render(request, "login.html", status, next=next, name=name, error=error, is_new=False)


@router.post("/logout")
def log_out(request: Request, workspace: SharedWorkspace) -> Response:
    secret = request.cookies.get(cookies.SESSION, "")
    workspace.warehouse.write(lambda connection: secrets.end_session(connection, secret))
    response = redirect(request, "/login", notice="web.login.left")
    cookies.set_cookie(request, response, cookies.SESSION, "", 0)
    return response


@router.get("/health")
def health(workspace: SharedWorkspace, response: Response) -> dict[str, str]:
    try:
        with workspace.warehouse.reading() as connection:
            connection.execute(select(1))
    except DBAPIError, TextspurError:
        response.status_code = 503
        return {"status": "unavailable"}
    return {"status": "ok"}


def start_session(request: Request, response: Response, name: str) -> Viewer:
    warehouse = request.app.state.workspace.warehouse
    secret = warehouse.write(lambda connection: secrets.issue(connection, name, "session"))
    cookies.set_cookie(request, response, cookies.SESSION, secret)
    with warehouse.reading() as connection:
        return Viewer.of(account_named(connection, name), request.state.language)
