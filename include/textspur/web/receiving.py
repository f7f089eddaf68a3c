"""Take in a request with a document: within a limit, checked, and in its turn."""

from collections.abc import AsyncIterator, Callable
from datetime import UTC, datetime
from typing import IO, Annotated, Any, Literal, NamedTuple

import msgspec
from anyio import CapacityLimiter, to_thread
from fastapi import Depends, Request
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator
from starlette.datastructures import UploadFile
from starlette.types import Message

from textspur.labels import Labels, submitters_from
from textspur.outcome import Reason, Refusal
from textspur.runner.intake import SLOTS, Intake
from textspur.runner.upload import Rejected
from textspur.semester import require_semester
from textspur.settings import Kind
from textspur.web.problem import Problem
from textspur.workspace import Workspace

_FIELD_BYTES, _EXTRAS_BYTES, _EXTRAS_DEPTH = 1 << 20, 64 << 10, 8
_STATUSES = {"unknown_id": 404, "no_file": 404, "id_taken": 409, "other_kind": 409}
_STATUSES |= {"other_collection": 409, "outside_sources": 403, "link": 403, "not_stored": 503}


def _text(description: str, length: int = 255) -> Any:
    return Field(None, description=description, max_length=length, pattern=r"^[^\x00-\x1f]*$")


class Checking(BaseModel):
    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True, coerce_numbers_to_str=True)

    path: str | None = _text(
        "In place of a file: a path under a configured source. It is absolute, or relative to "
        "the source of `collection`.",
        4_000,
    )
    collection: str | None = _text("The collection whose source `path` is relative to.")
    name: str | None = _text("The file's name, with folders if wanted. Default: as sent.", 1_000)
    semester: str | None = _text("Such as WS2023 or SoSe24.")
    course: str | None = _text("The course's name.")
    submitter: str | None = _text("A student number or login. For a group, several, with `;`.", 999)
    submitter_name: str | None = _text("The submitters' names, in the same order.", 999)
    submitted: datetime | None = Field(
        None, description="ISO 8601. A time with a zone becomes UTC."
    )

    @field_validator("submitted", mode="before")
    @classmethod
    def _as_iso(cls, value: object) -> datetime | None:
        """Left to itself, pydantic would take 2024 for a number of seconds."""
        if value is None:
            return None
        moment = datetime.fromisoformat(str(value))
        if not 1900 <= moment.year < 2200:
            raise ValueError("the year must lie between 1900 and 2199")
        moment = moment.astimezone(UTC) if moment.tzinfo else moment
        return moment.replace(tzinfo=None, microsecond=0)

    def labels(self) -> Labels:
        submitters = submitters_from(self.submitter or "", self.submitter_name or "")
        if self.submitter and not submitters:
            raise Problem(422, "upload.error.no_submitter")
        return Labels(
            require_semester(self.semester), self.course or None, submitters, self.submitted
        )


class Addition(Checking):
    collection: str = Field(
        description="It is made on first use.",
        min_length=1,
        max_length=255,
        pattern=r"^[^\x00-\x1f]*$",
    )
    kind: Kind | None = Field(None, description="What a new collection holds.")
    id: str | None = _text("Your own id for the document, unique in its collection.")
    extras: dict[str, Any] = Field({}, description="A JSON object. Its values are searchable.")
    mode: Literal["merge", "replace"] = Field(
        "merge", description="What the same id does to the labels and extras that were given."
    )
    revive: bool = Field(False, description="For admins: add it although it has been erased.")

    @field_validator("extras", mode="before")
    @classmethod
    def _as_json(cls, value: object) -> object:
        try:
            text = value.encode() if isinstance(value, str) else msgspec.json.encode(value)
            extras = msgspec.json.decode(text) if len(text) <= _EXTRAS_BYTES else None
        except RecursionError:
            extras = None
        if not isinstance(extras, dict) or not _is_within_depth(extras, _EXTRAS_DEPTH):
            raise ValueError(f"give an object of up to 64 kB and {_EXTRAS_DEPTH} levels")
        return extras


