"""Archived documents, ready to be aligned. The latest are kept in memory."""

from collections import OrderedDict
from functools import partial

from sqlalchemy import select

from textspur.outcome import TextspurError
from textspur.readers.parser import Parser
from textspur.reuse.arrays import Hashes
from textspur.reuse.compare import Prepared
from textspur.reuse.fingerprints import fingerprints
from textspur.reuse.passage import Excluded
from textspur.screening.lost_texts import have_read_again, recover_text
from textspur.settings import Screening
from textspur.storage.contents import read_extraction
from textspur.warehouse.schema import dim_document
from textspur.workspace import Workspace

_KEPT_CHARACTERS = 20_000_000


class Gone(TextspurError):
    """A document was erased while it was being looked at."""


class Lost(TextspurError):
    """Its text cannot be had now. What needs it must stay due, or a source would be missed."""


class Texts:
    def __init__(self, workspace: Workspace, settings: Screening) -> None:
        self._workspace, self._settings = workspace, settings
        self._kept: OrderedDict[int, Prepared] = OrderedDict()
        self._characters = 0
        # The recipe of the extraction that each document was read from.
        self.extractions: dict[int, str] = {}

    def __getitem__(self, document_key: int) -> Prepared:
        if document_key not in self._kept:
            prepared = self._kept[document_key] = self._load(document_key)
            self._characters += len(prepared.document.text)
            while self._characters > _KEPT_CHARACTERS and len(self._kept) > 1:
                self._characters -= len(self._kept.popitem(last=False)[1].document.text)
        self._kept.move_to_end(document_key)
        return self._kept[document_key]

    def _load(self, document_key: int) -> Prepared:
        query = select(*dim_document.c["sha256", "extraction"]).filter_by(document_key=document_key)
        with self._workspace.warehouse.reading() as connection:
            row = connection.execute(query).first()
        if row is None:
            raise Gone(f"The document {document_key} has been erased.")
        document = read_extraction(self._workspace.store, row.sha256, row.extraction)
        if document is None:
            # One of its own: a server's threads share the workspace.
            with Parser(self._workspace.settings.limits) as parser:
                document = recover_text(self._workspace, parser, document_key)
        if document is None:
            if not self._workspace.warehouse.write(partial(have_read_again, key=document_key)):
                raise Gone(f"The document {document_key} has been erased.")
            raise Lost(
                f"The text of the document {document_key} is missing from "
                f"{self._workspace.store.url}. Run `textspur verify --repair`."
            )
        self.extractions[document_key] = row.extraction
        return Prepared(document, self._settings)


def fingerprints_of(prepared: Prepared) -> Hashes:
    """Declarations and references are shared by all, and would crowd out the real sources."""
    parts = [span for span in prepared.outline.spans if span.reason is not Excluded.QUOTATION]
    return fingerprints(prepared.words, parts)
