"""Every report that leaves the server is kept, so that it can be shown what a board has read."""

from sqlalchemy import Connection, Select, func, select

from textspur.keys import key_of
from textspur.report.audience import Audience
from textspur.report.writing import report_on
from textspur.warehouse import changes
from textspur.warehouse.reports import app_report, app_report_file, report_object
from textspur.warehouse.schema import fact_submission
from textspur.warehouse.writes import in_groups, now, upsert
from textspur.web.problem import Problem
from textspur.web.viewer import Viewer
from textspur.workspace import Workspace


def issue_report(
    workspace: Workspace,
    viewer: Viewer,
    submission_key: int,
    language: str | None = None,
    pseudonymise: bool = False,
) -> bytes:
    """The same report to the same account is kept once."""
    with workspace.warehouse.reading() as connection:
        viewer.submission(connection, submission_key)
    audience = Audience(language or viewer.language, pseudonymise, viewer.sees())
    report = report_on(workspace, submission_key, audience)
    key, content = key_of(submission_key, viewer.account, report.html), report.html.encode()
    needs_grant = {submission_key: True} | {
        source.match.source.submission_key: not source.is_restricted for source in report.sources
    }
    row = {
        "report_key": key,
        "submission_key": submission_key,
        "issued": now(),
        "issued_by": viewer.account,
        "language": audience.language,
        "is_pseudonymised": pseudonymise,
        "share": report.assessment.share,
    }
    files = [
        {"report_key": key, "submission_key": file, "needs_grant": needs}
        for file, needs in needs_grant.items()
    ]

    def keep(connection: Connection) -> None:
        # An erasure takes this lock too, so it either finds the report or prevents it.
        changes.lock(connection)
        if _count_existing(connection, list(needs_grant)) < len(needs_grant):
            raise Problem(404)
        if not connection.scalar(select(app_report.c.report_key).filter_by(report_key=key)):
            upsert(connection, app_report, [row])
            upsert(connection, app_report_file, files)
            workspace.store.write(report_object(key), content)
            # A power cut must not leave the row without the report's only copy.
            with workspace.store.flushing([report_object(key)]):
                pass

    workspace.warehouse.write(keep)
    return content


def issued_reports(viewer: Viewer, submission_key: int) -> Select:
    """The latest first. `is_granted` is false where one tells more than the viewer may know."""
    files = app_report_file.c
    beyond_grants = (
        select(files.report_key)
        .join(fact_submission, fact_submission.c.submission_key == files.submission_key)
        .where(files.report_key == app_report.c.report_key, files.needs_grant, ~viewer.sees())
    )
    return (
        select(app_report, (~beyond_grants.exists()).label("is_granted"))
        .where(app_report.c.submission_key == submission_key)
        .order_by(app_report.c.issued.desc())
    )


def _count_existing(connection: Connection, submission_keys: list[int]) -> int:
    query, column = select(func.count()), fact_submission.c.submission_key
    return sum(
        connection.execute(query.where(column.in_(keys))).scalar_one()
        for keys in in_groups(submission_keys)
    )
