"""Open a PDF with both parsers, or refuse it."""

import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as api

from textspur.outcome import Reason, Refusal
from textspur.readers.pdf.structure import Structure, open_structure

# pypdf's warnings quote the file.
logging.getLogger("pypdf").setLevel(logging.CRITICAL)

_LOCKED = (api.FPDF_ERR_PASSWORD, api.FPDF_ERR_SECURITY)
_UNFINISHED = re.compile(
    rb"\A\s*+\d[\d ]*+(?:ob?)?\Z|\d obj\b|\bendobj\b|\bendstream\b|[\r\n]xref\b"
)
_LINEARISED_LENGTH = re.compile(rb"/Linearized\b[^>]*?/L\s+(\d{1,20})")
_SAVE = re.compile(rb"startxref\s+(\d{1,20})\s*%%EOF")
_FILLED_XREF = re.compile(rb"\s*(?:xref\s+(?!0\s+0\s+trailer)\d|\d+\s+\d+\s+obj)")


@contextmanager
def tolerated() -> Iterator[None]:
    """pypdf raises nearly anything on a broken object. That costs only what the block reads."""
    try:
        yield
    except MemoryError:
        raise
    except Exception:
        return


class PdfFile(pdfium.PdfDocument):
    """PDFium's document, with the file's bytes and pypdf's view of its objects."""

    def __init__(self, data: bytes) -> None:
        self.data = data
        try:
            super().__init__(data)
        except pdfium.PdfiumError as error:
            locked = error.err_code in _LOCKED and not _is_cut_off(data)
            raise Refusal(Reason.ENCRYPTED if locked else Reason.DAMAGED) from None
        # PDFium would go on with whatever it can find.
        if _is_cut_off(data) or (self._promised_length > len(data) and not self.has_valid_index):
            self.close()
            raise Refusal(Reason.DAMAGED, "Its end is missing.")

    def get_formtype(self) -> int:
        """A page cut out of a form still shows its fields, though the catalog names no form."""
        return int(super().get_formtype() or api.FORMTYPE_ACRO_FORM)

    @property
    def has_valid_index(self) -> bool:
        return bool(api.FPDF_DocumentHasValidCrossReferenceTable(self.raw))

    @cached_property
    def structure(self) -> Structure | None:
        with tolerated():
            return open_structure(self.data[: self.data.rfind(b"%%EOF") + 7])
        return None

    @cached_property
    def has_layers(self) -> bool:
        """Whether it has layers that start switched off."""
        state = self.catalog_entry("/OCProperties", "/D", "/BaseState")
        return state == "/OFF" or any(
            self.catalog_entry("/OCProperties", "/D", key) for key in ("/OFF", "/AS")
        )

    def catalog_entry(self, *keys: str) -> Any:
        """The object at this path from the catalog, or None where it is missing or broken."""
        with tolerated():
            found: Any = self.structure and self.structure.root_object
            for key in keys:
                found = found[key]
            return found
        return None

    def count_incremental_saves(self) -> int:
        """The first index of a linearised file and the empty second one of Word's are no saves."""
        data, header = self.data, self.data.find(b"%PDF-")
        # A first index of a linearised file points nowhere, or ahead.
        indices = {
            int(save[1])
            for save in _SAVE.finditer(data)
            if 0 < int(save[1]) < save.start() and _FILLED_XREF.match(data, header + int(save[1]))
        }
        return max(len(indices) - 1, 0)

    @property
    def _promised_length(self) -> int:
        match = _LINEARISED_LENGTH.search(self.data, 0, 2048)
        return int(match[1]) if match else 0


def _is_cut_off(data: bytes) -> bool:
    """Junk may follow the last end marker, but not the start of a further revision."""
    _, marker, tail = data[max(data.rfind(b"%%EOF"), 0) :].partition(b"%%EOF")
    return not marker or bool(_UNFINISHED.search(tail))
