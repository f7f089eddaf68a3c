"""The JSON API for documents: add, look up and get."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import JSONResponse
from pydantic import BaseModel
from sqlalchemy import select

from textspur.runner.adding import Effect
from textspur.warehouse.dimensions import collection_key
from textspur.warehouse.schema import dim_document, fact_submission
from textspur.warehouse.writes import now
from textspur.web import accepting
from textspur.web.api_records import (
    AddedDocument,
    Document,
    added_documents,
    document_fields,
    documents_query,
)
from textspur.web.context import CurrentViewer, Key, SharedWorkspace, log_access
from textspur.web.paging import PageNumber, paginate
from textspur.web.problem import Problem
from textspur.web.receiving import Addition, ReceivedBody, described, in_turn
from textspur.web.record import document_of
from textspur.workspace import Workspace

router = APIRouter(prefix="/api/documents")
_submission = fact_submission.c


class AddedDocuments(BaseModel):
    documents: list[AddedDocument]


class Documents(BaseModel):
    documents: list[Document]
    has_next: bool


class WholeDocument(Document):
    metadata: dict[str, Any] | None
    text: str | None


@router.post(
    "",
    summary="Add a document",
    status_code=201,
    response_model=AddedDocuments,
    openapi_extra=described(Addition),
)
async def add(request: Request, viewer: CurrentViewer, body: ReceivedBody) -> Response:
    """Loads and screens a file, or each file of a ZIP. With an `id` and no content, it changes
    only labels and extras. The status is 201 if something is new, and 200 if all was known."""

    def work(workspace: Workspace) -> list[AddedDocument]:
        added = accepting.add(request, workspace, body, now())
        with workspace.warehouse.reading() as connection:
            return added_documents(connection, viewer, added)

    documents = await in_turn(request, work)
    answer = AddedDocuments(documents=documents).model_dump(mode="json")
    if any(one.status in ("ok", "partial") for one in documents):
        is_new = any(one.effect in (Effect.ADDED, Effect.NEW_VERSION) for one in documents)
        return JSONResponse(answer, 201 if is_new else 200)
    first = documents[0]
    cause = {"error": first.reason or first.effect, "detail": first.advice}
    return JSONResponse(cause | answer, 410 if first.effect is Effect.ERASED else 422)


@router.get("", summary="List documents, or look one up by your id")
def documents(
    request: Request,
    viewer: CurrentViewer,
    workspace: SharedWorkspace,
    collection: Annotated[str, Query(description="Only this collection.")] = "",
    id: Annotated[str, Query(description="Only what was added with this id.")] = "",
    page: PageNumber = 1,
) -> Documents:
    """The latest version of each, 50 to a page."""
    query = select(_submission.submission_key).where(_submission.is_current, viewer.sees())
    if collection:
        query = query.where(_submission.collection_key == collection_key(collection))
    if id:
        query = query.where(_submission.external_id == id)
    with workspace.warehouse.reading() as connection:
        # The keys first, or MySQL joins every row before it cuts out the page.
        found = paginate(connection, query.order_by(_submission.submission_key), page)
        on_page = _submission.submission_key.in_(key for (key,) in found.rows)
        query = documents_query(viewer).where(on_page).order_by(_submission.submission_key)
        rows = connection.execute(query).all()
    log_access(request, "list")
    listed = [Document(**document_fields(viewer, row)) for row in rows]
    return Documents(documents=listed, has_next=found.has_next)


@router.get("/{submission_key}", summary="Get a document")
def document(
    request: Request,
    viewer: CurrentViewer,
    workspace: SharedWorkspace,
    submission_key: Key,
    text: Annotated[bool, Query(description="With the whole text.")] = False,
) -> WholeDocument:
    """One version, with its labels, its screening and the metadata inside its file."""
    query = documents_query(viewer).add_columns(*dim_document.c["metadata", "extraction"])
    with workspace.warehouse.reading() as connection:
        row = connection.execute(query.where(_submission.submission_key == submission_key)).first()
    if row is None:
        raise Problem(404)
    log_access(request, "view", submission_key)
    read = document_of(workspace, row) if text else None
    fields = document_fields(viewer, row)
    return WholeDocument(**fields, metadata=row.metadata, text=read.text if read else None)
