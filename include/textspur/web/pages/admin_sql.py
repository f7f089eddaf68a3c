"""The SQL console's page."""

from fastapi import APIRouter, Request, Response

from textspur.web import console
from textspur.web.console.mysql import setup_statements
from textspur.web.context import SharedWorkspace, log_access
from textspur.web.forms import Text
from textspur.web.problem import Problem
from textspur.web.rendering import render

router = APIRouter(prefix="/admin/sql")
_EXAMPLE = """SELECT status, reason, COUNT(*) AS files
FROM fact_submission
WHERE is_current
GROUP BY status, reason"""


@router.get("")
def empty_console(request: Request) -> Response:
    return _page(request, _EXAMPLE)


@router.post("")
def run_query(request: Request, workspace: SharedWorkspace, sql: Text = "") -> Response:
    # Without the query, which may name a student.
    log_access(request, "sql")
    try:
        return _page(request, sql, result=console.run(workspace.warehouse, sql))
    except Problem as problem:
        return _page(request, sql, problem=problem)


def _page(
    request: Request, sql: str, result: console.Result | None = None, problem: Problem | None = None
) -> Response:
    warehouse, tables = request.app.state.workspace.warehouse, console.open_tables()
    needs_account = warehouse.engine.name != "sqlite" and not console.account_url(warehouse)
    return render(
        request,
        "admin/sql.html",
        problem.status if problem else 200,
        sql=sql,
        result=result,
        problem=problem,
        tables=tables,
        setup=setup_statements(warehouse.engine.url.database, tables) if needs_account else "",
        variable=console.VARIABLE,
        rows=console.ROWS,
        seconds=console.SECONDS,
    )
