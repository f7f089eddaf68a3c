"""A submission beside one source, and the examiner's decisions on it."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response
from sqlalchemy import select

from textspur.report.excerpts import marked, pages_of
from textspur.report.sources import SHOWN_WITH_SOURCE
from textspur.reuse.passage import Excluded, Passage
from textspur.screening import asking
from textspur.screening.decisions import Verdict
from textspur.warehouse.schema import fact_screening
from textspur.web.comparison import Comparison
from textspur.web.context import CurrentViewer, Key, SharedWorkspace, log_access
from textspur.web.paging import PageNumber
from textspur.web.problem import Problem
from textspur.web.rendering import redirect, render

router = APIRouter()

_PATH = "/findings/{submission_key}/{source_submission_key}"
_LISTED = 100


@router.get(_PATH)
def show(
    request: Request,
    viewer: CurrentViewer,
    workspace: SharedWorkspace,
    submission_key: Key,
    source_submission_key: Key,
    passage: PageNumber | None = None,
    part: PageNumber = 1,
) -> Response:
    finding = Comparison(workspace, viewer, submission_key, source_submission_key)
    query = select(fact_screening).filter_by(submission_key=submission_key)
    with workspace.warehouse.reading() as connection:
        screening = connection.execute(query).first()
    log_access(request, "finding", submission_key, source_submission_key)
    passages, values = finding.match.passages, {}
    main = [at for at, one in enumerate(passages, 1) if one.excluded in SHOWN_WITH_SOURCE]
    if passages:
        number = min(passage or next(iter(main), 1), len(passages))
        current, first = passages[number - 1], (number - 1) // _LISTED * _LISTED
        parts = finding.parts(current)
        part = min(part, len(parts))
        values = {
            "number": number,
            "current": current,
            "identity": _identity(current),
            "part": part,
            "parts_count": len(parts),
            "sides": finding.sides(current, parts[part - 1]),
            "listed": list(enumerate(passages, 1))[first : first + _LISTED],
            "before": max((at for at in main if at < number), default=None),
            "after": min((at for at in main if at > number), default=None),
        }
    return render(
        request,
        "finding.html",
        work=finding.work,
        document=finding.document,
        source=finding.source,
        match=finding.match,
        screening=screening,
        pages_of=lambda one: pages_of(finding.document, one.offset, one.end),
        covered=lambda text: marked(finding.sources.cover(text)),
        **values,
    )


@router.post(_PATH)
def decide(
    request: Request,
    viewer: CurrentViewer,
    workspace: SharedWorkspace,
    submission_key: Key,
    source_submission_key: Key,
    verdict: Annotated[Verdict, Form()],
    reason: Annotated[str, Form(max_length=5_000)] = "",
    passage: Annotated[str, Form()] = "",
) -> Response:
    """On one passage, which is named by its offsets, or else on the whole source."""
    finding = Comparison(workspace, viewer, submission_key, source_submission_key)
    if verdict is Verdict.DISMISSED and not reason.strip():
        raise Problem(422, "finding.needs_reason")
    match, text = finding.match, finding.document.text
    chosen = {
        number: one
        for number, one in enumerate(match.passages, 1)
        if one.excluded in (None, Excluded.DISMISSED) and passage in ("", _identity(one))
    }
    # A passage that was dismissed on its own keeps its reason, unless all is reopened.
    counting = [one for one in chosen.values() if not one.excluded and verdict is not Verdict.OPEN]
    quoted = [text[one.offset : one.end] for one in counting or chosen.values()]
    if not quoted and (passage or not finding.source.traces):
        raise Problem(409, "finding.changed")
    work, said = finding.work, reason.strip()
    asking.decide(workspace, work, match.source, quoted or [""], verdict, said, viewer.account)
    log_access(request, "decide", submission_key, source_submission_key, verdict.value)
    path = f"/findings/{submission_key}/{source_submission_key}"
    shown = next(iter(chosen)) if passage else None
    return redirect(request, path, f"finding.saved.{verdict}", passage=shown)


def _identity(passage: Passage) -> str:
    """Unlike its number, this does not come to mean another passage while the page is open."""
    return f"{passage.offset}-{passage.end}"
