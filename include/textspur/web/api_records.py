"""What the API answers, as far as the viewer may see it. Keys are strings, for JavaScript."""

from datetime import datetime
from typing import Any

import msgspec
from msgspec import structs
from pydantic import BaseModel, Field
from sqlalchemy import Connection, Row, Select, select

from textspur.labels import Labels
from textspur.messages import translate
from textspur.outcome import Reason, Status
from textspur.report.audience import BLANK, Audience
from textspur.report.sources import SHOWN_WITH_SOURCE, Sources
from textspur.reuse.passage import Excluded, Kind
from textspur.runner.adding import Added, Effect
from textspur.screening.archive import Archive
from textspur.screening.assessment import Assessment
from textspur.screening.records import match_records
from textspur.warehouse import schema
from textspur.warehouse.writes import in_groups
from textspur.web.accepting import MOST_SCANNED_PAGES
from textspur.web.viewer import Viewer

_submission = schema.fact_submission.c


class Outcome(BaseModel):
    path: str
    status: Status
    reason: Reason | None = None
    advice: str | None = Field(None, description="What to do about `reason`.")
    screening: str | None = Field(None, description="Screened, partly screened or not screened.")
    share: float | None = Field(None, description="From 0 to 1. Null is unknown, not 0.")


class Submitter(BaseModel):
    id: str | None
    name: str | None


class Document(Outcome):
    key: str | None = Field(None, description="Of this version. Null if it was not stored.")
    id: str | None = None
    collection: str | None = None
    version: int | None = None
    is_current: bool | None = None
    semester: str | None = None
    course: str | None = None
    submitters: list[Submitter] = []
    submitted: datetime | None = None
    extras: dict[str, Any] = {}
    sha256: str | None = None
    format: str | None = None
    pages: int | None = None
    title: str | None = None
    language: str | None = None
    review: str | None = None


class AddedDocument(Document):
    effect: Effect


class Passage(BaseModel):
    offset: int = Field(description="In code points of the document's text.")
    length: int
    page: int | None
    text: str
    source_offset: int | None
    source_length: int
    source_page: int | None
    source_text: str | None = Field(description="Of a restricted source, with names blanked.")
    kind: Kind
    excluded: Excluded | None = Field(description="Why it does not count.")


class Source(BaseModel):
    is_restricted: bool = Field(description="It is not granted to you, so it is not named.")
    source_key: str | None = None
    source_path: str | None = None
    source_collection: str | None = None
    source_version: int | None = None
    is_identical: bool
    share: float
    own_share: float
    traces: list[dict[str, Any]] = []
    review: str | None


class Match(Source):
    passages: list[Passage]


def documents_query(viewer: Viewer) -> Select:
    return (
        select(schema.fact_submission, *schema.dim_document.c["format", "pages", "title"])
        .add_columns(schema.dim_collection.c.name.label("collection"), schema.dim_collection.c.kind)
        .add_columns(*schema.fact_screening.c["state", "share", "review"])
        .add_columns(schema.fact_document.c.language_key)
        .join_from(schema.fact_submission, schema.dim_collection)
        .outerjoin(schema.dim_document)
        .outerjoin(schema.fact_document)
        .outerjoin(schema.fact_screening)
        .where(viewer.sees())
    )


def outcome(viewer: Viewer, path: str, reason: Reason | None) -> dict[str, Any]:
    return {
        "path": path,
        "status": reason.status if reason else Status.OK,
        "reason": reason,
        "advice": reason and translate(viewer.language, f"outcome.advice.{reason}"),
    }


def outcome_of_check(viewer: Viewer, path: str, reason: Reason | None) -> dict[str, Any]:
    """A check stores nothing, so no later run will read the scans that it has left."""
    fields = outcome(viewer, path, reason)
    if reason in (Reason.OCR_PENDING, Reason.OCR_MISSING):
        fields["advice"] = translate(
            viewer.language, f"pages.check.{reason}", most=MOST_SCANNED_PAGES
        )
    return fields


def document_fields(viewer: Viewer, row: Row) -> dict[str, Any]:
    labels = msgspec.json.decode(row.labels, type=Labels)
    same = "collection version is_current submitted sha256 format pages title share review".split()
    is_screened = row.kind == "submissions" and row.is_current
    return {
        **outcome(viewer, row.path, Reason(row.reason) if row.reason else None),
        **{name: getattr(row, name) for name in same},
        "key": str(row.submission_key),
        "id": row.external_id,
        "semester": labels.semester.name if labels.semester else None,
        "course": labels.course,
        "submitters": [{"id": one.identifier, "name": one.name} for one in labels.submitters],
        "extras": row.extras or {},
        "language": row.language_key,
        "screening": row.state or ("not screened" if is_screened else None),
    }


def added_documents(
    connection: Connection, viewer: Viewer, added: list[Added]
) -> list[AddedDocument]:
    stored = {
        row.submission_key: document_fields(viewer, row)
        for keys in in_groups(one.submission_key for one in added if one.submission_key)
        for row in connection.execute(
            documents_query(viewer).where(_submission.submission_key.in_(keys))
        )
    }

    def left_out(one: Added) -> dict[str, Any]:
        if one.effect is Effect.SKIPPED:
            return outcome(viewer, one.path, Reason.SYSTEM_FILE)
        advice = translate(viewer.language, "upload.error.erased")
        return {"path": one.path, "status": Status.SKIPPED, "advice": advice}

    return [
        AddedDocument(effect=one.effect, **(stored.get(one.submission_key) or left_out(one)))
        for one in added
    ]


def matches(viewer: Viewer, assessment: Assessment, archive: Archive) -> list[Match]:
    """They tell no more than the report does."""
    sources = Sources(assessment, archive, Audience(sees=viewer.sees()))
    listed = structs.replace(assessment, matches=[source.match for source in sources.listed])
    found, text = [], assessment.document.text
    for source, record in zip(sources.listed, match_records(listed, archive), strict=True):
        match = source.match
        theirs = archive.texts[match.source.document_key].document.text
        for passage, its in zip(match.passages, record["passages"], strict=True):
            quoted = theirs[passage.source_offset : passage.source_end]
            its |= {"text": text[passage.offset : passage.end], "source_text": quoted}
            if source.is_restricted:
                is_shown = passage.excluded in SHOWN_WITH_SOURCE
                its["source_text"] = sources.cover(quoted).replace(BLANK, "█") if is_shown else None
                its["source_offset"] = its["source_page"] = None
        record |= {"review": match.review, "source_key": str(match.source.submission_key)}
        found.append(Match(**source_fields(record, not source.is_restricted)))
    return found


def source_fields(record: dict[str, Any], is_granted: bool) -> dict[str, Any]:
    if is_granted:
        return record | {"is_restricted": False, "traces": msgspec.to_builtins(record["traces"])}
    shown = {k: v for k, v in record.items() if not k.startswith("source_") and k != "traces"}
    return shown | {"is_restricted": True}
