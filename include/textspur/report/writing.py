"""Write the report: one HTML file that needs nothing else."""

from datetime import UTC, datetime
from functools import partial
from importlib.metadata import version
from pathlib import Path

import msgspec
from msgspec import Struct
from sqlalchemy import select

from textspur.document import Document
from textspur.labels import Labels
from textspur.outcome import Reason, TextspurError
from textspur.report import bar
from textspur.report.audience import Audience
from textspur.report.circumstances import holdings, pages_without_text, person_flags
from textspur.report.excerpts import marked
from textspur.report.passages import chapters, exclusions
from textspur.report.sources import Source, Sources
from textspur.report.style import stored_style_plot, style_plot
from textspur.report.templating import templates
from textspur.screening import asking
from textspur.screening.archive import Archive
from textspur.screening.assessment import Assessment, State
from textspur.screening.works import Work
from textspur.settings import Kind
from textspur.warehouse.schema import dim_collection, fact_submission
from textspur.workspace import Workspace


class Report(Struct):
    html: str
    assessment: Assessment
    # Every source that it names or quotes.
    sources: list[Source]


def report_on(workspace: Workspace, submission_key: int, audience: Audience) -> Report:
    """An archived submission, even one that could not be read."""
    query = (
        select(fact_submission, *dim_collection.c["name", "kind"])
        .join_from(fact_submission, dim_collection)
        .where(fact_submission.c.submission_key == submission_key)
    )
    with workspace.warehouse.reading() as connection:
        row = connection.execute(query).first()
    if row is None or row.kind != Kind.SUBMISSIONS:
        raise TextspurError("Only the files in a collection of submissions are screened.")
    if work := asking.find_work(workspace, submission_key):
        return write_report(*asking.assess(workspace, work), audience, row.sha256)
    labels = msgspec.json.decode(row.labels, type=Labels)
    work = Work(submission_key=submission_key, path=row.path, collection=row.name, labels=labels)
    unread = Assessment(
        work=work,
        document=Document(
            format="", text="", paragraphs=[], reason=Reason(row.reason), detail=row.detail or ""
        ),
        state=State.NOT,
        share=None,
        body_length=0,
        counted_length=0,
        matches=[],
        flags=[],
    )
    return write_report(unread, Archive(workspace), audience, row.sha256)


def write_report(
    assessment: Assessment, archive: Archive, audience: Audience, sha256: str | None = None
) -> Report:
    """`sha256` lets a board tell which file was screened."""
    work, document = assessment.work, assessment.document
    sources = Sources(assessment, archive, audience)
    with archive.workspace.warehouse.reading() as connection:
        strangers = person_flags(connection, work.submission_key)
        compared = holdings(connection, work, audience)
    if audience.pseudonymise:
        sources.veil.cover_people(name for _, names in strangers for name in names)
        strangers = [(flag, []) for flag, _ in strangers]
    # For a file that is only being checked, its twin in the archive may be the very same work.
    twins = [one for one in sources.listed if one.match.is_identical and not work.submission_key]
    ranked = sources.listed[len(twins) :]
    if sha256 and document.extraction:
        style = stored_style_plot(archive.workspace, sha256, document.extraction)
    else:
        style = style_plot(document)
    template = templates(Path(__file__).parent / "templates", audience.language)
    html = template.get_template("report.html").render(
        assessment=assessment,
        work=work,
        document=document,
        sha256=sha256,
        audience=audience,
        twins=twins,
        ranked=ranked,
        chapters={
            reason: [chapter for chapter in its if chapter.source.number > len(twins)]
            for reason, its in chapters(document, sources).items()
        },
        exclusions=list(exclusions(assessment, sources)),
        excluded=[p for match in assessment.matches for p in match.passages if p.excluded],
        flags=[*((flag, []) for flag in (*document.flags, *assessment.flags)), *strangers],
        unread=pages_without_text(document),
        compared=compared,
        style=style,
        deep=asking.deep_coverage(archive.workspace) if assessment.is_deep else None,
        settings=archive.settings,
        stretches=partial(bar.stretches, document),
        ticks=bar.ticks(document),
        veiled=lambda text: marked(sources.veil(text)),
        covered=lambda text: marked(sources.cover(text)),
        today=datetime.now(UTC).date(),
        version=version("textspur"),
    )
    return Report(html, assessment, sources.listed)
