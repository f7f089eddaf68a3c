"""A stored text that is missing or damaged is read again from its original."""

from sqlalchemy import Connection, func, select, update

from textspur.document import Document
from textspur.outcome import Refusal
from textspur.readers.parser import Parser
from textspur.storage.contents import OriginalLost, read_original, write_extraction
from textspur.storage.scans import stored_scans
from textspur.warehouse import changes
from textspur.warehouse.schema import dim_document, fact_chunk, fact_submission
from textspur.workspace import Workspace

# No run has this recipe, so the next one does the stages again.
LOST = "lost"


def recover_text(workspace: Workspace, parser: Parser, key: int) -> Document | None:
    """None unless the reader gives the very text to which the stored offsets refer."""
    store, document = workspace.store, dim_document.c
    query = select(*document["sha256", "format", "extraction"]).filter_by(document_key=key)
    chunks = select(*fact_chunk.c["start_offset", "end_offset", "text"]).filter_by(document_key=key)
    with workspace.warehouse.reading() as connection:
        row = connection.execute(query).first()
        pieces = connection.execute(chunks.order_by(fact_chunk.c.chunk_index)).all()
    if row is None:
        return None
    try:
        data, scans = read_original(store, row.sha256), stored_scans(store, row.sha256)
        read = parser.read(data, f"original.{row.format}", scans)
    except OriginalLost, Refusal:
        return None
    rest = read.text[pieces[-1].end_offset if pieces else 0 :]
    if rest.strip() or any(read.text[start:end] != text for start, end, text in pieces):
        return None

    def write(connection: Connection) -> Document | None:
        # Under the lock, so that it cannot bring back what is being erased.
        changes.lock(connection)
        if connection.execute(query).first() != row:
            return None
        write_extraction(store, row.sha256, row.extraction, read)
        return read

    return workspace.warehouse.write(write)


def have_read_again(connection: Connection, key: int) -> bool:
    """Leave it to the next run, which has OCR and the source. False if it has been erased."""
    changes.lock(connection)
    holders = update(fact_submission).filter_by(document_key=key)
    return bool(connection.execute(holders.values(recipe=LOST)).rowcount)


def count_lost(connection: Connection) -> int:
    query = select(func.count()).select_from(fact_submission)
    return connection.execute(query.filter_by(recipe=LOST, is_current=True)).scalar_one()
