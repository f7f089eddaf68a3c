"""The files that share rare traces with a file."""

from msgspec import Struct
from sqlalchemy import select

from textspur.screening.settings import screening_settings
from textspur.screening.traces import SharedTrace, archive_size, shared_traces
from textspur.search.results import Hit
from textspur.search.view import View
from textspur.traces import KeyedTrace
from textspur.warehouse.schema import fact_submission, fact_trace
from textspur.warehouse.writes import in_groups
from textspur.workspace import Workspace


class Relative(Struct):
    hit: Hit
    is_same_file: bool
    traces: list[SharedTrace]


def relatives(
    workspace: Workspace, view: View, submission_key: int, document_key: int, limit: int = 20
) -> list[Relative]:
    """The strongest first, of those that `view` shows."""
    settings, submission = screening_settings(workspace), fact_submission.c
    own = select(*fact_trace.c["trace_key", "kind", "value"]).filter_by(document_key=document_key)
    with workspace.warehouse.reading() as connection:
        traces = [KeyedTrace(*row) for row in connection.execute(own)]
        size = archive_size(connection, settings)
        shared = shared_traces(connection, document_key, traces, settings, size).by_document
        documents = {
            key: document
            for group in in_groups([document_key, *shared])
            for key, document in connection.execute(
                select(submission.submission_key, submission.document_key).where(
                    submission.document_key.in_(group), submission.submission_key != submission_key
                )
            )
        }
    strength = {key: sum(trace.weight for trace in found) for key, found in shared.items()}
    strength[document_key] = max(strength.values(), default=0) + 1
    hits = view.ranked({key: strength[document] for key, document in documents.items()}, limit)
    return [
        Relative(hit, document == document_key, shared.get(document, []))
        for hit in hits
        for document in [documents[hit.submission_key]]
    ]
