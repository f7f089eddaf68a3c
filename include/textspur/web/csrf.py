"""A request that changes something must come from one of the app's own pages."""

import hmac

from fastapi import Request

from textspur.web import cookies
from textspur.web.problem import Problem


async def check_csrf(request: Request) -> None:
    # A browser never adds a bearer token by itself.
    if request.method in ("GET", "HEAD") or request.state.has_token:
        return
    sent = request.headers.get("x-csrf-token") or (await request.form()).get("csrf")
    expected = request.cookies.get(cookies.CSRF)
    if not (
        _is_same_origin(request)
        and isinstance(sent, str)
        and expected
        and hmac.compare_digest(sent.encode(), expected.encode())
    ):
        raise Problem(403, "web.error.csrf")


def _is_same_origin(request: Request) -> bool:
    """The token is not enough: any other host in the university's domain can plant a cookie."""
    if site := request.headers.get("sec-fetch-site"):
        return site in ("same-origin", "none")
    origin = request.headers.get("origin")
    return origin is None or origin.partition("://")[2] == request.headers.get("host")
