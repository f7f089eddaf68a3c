"""The start page: the findings to review, what was loaded, and what was not and why."""

from fastapi import APIRouter, Request, Response
from sqlalchemy import Connection, Row, select

from textspur.outcome import Reason, Status
from textspur.screening.decisions import Verdict
from textspur.warehouse.orders import count_new
from textspur.warehouse.queries import is_on_record
from textspur.warehouse.schema import etl_run, fact_finding, fact_submission
from textspur.web.context import CurrentViewer, SharedWorkspace, log_access
from textspur.web.holdings import totals, unread_keys
from textspur.web.paging import Page, PageNumber, in_index_order, page_of, paginate
from textspur.web.rendering import render
from textspur.web.roster import Selection, lines, shortcut, size
from textspur.web.viewer import Viewer

router = APIRouter()
_FINDINGS_A_PAGE = 15
_source = fact_submission.alias("source")


@router.get("/")
def overview(
    request: Request,
    viewer: CurrentViewer,
    workspace: SharedWorkspace,
    review: Verdict = Verdict.OPEN,
    page: PageNumber = 1,
) -> Response:
    with workspace.warehouse.reading() as connection:
        by_status = totals(connection, viewer, "status")
        reasons = _reasons(connection, viewer)
        findings = _findings(connection, viewer, review, page)
        keys = {key for row in findings.rows for key in row[:2]}
        works = {line.key: line for line in lines(connection, viewer, list(keys))}
        new_orders = count_new(connection, viewer.sees_order())
        has_submissions = bool(size(connection, viewer, Selection()))
        run = _latest_run(connection) if viewer.is_admin else None
    if findings.rows:
        log_access(request, "overview")
    return render(
        request,
        "overview.html",
        counts={status.value: by_status[status] for status in Status},
        waiting=reasons.get(Reason.OCR_PENDING, 0),
        reasons=reasons,
        verdicts=list(Verdict),
        review=review,
        findings=findings,
        works=works,
        run=run,
        new_orders=new_orders,
        has_submissions=has_submissions,
    )


@router.get("/unread")
def unread(
    request: Request,
    viewer: CurrentViewer,
    workspace: SharedWorkspace,
    reason: Reason | None = None,
    page: PageNumber = 1,
) -> Response:
    with workspace.warehouse.reading() as connection:
        reasons = _reasons(connection, viewer)
        reason = reason or next(iter(reasons), None)
        keys = page_of(unread_keys(connection, viewer, reason) if reason else [], page)
        files = lines(connection, viewer, keys.rows)
    if files:
        log_access(request, "unread")
    return render(request, "unread.html", reasons=reasons, reason=reason, files=files, page=keys)


def _reasons(connection: Connection, viewer: Viewer) -> dict[Reason, int]:
    counts = totals(connection, viewer, "reason")
    return {reason: counts[reason] for reason in Reason if counts[reason]}


def _findings(connection: Connection, viewer: Viewer, review: Verdict, number: int) -> Page:
    finding, submission = fact_finding.c, fact_submission.c
    strength = finding["share", "trace_weight", "submission_key", "source_submission_key"]
    query = (
        select(
            *finding["submission_key", "source_submission_key"],
            *finding["share", "direction", "passages", "is_identical", "trace_weight"],
        )
        .join(fact_submission, submission.submission_key == finding.submission_key)
        .join(_source, _source.c.submission_key == finding.source_submission_key)
        .where(finding.review == review, is_on_record(fact_submission))
        .where(viewer.sees(), viewer.sees_finding(_source))
        .order_by(*(column.desc() for column in strength))
    )
    # The shortcut knows only the latest versions, and a confirmed finding outlasts its version.
    if review is not Verdict.CONFIRMED:
        query = query.where(shortcut(connection, viewer, Selection(), finding.submission_key))
    return paginate(connection, in_index_order(query), number, _FINDINGS_A_PAGE)


def _latest_run(connection: Connection) -> Row | None:
    query = select(etl_run).where(etl_run.c.finished.is_not(None), etl_run.c.summary.is_not(None))
    return connection.execute(query.order_by(etl_run.c.finished.desc()).limit(1)).first()
