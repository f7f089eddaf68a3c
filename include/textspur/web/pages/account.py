"""One's own account: what it may see, and a new password."""

from fastapi import APIRouter, Request, Response

from textspur.warehouse import accounts
from textspur.warehouse import accounts_secrets as secrets
from textspur.web.context import CurrentViewer, SharedWorkspace, log_access
from textspur.web.forms import Text
from textspur.web.pages.login import start_session
from textspur.web.problem import Problem
from textspur.web.rendering import redirect, render
from textspur.web.visitors import sender

router = APIRouter(prefix="/account")


@router.get("")
def own_account(request: Request) -> Response:
    return _page(request)


@router.post("")
def change_password(
    request: Request,
    viewer: CurrentViewer,
    workspace: SharedWorkspace,
    current: Text = "",
    password: Text = "",
    repeated: Text = "",
) -> Response:
    try:
        if password != repeated:
            raise accounts.AccountError("not_repeated")
        hashed = secrets.hash_password(password)
        if not secrets.check_password(
            workspace.warehouse, viewer.account, current, sender(request)
        ):
            raise accounts.AccountError("wrong_password")
    except accounts.AccountError as error:
        return _page(request, error)
    except secrets.Throttled:
        raise Problem(429, "web.login.throttled") from None
    workspace.warehouse.write(lambda its: accounts.set_password(its, viewer.account, hashed))
    log_access(request, "password", detail=viewer.account)
    response = redirect(request, "/account", notice="admin.users.password_set")
    start_session(request, response, viewer.account)
    return response


def _page(request: Request, error: accounts.AccountError | None = None) -> Response:
    if request.app.state.airflow_login:
        raise Problem(404)
    with request.app.state.workspace.warehouse.reading() as connection:
        account = accounts.account_named(connection, request.state.viewer.account)
    values = {"account": account, "error": error, "shortest": secrets.SHORTEST_PASSWORD}
    return render(request, "account.html", 400 if error else 200, **values)
