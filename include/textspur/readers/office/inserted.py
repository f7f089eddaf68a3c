"""A file inside a DOCX (an altChunk), which Word shows as part of the text."""

from xml.etree.ElementTree import Element

from msgspec.structs import replace

from textspur.document import Document
from textspur.outcome import Reason, Refusal
from textspur.readers import read
from textspur.readers.office.draft import Draft
from textspur.readers.office.flow import Flow
from textspur.readers.office.markup import attribute
from textspur.readers.office.package import Package
from textspur.readers.office.styles import Look

_NAME = "an inserted file"
_SHOWN_FORMATS = ("docx", "rtf", "html", "txt", "md")
# Each level may unpack this much less, which ends a file that holds itself.
_SHRINKING = 4


def insert_file(
    draft: Draft, package: Package, part: str, chunk: Element, flow: Flow, look: Look
) -> None:
    document = None
    with draft.part(_NAME):
        data = b"".join(package.chunks(package.links(part)[attribute(chunk, "id")].target))
        document = _read(draft, data)
    if not document or document.reason not in (None, Reason.NO_TEXT):
        draft.lose(_NAME)
    if not document:
        return
    _keep_asides(draft, document)
    for paragraph in document.paragraphs:
        flow.write(document.text[paragraph.start : paragraph.end], look)
        flow.end_paragraph(paragraph.role)


def _read(draft: Draft, data: bytes) -> Document | None:
    room = draft.limits.unpacked_megabytes // _SHRINKING
    try:
        document = read(data, replace(draft.limits, unpacked_megabytes=room))
    except Refusal:
        return None
    return document if document.format in _SHOWN_FORMATS else None


def _keep_asides(draft: Draft, document: Document) -> None:
    for kind in draft.asides.__struct_fields__:
        for text in getattr(document.asides, kind):
            draft.set_aside(getattr(draft.asides, kind), text)
    # The flags of plain text come again when its paragraphs are added.
    if document.format not in ("txt", "md"):
        draft.flags.update({flag.name: flag.count for flag in document.flags})
    draft.comment_authors += document.metadata.comment_authors
    draft.revision_authors += document.metadata.revision_authors
