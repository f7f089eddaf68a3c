"""Read a PDF."""

from collections.abc import Mapping
from statistics import mode

from textspur.document import Asides, Document, Flag, Metadata
from textspur.outcome import Reason, Refusal
from textspur.readers.pdf.damage import damaged_pages
from textspur.readers.pdf.file import PdfFile
from textspur.readers.pdf.layout import Layout, lay_out
from textspur.readers.pdf.metadata import read_metadata
from textspur.readers.pdf.page import Page
from textspur.readers.pdf.pages import UNKNOWN_GLYPHS, Content, read_content
from textspur.readers.scan.languages import install_advice
from textspur.readers.scans import is_much_scanned
from textspur.scan import Scan
from textspur.settings import Limits

# At this share of unknown characters, about one word in twelve is spoilt.
_UNKNOWN_SHARE = 0.015
_PAGES_NAMED = 10


def read_pdf(data: bytes, limits: Limits, scans: Mapping[int, Scan] | None = None) -> Document:
    with PdfFile(data) as pdf:
        if len(pdf) > limits.pages:
            raise Refusal(Reason.TOO_LARGE, f"{len(pdf)} pages; limits.pages is {limits.pages}.")
        content = read_content(pdf, limits, scans or {})
        layout = lay_out(content.pages)
        metadata = read_metadata(pdf, content, layout.title)
        damaged = sorted({*content.unloaded, *damaged_pages(pdf, content.blank)})
    return document_of("pdf", content, layout, metadata, damaged)


def document_of(
    format: str, content: Content, layout: Layout, metadata: Metadata, damaged: list[int]
) -> Document:
    """For any format that has pages."""
    failures = [scan.failure for scan in content.scans.values() if scan.failure]
    if failures and len(failures) == len(content.pages) and not layout.text:
        raise Refusal(failures[0], "OCR could read no page.")
    if len(damaged) == len(content.pages) and not layout.text:
        raise Refusal(Reason.DAMAGED, "No page can be read.")
    reason, detail = _shortfall(content, damaged, layout.text)
    return Document(
        format=format,
        text=layout.text,
        paragraphs=layout.paragraphs,
        page_starts=layout.page_starts,
        metadata=metadata,
        asides=Asides(comments=content.annotations.comments, hidden=content.hidden),
        flags=[
            Flag(name, pages.total(), [index + 1 for index in pages])
            for name, pages in sorted(content.counts.items())
        ],
        scanned_pages=content.scanned,
        reason=reason,
        detail=detail,
    )


def _shortfall(content: Content, damaged: list[int], text: str) -> tuple[Reason | None, str]:
    total = len(content.pages)
    printed = total - len(content.blank)
    waiting = [index for index in content.scanned if index not in content.scans]
    if waiting and (is_much_scanned(len(content.scanned), printed) or 2 * len(waiting) >= printed):
        return Reason.OCR_PENDING, f"Scanned pages: {_numbers(waiting)}"
    lacking_languages = [scan.lacking for scan in content.scans.values() if scan.lacking]
    if 2 * len(lacking_languages) > sum(bool(scan.blocks) for scan in content.scans.values()):
        return Reason.OCR_MISSING, install_advice(mode(lacking_languages))
    if failed := {index: scan.failure for index, scan in content.scans.items() if scan.failure}:
        causes = ", ".join(sorted(set(failed.values())))
        return Reason.DAMAGED_PART, f"OCR failed ({causes}) on pages: {_numbers(list(failed))}"
    if damaged:
        return Reason.DAMAGED_PART, f"Damaged pages: {_numbers(damaged)}"
    if content.last_page is not None:
        return Reason.TRUNCATED, f"The limit was reached on page {content.last_page + 1}."
    if content.counts.get(UNKNOWN_GLYPHS) and (
        unknown := text.count("\ufffd")
    ) > _UNKNOWN_SHARE * len(text):
        return Reason.UNKNOWN_GLYPHS, f"{unknown} of {len(text)} characters are unknown."
    # A page that is blank on purpose lacks nothing.
    wordless = {index for index, page in enumerate(content.pages) if not _has_words(page)}
    pictures = [index for index in content.suspects.pictures if not content.pages[index].is_scan]
    lacking = wordless.union(pictures).difference(content.blank)
    if len(wordless) == total or 2 * len(lacking) > total:
        return Reason.NO_TEXT, f"{len(wordless | lacking)} of {total} pages have next to no text."
    unread = sorted(lacking.intersection([*pictures, *content.scanned]))
    if is_much_scanned(len(unread), printed):
        return Reason.NO_TEXT, f"Pages that are only a picture: {_numbers(unread)}"
    return None, ""


def _numbers(pages: list[int]) -> str:
    numbers = ", ".join(str(index + 1) for index in pages[:_PAGES_NAMED])
    return numbers + (", …" if len(pages) > _PAGES_NAMED else ".")


def _has_words(page: Page) -> bool:
    return any(any(map(str.isalpha, line.text)) for line in page.lines)
