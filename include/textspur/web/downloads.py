"""A file that the browser saves and does not show."""

from contextlib import suppress
from urllib.parse import quote

from fastapi import Response

from textspur.web.problem import Problem
from textspur.workspace import Workspace


def stored(workspace: Workspace, key: str | None) -> bytes:
    with suppress(FileNotFoundError):
        if key:
            return workspace.store.read(key)
    raise Problem(404)


def download(content: bytes, name: str, media_type: str = "application/octet-stream") -> Response:
    return Response(content, media_type=media_type, headers=attachment(name))


def attachment(name: str) -> dict[str, str]:
    return {"content-disposition": f"attachment; filename*=utf-8''{quote(name, safe='')}"}
