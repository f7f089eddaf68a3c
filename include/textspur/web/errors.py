"""Every error becomes a page that says what to do, or JSON under /api."""

import logging
from http import HTTPStatus

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from textspur.messages import catalogue, translate
from textspur.messages.said import SaidError
from textspur.outcome import TextspurError
from textspur.web.context import is_under
from textspur.web.problem import Problem
from textspur.web.rendering import render

_log = logging.getLogger(__name__)


def handle_errors(app: FastAPI) -> None:
    for kind in (Problem, HTTPException, RequestValidationError, TextspurError):
        app.add_exception_handler(kind, lambda r, error: problem_response(r, _problem(r, error)))


def problem_response(request: Request, problem: Problem) -> Response:
    status = problem.status
    general = f"web.status.{status if f'web.status.{status}.title' in catalogue() else 400}"
    message = translate(request.state.language, problem.key or f"{general}.text", **problem.values)
    if is_under(request, "/api") or request.headers.get("accept") == "application/json":
        is_named = problem.key and problem.key != "web.error.said"
        cause = problem.key.rpartition(".")[2] if is_named else HTTPStatus(status).name.lower()
        headers = {"www-authenticate": "Bearer"} if status == 401 else None
        return JSONResponse({"error": cause, "detail": message}, status, headers)
    return render(request, "error.html", status, heading=f"{general}.title", message=message)


def _problem(request: Request, error: Exception) -> Problem:
    if isinstance(error, Problem):
        return error
    if isinstance(error, SaidError):
        return Problem(422, error.key, **error.values)
    if isinstance(error, RequestValidationError):
        faults = error.errors()
        if any(fault["loc"][0] == "path" for fault in faults):
            return Problem(404)
        causes = (f"{'.'.join(map(str, f['loc'][1:] or f['loc']))}: {f['msg']}" for f in faults[:5])
        return Problem(422, "web.error.invalid", causes="; ".join(causes))
    if isinstance(error, HTTPException):
        if error.detail == HTTPStatus(error.status_code).phrase:
            return Problem(error.status_code)
        return Problem(error.status_code, "web.error.said", text=error.detail)
    if request.state.viewer is None:
        # It may name a server or a path, which is nothing for a stranger.
        _log.error("A request failed: %s", error)
        return Problem(500)
    return Problem(400, "web.error.said", text=str(error))
