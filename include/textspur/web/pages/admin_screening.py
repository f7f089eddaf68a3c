"""The settings of screening."""

import logging
import threading
from typing import Annotated

import msgspec
from fastapi import APIRouter, Depends, Request, Response
from sqlalchemy import select

from textspur.screening.asking import catch_up
from textspur.screening.settings import screening_settings, store_settings
from textspur.settings import Screening
from textspur.warehouse.schema import etl_screening
from textspur.web.context import SharedWorkspace, log_access
from textspur.web.problem import Problem
from textspur.web.rendering import redirect, render
from textspur.workspace import Workspace

router = APIRouter(prefix="/admin/screening")
_KINDS = {
    field.name: msgspec.inspect.type_info(field.type) for field in msgspec.structs.fields(Screening)
}
_SWITCHES = [name for name, kind in _KINDS.items() if isinstance(kind, msgspec.inspect.BoolType)]
_NUMBERS = {name: kind for name, kind in _KINDS.items() if name not in _SWITCHES}
_catching_up = threading.Lock()
_log = logging.getLogger(__name__)


async def _sent(request: Request) -> Screening | None:
    form = await request.form()
    if "reset" in form:
        return None
    values = {name: name in form for name in _SWITCHES} | {n: form.get(n) for n in _NUMBERS}
    try:
        return msgspec.convert(values, Screening, strict=False)
    except msgspec.ValidationError as error:
        raise Problem(422, "web.error.invalid", causes=str(error)) from None


@router.get("")
def settings(request: Request, workspace: SharedWorkspace) -> Response:
    with workspace.warehouse.reading() as connection:
        due = connection.scalar(select(etl_screening.c.is_due).filter_by(is_due=True).limit(1))
    return render(
        request,
        "admin/screening.html",
        settings=screening_settings(workspace),
        from_file=workspace.settings.screening,
        switches=_SWITCHES,
        numbers=_NUMBERS,
        is_due=due or _catching_up.locked(),
    )


@router.post("")
def save(
    request: Request, workspace: SharedWorkspace, sent: Annotated[Screening | None, Depends(_sent)]
) -> Response:
    before = msgspec.structs.asdict(screening_settings(workspace))
    store_settings(workspace, sent)
    after = msgspec.structs.asdict(screening_settings(workspace))
    if changed := [f"{name}={value}" for name, value in after.items() if value != before[name]]:
        log_access(request, "settings", detail=", ".join(changed))
        # It may end with the server: what is due is on record, and the next run finishes it.
        threading.Thread(target=_follow, args=(workspace,), name="screening", daemon=True).start()
    return redirect(request, "/admin/screening", "web.saved")


def _follow(workspace: Workspace) -> None:
    with _catching_up:
        try:
            catch_up(workspace)
        except Exception as error:
            _log.error("Screening stopped with %s. The next run goes on.", type(error).__name__)
