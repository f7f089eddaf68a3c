"""What a route can ask for by annotating a parameter, and the access log."""

from typing import Annotated

from fastapi import Depends, Request
from pydantic import Field
from sqlalchemy import insert
from starlette.routing import get_route_path

from textspur.warehouse.accounts_schema import app_access
from textspur.warehouse.schema import NAME_LENGTH
from textspur.warehouse.writes import now
from textspur.web.viewer import Viewer
from textspur.workspace import Workspace


async def _viewer(request: Request) -> Viewer:
    return request.state.viewer


async def _workspace(request: Request) -> Workspace:
    return request.app.state.workspace


CurrentViewer = Annotated[Viewer, Depends(_viewer)]
SharedWorkspace = Annotated[Workspace, Depends(_workspace)]
Key = Annotated[int, Field(ge=0, lt=2**63)]


def is_under(request: Request, section: str) -> bool:
    """Whether the path, without the plugin's prefix, is `section` or lies below it."""
    return f"{get_route_path(request.scope)}/".startswith(f"{section}/")


def log_access(
    request: Request,
    action: str,
    submission_key: int | None = None,
    source_key: int | None = None,
    detail: str = "",
) -> None:
    """`detail` outlasts an erasure, so it never holds a student's name, path or text."""
    entry = insert(app_access).values(
        happened=now(),
        account=request.state.viewer.account,
        action=action,
        submission_key=submission_key,
        source_key=source_key,
        detail=detail[:NAME_LENGTH] or None,
    )
    request.app.state.workspace.warehouse.write(lambda connection: connection.execute(entry))
