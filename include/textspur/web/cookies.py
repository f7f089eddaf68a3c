"""The app's cookies. No script can read one."""

from fastapi import Request, Response

SESSION = "textspur_session"
CSRF = "textspur_csrf"
LANGUAGE = "textspur_language"
BASKET = "textspur_basket"
NOTICE = "textspur_notice"


def set_cookie(
    request: Request, response: Response, name: str, value: str, seconds: int | None = None
) -> None:
    """Zero `seconds` removes it."""
    response.set_cookie(
        name,
        value,
        max_age=seconds,
        path=request.scope.get("root_path") or "/",
        secure=request.url.scheme == "https",
        httponly=True,
        samesite="lax",
    )