def _is_within_depth(value: object, depth: int) -> bool:
    if not isinstance(value, dict | list):
        return True
    inner = value.values() if isinstance(value, dict) else value
    return depth > 0 and all(_is_within_depth(one, depth - 1) for one in inner)


def described(model: type[Checking]) -> dict[str, Any]:
    """For OpenAPI. FastAPI's own parameters would read the whole body before any limit."""
    fields = model.model_json_schema()
    kinds = fields.pop("$defs", {})
    if "Kind" in kinds:
        fields["properties"]["kind"]["anyOf"][0] = kinds["Kind"]
    file = {"type": "string", "format": "binary", "description": "The document, or a ZIP."}
    with_file = fields | {"properties": {"file": file} | fields["properties"]}
    content = {"multipart/form-data": {"schema": with_file}, "application/json": {"schema": fields}}
    return {"requestBody": {"required": True, "content": content}}


class Body(NamedTuple):
    values: dict[str, Any]
    stream: IO[bytes] | None = None
    name: str = ""

    def fields[Model: Checking](self, model: type[Model]) -> Model:
        try:
            fields = model.model_validate(self.values)
        except ValidationError as error:
            faults = [{**fault, "loc": ("body", *fault["loc"])} for fault in error.errors()]
            raise RequestValidationError(faults) from None
        if self.stream and fields.path:
            raise Problem(422, "upload.error.file_and_path")
        return fields


async def _body(request: Request) -> AsyncIterator[Body]:
    """A file waits in a temporary file that has no name, and is gone with the request."""
    media_type = request.headers.get("content-type", "").partition(";")[0].strip().lower()
    megabytes = request.app.state.workspace.settings.limits.megabytes
    if media_type == "multipart/form-data":
        limited = _limited(request, (megabytes << 20) + _FIELD_BYTES, megabytes)
    elif media_type in ("application/json", "application/x-www-form-urlencoded"):
        limited = _limited(request, _FIELD_BYTES, _FIELD_BYTES >> 20)
    else:
        raise Problem(415, "upload.error.media_type")
    if media_type == "application/json":
        try:
            values = msgspec.json.decode(await limited.body(), type=dict[str, Any])
        except ValueError, RecursionError:
            raise Problem(400, "upload.error.bad_json") from None
        yield Body(values)
        return
    async with limited.form(max_files=1, max_fields=50) as form:
        if len(form.multi_items()) > len(form):
            raise Problem(422, "upload.error.repeated_field")
        # A form sends its empty fields too.
        values = {name: value for name, value in form.items() if value != ""}
        if isinstance(file := values.get("file"), UploadFile):
            del values["file"]
            yield Body(values, file.file, file.filename or "")
        else:
            yield Body(values)


def _limited(request: Request, limit: int, megabytes: int) -> Request:
    too_large, received = Problem(413, "upload.error.too_large", megabytes=megabytes), 0
    if int(request.headers.get("content-length", 0)) > limit:
        raise too_large
    # Without this header, the check for CSRF has used up the body in its search for the token.
    if not (request.state.has_token or "x-csrf-token" in request.headers):
        raise Problem(403, "web.error.csrf")

    async def receive() -> Message:
        nonlocal received
        message = await request.receive()
        if message["type"] == "http.disconnect":
            raise Problem(400)
        received += len(message.get("body", b""))
        if received > limit:
            raise too_large
        return message

    return Request(request.scope, receive)


ReceivedBody = Annotated[Body, Depends(_body)]


async def in_turn[T](request: Request, work: Callable[[Workspace], T]) -> T:
    """Uploads wait without a thread, so that pages are served however many there are."""
    state = request.app.state
    if not hasattr(state, "intake"):
        state.intake, state.intake_turns = Intake(state.workspace), CapacityLimiter(SLOTS)

    def run() -> T:
        with state.intake.workspace() as workspace:
            return work(workspace)

    try:
        return await to_thread.run_sync(run, limiter=state.intake_turns)
    except Rejected as error:
        raise Problem(_STATUSES.get(error.name, 422), error.key, **error.values) from None
    except Refusal as refusal:
        raise refused(refusal.reason) from None


def refused(reason: Reason) -> Problem:
    return Problem(413 if reason is Reason.TOO_LARGE else 422, f"outcome.advice.{reason}")
