"""What lies on top of a page: comments, attached files and the values of form fields."""

import ctypes
from collections.abc import Callable
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as api
from msgspec import Struct

from textspur.readers.cleaning import clean_value
from textspur.readers.pdf import bulk
from textspur.readers.pdf.opened import Box, OpenPage

# A pop-up repeats the comment that it belongs to.
_SILENT = (api.FPDF_ANNOT_LINK, api.FPDF_ANNOT_POPUP)
_COVERING = (
    api.FPDF_ANNOT_SQUARE,
    api.FPDF_ANNOT_CIRCLE,
    api.FPDF_ANNOT_POLYGON,
    api.FPDF_ANNOT_INK,
    api.FPDF_ANNOT_FREETEXT,
    api.FPDF_ANNOT_STAMP,
)
_WRITTEN = (api.FPDF_FORMFIELD_TEXTFIELD, api.FPDF_FORMFIELD_COMBOBOX, api.FPDF_FORMFIELD_LISTBOX)
_NOT_SHOWN = api.FPDF_ANNOT_FLAG_HIDDEN | api.FPDF_ANNOT_FLAG_NOVIEW


class Field(Struct):
    name: str
    value: str
    # None unless a reader sees the value as text.
    box: Box | None


class Annotations(Struct):
    comments: list[str] = []
    authors: list[str] = []
    attachments: list[str] = []
    fields: list[Field] = []
    # Shapes that may lie over text.
    covers: list[Box] = []

    def extend(self, other: Annotations) -> None:
        self.comments += other.comments
        self.authors += other.authors
        self.attachments += other.attachments
        self.fields += other.fields


def read_annotations(page: OpenPage) -> Annotations:
    found = Annotations()
    if not (count := api.FPDFPage_GetAnnotCount(page.raw)):
        return found
    handles = bulk.each("FPDFPage_GetAnnot", range(count), page.raw)
    try:
        for handle, kind in zip(handles, bulk.each("FPDFAnnot_GetSubtype", handles), strict=True):
            if kind == api.FPDF_ANNOT_WIDGET:
                found.fields += _field(page, handle)
            elif kind not in _SILENT:
                _add_comment(found, handle, kind)
    finally:
        bulk.each("FPDFPage_CloseAnnot", handles)
    return found


def attachment_names(pdf: pdfium.PdfDocument) -> list[str]:
    handles = bulk.each("FPDFDoc_GetAttachment", range(pdf.count_attachments()), pdf.raw)
    return [name for handle in handles if (name := _string(api.FPDFAttachment_GetName, handle))]


def _add_comment(found: Annotations, handle: Any, kind: int) -> None:
    if text := _string(api.FPDFAnnot_GetStringValue, handle, b"Contents"):
        found.comments.append(text)
    if author := _string(api.FPDFAnnot_GetStringValue, handle, b"T"):
        found.authors.append(author)
    if kind in _COVERING:
        found.covers.append(_box(handle))
    if name := _string(api.FPDFAttachment_GetName, api.FPDFAnnot_GetFileAttachment(handle)):
        found.attachments.append(name)


def _field(page: OpenPage, handle: Any) -> list[Field]:
    if not (forms := page.forms()):
        return []
    field = forms, handle
    value = _string(api.FPDFAnnot_GetFormFieldValue, *field)
    written = api.FPDFAnnot_GetFormFieldType(*field) in _WRITTEN
    secret = api.FPDFAnnot_GetFormFieldFlags(*field) & api.FPDF_FORMFLAG_TEXT_PASSWORD
    if not value or (written and secret):
        return []
    # A choice stores a code and shows its label.
    options = range(api.FPDFAnnot_GetOptionCount(*field)) if written else ()
    chosen = [option for option in options if api.FPDFAnnot_IsOptionSelected(*field, option)]
    labels = [_string(api.FPDFAnnot_GetOptionLabel, *field, option) or "" for option in chosen]
    shown = written and not api.FPDFAnnot_GetFlags(handle) & _NOT_SHOWN
    name = _string(api.FPDFAnnot_GetFormFieldName, *field) or ""
    return [Field(name, ", ".join(labels) or value, _box(handle) if shown else None)]


def _box(handle: Any) -> Box:
    x0, y0, x1, y1 = bulk.table("FPDFAnnot_GetRect", [handle])[0].tolist()
    return min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)


def _string(function: Callable[..., int], *arguments: Any) -> str | None:
    size = function(*arguments, None, 0)
    buffer = (ctypes.c_ushort * (size // 2))()
    function(*arguments, buffer, size)
    return clean_value(bytes(buffer).decode("utf-16-le", "surrogatepass"))
