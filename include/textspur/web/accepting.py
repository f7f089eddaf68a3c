"""Add or check a document for a viewer. The API and the upload page both come here."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import IO, NamedTuple

import msgspec
from fastapi import Request
from sqlalchemy import select

from textspur.labels import Claim, Labels
from textspur.outcome import Reason, Refusal
from textspur.runner.adding import Added, Adding, with_id
from textspur.runner.upload import Upload, unpacked
from textspur.runner.upload_paths import locate, require_file
from textspur.screening import asking
from textspur.screening.archive import Archive
from textspur.screening.assessment import Assessment
from textspur.settings import Kind
from textspur.sources.file import Given, relative, shown
from textspur.sources.opening import open_file
from textspur.stages.scope import Scan
from textspur.warehouse.dimensions import collection_key, course_key
from textspur.warehouse.schema import fact_submission
from textspur.warehouse.sources import collection_kinds
from textspur.warehouse.writes import now
from textspur.web.context import log_access
from textspur.web.problem import Problem
from textspur.web.receiving import Addition, Body, Checking
from textspur.web.viewer import Viewer
from textspur.workspace import Workspace

# Their results, with a report for each, must fit into one answer.
MOST_CHECKED = 200
# In one request, since the browser waits for their OCR.
MOST_SCANNED_PAGES = 30


class Checked(NamedTuple):
    path: str
    reason: Reason | None
    sha256: str | None = None
    result: tuple[Assessment, Archive] | None = None


def add(request: Request, workspace: Workspace, body: Body, received: datetime) -> list[Added]:
    viewer, fields = request.state.viewer, body.fields(Addition)
    given = Given(fields.labels(), fields.id or None, fields.extras, fields.mode == "replace")
    if not viewer.is_admin:
        _require_grant(workspace, viewer, fields)
        if fields.semester or fields.submitted or given.replaces:
            _require_own_date(workspace, fields)
    upload = Upload(
        collection=fields.collection,
        kind=fields.kind,
        given=given,
        account=viewer.account,
        received=received,
        revives=fields.revive,
        claim=_claim(viewer, received),
    )
    adding = Adding(workspace, upload)
    if body.stream:
        added = adding.from_bytes(body.stream, fields.name or body.name)
    elif fields.path:
        added = adding.from_source(_scan(workspace, viewer, fields))
    elif fields.id and not given.replaces:
        added = adding.from_id()
    else:
        raise Problem(422, "upload.error.no_content")
    for one in (one for one in added if one.submission_key):
        log_access(request, "upload", one.submission_key)
    if any(one.waits_for_ocr for one in added):
        request.app.state.intake.read_scans()
    return added


def check(request: Request, workspace: Workspace, body: Body) -> Iterator[Checked]:
    """One file after another, so that the caller can let go of each."""
    viewer, fields = request.state.viewer, body.fields(Checking)
    labels = fields.labels()
    if claim := _claim(viewer, now()):
        # With a date, one could find out by trial when a hidden source was handed in.
        labels = Labels(submitters=labels.submitters, claim=claim)
    if not viewer.has_grants:
        raise Problem(403, "upload.error.no_grant")
    with _opened(workspace, viewer, body, fields) as (stream, name):
        log_access(request, "check")
        pages_left = MOST_SCANNED_PAGES
        for file, data in unpacked(stream, name, workspace.settings.limits, MOST_CHECKED):
            try:
                if file.reason:
                    raise Refusal(file.reason)
                own_name = file.path.rpartition("/")[2]
                document = workspace.parser.read(data, own_name)
                if 0 < len(document.scanned_pages) <= pages_left:
                    pages_left -= len(document.scanned_pages)
                    document = workspace.parser.read_whole(data, own_name)
            except Refusal as refusal:
                yield Checked(file.path, refusal.reason)
                continue
            sha256, its = (
                hashlib.sha256(data).hexdigest(),
                labels.over(Labels(submitters=file.labels.submitters)),
            )
            result = asking.check(workspace, document, sha256, file.path, its)
            yield Checked(file.path, document.reason, sha256, result)


@contextmanager
def _opened(
    workspace: Workspace, viewer: Viewer, body: Body, fields: Checking
) -> Iterator[tuple[IO[bytes], str]]:
    if body.stream:
        yield body.stream, fields.name or body.name
    elif fields.path:
        source, place, _ = _scan(workspace, viewer, fields)
        with open_file(os.fsencode(place), workspace.s3) as opened:
            yield opened.stream, relative(shown(place), shown(source.url))
    else:
        raise Problem(422, "upload.error.no_content")


def _scan(workspace: Workspace, viewer: Viewer, fields: Checking) -> Scan:
    scan = locate(workspace, fields.collection or "", fields.path or "")
    # A course is not enough: its examiner could put it on any file of the share.
    if not (viewer.is_admin or collection_key(scan.source.collection) in viewer.collection_keys):
        raise Problem(403, "upload.error.outside_sources")
    require_file(workspace, scan.place)
    return scan


def _claim(viewer: Viewer, arrived: datetime) -> Claim | None:
    grants = tuple(sorted(viewer.collection_keys | viewer.course_keys))
    return None if viewer.is_admin else Claim(grants, arrived)


def _require_own_date(workspace: Workspace, fields: Addition) -> None:
    """The date of a file from a share or an admin holds against everybody's work."""
    query = select(fact_submission.c.labels).where(with_id(fields.collection, fields.id or ""))
    with workspace.warehouse.reading() as connection:
        claims = [msgspec.json.decode(one, type=Labels).claim for one in connection.scalars(query)]
    if fields.path or None in claims:
        raise Problem(403, "upload.error.not_own_date")


def _require_grant(workspace: Workspace, viewer: Viewer, fields: Addition) -> None:
    hidden = select(fact_submission.c.submission_key).where(
        with_id(fields.collection, fields.id or ""), ~viewer.sees()
    )
    with workspace.warehouse.reading() as connection:
        kind = collection_kinds(connection).get(fields.collection)
        is_taken = connection.execute(hidden).first()
    if configured := workspace.settings.collections.get(fields.collection):
        kind = configured.kind
    has_course = course_key(fields.course or "") in viewer.course_keys
    has_collection = collection_key(fields.collection) in viewer.collection_keys
    if not (has_collection or (has_course and kind is Kind.SUBMISSIONS)):
        raise Problem(403, "upload.error.not_granted")
    # Templates and references change everybody's findings.
    if fields.revive or (kind is None and fields.kind not in (None, Kind.SUBMISSIONS)):
        raise Problem(403, "upload.error.admins_only")
    if is_taken:
        raise Problem(409, "upload.error.id_taken")
