"""A file that the browser saves and does not show."""

from urllib.parse import quote

from fastapi import Response


def download(content: bytes, name: str, media_type: str = "application/octet-stream") -> Response:
    return Response(content, media_type=media_type, headers=attachment(name))


def attachment(name: str) -> dict[str, str]:
    return {"content-disposition": f"attachment; filename*=utf-8''{quote(name, safe='')}"}
