"""The table of formats. The first row that recognises a file's content reads it."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from importlib import import_module
from typing import NamedTuple

from textspur.document import Document
from textspur.outcome import Reason, Refusal
from textspur.readers.content import Content

ENTRY_POINT_GROUP = "textspur.formats"
_HTML_START = re.compile(
    rb"[\s\xef\xbb\xbf\xfe\xff]*+(?>(?:<\?xml[^>]*+>|<!--.*?-->)\s*+)*+"
    rb"<(?:!doctype\s++html|html|head|body|meta)[\s>]",
    re.IGNORECASE | re.DOTALL,
)
_RTF_START = re.compile(rb"(?:\xef\xbb\xbf)?\s{0,64}\{\\rtf")
# The formats whose pages can be shown as they are printed.
DRAWN_FORMATS = ("pdf", "tif", "png", "jpg")
_IMAGE_STARTS = {
    "tif": (b"II*\0", b"MM\0*", b"II+\0", b"MM\0+"),
    "png": (b"\x89PNG\r\n\x1a\n",),
    "jpg": (b"\xff\xd8\xff",),
}


class Format(NamedTuple):
    recognises: Callable[[Content], bool]
    # "module:function". The module is imported when the first such file turns up.
    reader: str

    def read(self, content: Content) -> Document:
        module, function = self.reader.split(":")
        return getattr(import_module(module), function)(content)


def _zip_of(kind: str) -> Callable[[Content], bool]:
    return lambda content: content.is_zip and content.package.kind == kind


def _compound_with(*streams: str) -> Callable[[Content], bool]:
    return lambda content: content.is_compound and any(map(content.compound.has, streams))


def image_format(data: bytes) -> str | None:
    return next((name for name, starts in _IMAGE_STARTS.items() if data.startswith(starts)), None)


def _is_image(content: Content) -> bool:
    return bool(image_format(content.data))


def _is_rtf(content: Content) -> bool:
    return bool(_RTF_START.match(content.data))


def _is_pdf(content: Content) -> bool:
    """Viewers allow junk before the header, but an archive or a text may also hold those bytes."""
    at = content.data.find(b"%PDF-", 0, 1024)
    if at <= 0:
        return at == 0
    return not (content.is_zip or content.is_compound) and b"endobj" in content.data


def _is_html(content: Content) -> bool:
    """Markdown may start with a tag too, so the name decides on a fragment of a page."""
    # Without its zeros, the start of UTF-16 reads as ASCII.
    start, name = content.data[:4096].replace(b"\0", b""), content.name.lower()
    return bool(_HTML_START.match(start)) or (name.endswith((".html", ".htm")) and b"<" in start)


def read_pdf(content: Content) -> Document:
    from textspur.readers.pdf import reader

    return reader.read_pdf(content.data, content.limits, content.scans)


def _is_broken_compound(content: Content) -> bool:
    """A file that was cut off may have lost the very entry that names its format."""
    return content.is_compound and content.compound.has_defects


def refuse_as_damaged(content: Content) -> Document:
    raise Refusal(Reason.DAMAGED)


FORMATS = (
    Format(_zip_of("document"), "textspur.readers.office.docx:read_docx"),
    Format(_zip_of("workbook"), "textspur.readers.office.xlsx:read_xlsx"),
    Format(_zip_of("presentation"), "textspur.readers.office.pptx:read_pptx"),
    Format(_zip_of("text"), "textspur.readers.office.odt:read_odt"),
    Format(_compound_with("WordDocument"), "textspur.readers.office.doc:read_doc"),
    Format(_compound_with("Workbook", "Book"), "textspur.readers.office.xls:read_xls"),
    Format(_is_broken_compound, "textspur.readers.formats:refuse_as_damaged"),
    Format(_is_image, "textspur.readers.scan.reader:read_image"),
    Format(_is_rtf, "textspur.readers.office.rtf:read_rtf"),
    Format(_is_pdf, "textspur.readers.formats:read_pdf"),
    Format(_is_html, "textspur.readers.html:read_html"),
)
# Text has no signature, so it comes last, and its reader refuses whatever is not text.
_TEXT = Format(lambda content: True, "textspur.readers.plain:read_text")


def all_formats() -> Iterator[Format]:
    yield from FORMATS
    yield from installed_formats()
    yield _TEXT


@cache
def installed_formats() -> list[Format]:
    """The rows that other packages add, in the order of their entry points' names."""
    from importlib.metadata import entry_points

    points = sorted(entry_points(group=ENTRY_POINT_GROUP), key=lambda point: point.name)
    return [point.load() for point in points]
