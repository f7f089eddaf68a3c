"""Archived documents, ready to be aligned. The latest are kept in memory."""

from collections import OrderedDict
from functools import partial

from sqlalchemy import bindparam, select

from textspur.outcome import TextspurError
from textspur.reuse.arrays import Hashes
from textspur.reuse.compare import Prepared
from textspur.reuse.fingerprints import fingerprints
from textspur.reuse.passage import Excluded
from textspur.screening.lost_texts import have_read_again, recover_text
from textspur.settings import Screening
from textspur.storage.contents import read_extraction
from textspur.warehouse.schema import dim_document
from textspur.workspace import Workspace

# A text that has been aligned takes about 20 bytes a character, and so many more for its arrays.
_KEPT_CHARACTERS, _OVERHEAD_CHARACTERS = 5_000_000, 3_000
_STORED = select(*dim_document.c["sha256", "extraction"]).filter_by(document_key=bindparam("key"))


class Gone(TextspurError):
    """A document was erased while it was being looked at."""


class Lost(TextspurError):
    """Its text cannot be had now. What needs it must stay due, or a source would be missed."""


class Texts:
    def __init__(self, workspace: Workspace, settings: Screening) -> None:
        self._workspace, self._settings = workspace, settings
        self._kept: OrderedDict[int, Prepared] = OrderedDict()
        self._characters = 0

    def __getitem__(self, document_key: int) -> Prepared:
        if document_key not in self._kept:
            prepared = self._kept[document_key] = self.load(document_key)
            self._characters += _weight(prepared)
            while self._characters > _KEPT_CHARACTERS and len(self._kept) > 1:
                self._characters -= _weight(self._kept.popitem(last=False)[1])
        self._kept.move_to_end(document_key)
        return self._kept[document_key]

    def load(self, document_key: int) -> Prepared:
        """Without keeping it."""
        with self._workspace.warehouse.reading() as connection:
            row = connection.execute(_STORED, {"key": document_key}).first()
        if row is None:
            raise Gone(f"The document {document_key} has been erased.")
        document = read_extraction(self._workspace.store, row.sha256, row.extraction)
        if document is None:
            from textspur.readers.parser import Parser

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
        return Prepared(document, self._settings)


def _weight(prepared: Prepared) -> int:
    return len(prepared.document.text) + _OVERHEAD_CHARACTERS


def fingerprints_of(prepared: Prepared) -> Hashes:
    """Declarations and references are shared by all, and would crowd out the real sources."""
    parts = [span for span in prepared.outline.spans if span.reason is not Excluded.QUOTATION]
    return fingerprints(prepared.words, parts)
