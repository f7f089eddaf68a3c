"""Accounts, with their grants, tokens and Airflow users."""

from collections.abc import Callable
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Form, Request, Response
from sqlalchemy import Connection, select

from textspur.warehouse import accounts
from textspur.warehouse import accounts_secrets as secrets
from textspur.warehouse.accounts import AccountError, Role, Scope
from textspur.warehouse.accounts_schema import app_account
from textspur.warehouse.schema import dim_collection, dim_course
from textspur.web.context import CurrentViewer, Key, SharedWorkspace, log_access
from textspur.web.forms import Text
from textspur.web.paging import PageNumber, page_of
from textspur.web.problem import Problem
from textspur.web.rendering import redirect, render

router = APIRouter(prefix="/admin")


def _account(workspace: SharedWorkspace, account_key: Key) -> accounts.Account:
    with workspace.warehouse.reading() as connection:
        if found := accounts.accounts(connection, app_account.c.account_key == account_key):
            return found[0]
    raise Problem(404)


Account = Annotated[accounts.Account, Depends(_account)]


@router.get("")
def admin(request: Request) -> Response:
    return redirect(request, "/admin/users")


@router.get("/users")
def users(request: Request, page: PageNumber = 1) -> Response:
    return _all_page(request, page)


@router.post("/users")
def add(
    request: Request,
    workspace: SharedWorkspace,
    name: Text = "",
    role: Annotated[Role, Form()] = Role.EXAMINER,
    password: Text = "",
) -> Response:
    try:
        hashed = secrets.hash_password(password) if password else None
        workspace.warehouse.write(lambda its: accounts.add_account(its, name, role, hashed))
    except AccountError as error:
        return _all_page(request, 1, name, error)
    log_access(request, "add_account", detail=f"{name}: {role}")
    return redirect(request, f"/admin/users/{accounts.account_key(name)}", "admin.users.added")


@router.get("/users/{account_key}")
def user(request: Request, account: Account) -> Response:
    return _own_page(request, account)


@router.post("/users/{account_key}/details")
def change(
    request: Request,
    viewer: CurrentViewer,
    account: Account,
    role: Annotated[Role, Form()],
    airflow_user: Text = "",
) -> Response:
    def work(connection: Connection) -> None:
        if account.name == viewer.account and role != account.role:
            raise AccountError("own")
        accounts.set_role(connection, account.name, role)
        accounts.map_airflow_user(connection, account.name, airflow_user)

    return _apply(request, account, work, "change_account", role, airflow_user)


@router.post("/users/{account_key}/password")
def set_password(request: Request, account: Account, password: Text = "") -> Response:
    try:
        hashed = secrets.hash_password(password)
    except AccountError as error:
        return _own_page(request, account, error=error)
    return _apply(
        request, account, lambda its: accounts.set_password(its, account.name, hashed), "password"
    )


@router.post("/users/{account_key}/grants")
def change_grants(
    request: Request,
    account: Account,
    scope: Annotated[Scope, Form()],
    target: Text = "",
    revoke: Annotated[bool, Form()] = False,
) -> Response:
    act = accounts.revoke if revoke else accounts.grant
    return _apply(
        request, account, lambda its: act(its, account.name, scope, target), act.__name__, target
    )


@router.post("/users/{account_key}/tokens")
def issue_token(
    request: Request, workspace: SharedWorkspace, account: Account, label: Text = ""
) -> Response:
    token = workspace.warehouse.write(lambda its: secrets.issue(its, account.name, "token", label))
    log_access(request, "token", detail=account.name)
    return _own_page(request, account, token=token)


@router.post("/users/{account_key}/tokens/revoke")
def revoke_token(request: Request, account: Account, token: Text = "") -> Response:
    return _apply(
        request, account, lambda its: secrets.revoke_token(its, account.name, token), "end_token"
    )


@router.post("/users/{account_key}/remove")
def remove(
    request: Request,
    viewer: CurrentViewer,
    workspace: SharedWorkspace,
    account: Account,
    sure: Annotated[bool, Form()] = False,
) -> Response:
    if account.name == viewer.account or not sure:
        return _own_page(request, account, error=AccountError("own" if sure else "not_sure"))
    workspace.warehouse.write(lambda its: accounts.remove_account(its, account.name))
    log_access(request, "remove_account", detail=account.name)
    return redirect(request, "/admin/users", "admin.users.removed")


def _apply(
    request: Request,
    account: accounts.Account,
    work: Callable[[Connection], None],
    action: str,
    *details: str,
) -> Response:
    try:
        request.app.state.workspace.warehouse.write(work)
    except AccountError as error:
        return _own_page(request, account, error=error)
    log_access(request, action, detail=" · ".join(filter(None, (account.name, *details))))
    return redirect(request, f"/admin/users/{account.key}", "web.saved")


def _all_page(
    request: Request, number: int, name: str = "", error: AccountError | None = None
) -> Response:
    with request.app.state.workspace.warehouse.reading() as connection:
        page = page_of(accounts.accounts(connection), number)
    return _render(request, "admin/users.html", error, page=page, name=name)


def _own_page(
    request: Request, account: accounts.Account, token: str = "", error: AccountError | None = None
) -> Response:
    with request.app.state.workspace.warehouse.reading() as connection:
        known = {
            scope: connection.execute(
                select(*table.primary_key, table.c.name).order_by("name")
            ).all()
            for scope, table in ((Scope.COLLECTION, dim_collection), (Scope.COURSE, dim_course))
        }
        tokens = secrets.tokens(connection, account.name)
    values = {"account": account, "known": known, "tokens": tokens, "token": token}
    return _render(request, "admin/user.html", error, **values)


def _render(request: Request, template: str, error: AccountError | None, **values: Any) -> Response:
    values |= {"error": error, "shortest": secrets.SHORTEST_PASSWORD}
    return render(request, template, 400 if error else 200, **values)
