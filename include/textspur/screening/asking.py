"""What commands, pages and reports ask of screening."""

from collections.abc import Iterable
from contextlib import suppress

from msgspec.structs import replace
from sqlalchemy import Connection, func, select

from textspur.document import Document
from textspur.keys import key_of_hash
from textspur.labels import Labels
from textspur.reuse.align import align
from textspur.reuse.compare import Prepared
from textspur.reuse.passage import Passage
from textspur.screening import queue
from textspur.screening.archive import Archive
from textspur.screening.assessment import Assessment, Assessor
from textspur.screening.decisions import Verdict, record_decision
from textspur.screening.indexing import update_index
from textspur.screening.screener import align_due, assess_due, assessor_of
from textspur.screening.texts import Gone
from textspur.screening.works import Work, select_works
from textspur.settings import cores
from textspur.warehouse.deep_schema import etl_deep
from textspur.warehouse.schema import etl_screening, fact_submission
from textspur.warehouse.writes import in_groups
from textspur.workspace import Workspace


def catch_up(workspace: Workspace, document_keys: Iterable[int] | None = None) -> Archive:
    """Screen, in this process, all that is due, or just these documents and their matches."""
    update_index(workspace)
    archive = Archive(workspace)
    if document_keys is None:
        align_due(archive)
        assess_due(archive)
        return archive
    column, keys = etl_screening.c.document_key, set(document_keys)
    for group in in_groups(keys):
        keys |= align_due(archive, column.in_(group))[1]
    for group in in_groups(keys):
        assess_due(archive, column.in_(group))
    return archive


def find_work(workspace: Workspace, submission_key: int) -> Work | None:
    """None if there is no such submission, or if it has no document."""
    with workspace.warehouse.reading() as connection:
        works = select_works(connection, fact_submission.c.submission_key == submission_key)
    return works[0] if works else None


def assess(workspace: Workspace, work: Work) -> tuple[Assessment, Archive]:
    """An archived submission, screened first if it is due. `archive.texts` has its sources."""
    archive = catch_up(workspace, [work.document_key])
    assessment = assessor_of(archive, work.document_key).assess(work)
    with workspace.warehouse.reading() as connection:
        is_deep = connection.scalar(
            select(etl_deep.c.is_aligned).filter_by(document_key=work.document_key)
        )
    return replace(assessment, is_deep=bool(is_deep)), archive


def deep_coverage(workspace: Workspace) -> tuple[int, int]:
    """How many documents have sentence vectors, and how many could have."""
    key = etl_screening.c.document_key
    has_vectors = (etl_deep.c.document_key == key) & (
        etl_deep.c.extraction == etl_screening.c.extraction
    )
    query = select(func.count(etl_deep.c.document_key), func.count(key))
    with workspace.warehouse.reading() as connection:
        return connection.execute(query.outerjoin_from(etl_screening, etl_deep, has_vectors)).one()


def check(
    workspace: Workspace,
    document: Document,
    sha256: str,
    path: str,
    labels: Labels | None = None,
    *,
    deep: bool = False,
) -> tuple[Assessment, Archive]:
    """A file that is not in the archive. Nothing of it is stored."""
    update_index(workspace)
    archive, key = Archive(workspace), key_of_hash(sha256)
    work = Work(path=path, document_key=key, labels=labels or Labels())
    prepared = Prepared(document, archive.settings)
    found, raw = archive.candidates(key, prepared, []), dict[int, list[Passage]]()
    if deep:
        from textspur.screening.deep import DeepPass

        raw = DeepPass(archive, cores()).check(prepared, key)
    for other in [one for one in found.keys if one not in raw]:
        with suppress(Gone):
            if passages := align(prepared.words, archive.texts[other].words):
                raw[other] = passages
    assessment = Assessor(archive, key, prepared, raw, found.is_complete).assess(work)
    return replace(assessment, is_deep=deep), archive


def decide(
    workspace: Workspace,
    work: Work,
    source: Work,
    quoted: list[str],
    verdict: Verdict,
    reason: str,
    decided_by: str,
) -> None:
    """Decide on these passages' texts ("" stands for the traces). The share follows at once."""

    def record(connection: Connection) -> None:
        files = work.file_key, source.file_key
        record_decision(connection, files, quoted, verdict, reason, decided_by)
        queue.mark_due(connection, [work.document_key])

    workspace.warehouse.write(record)
    catch_up(workspace, [work.document_key])
