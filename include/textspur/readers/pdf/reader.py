"""Read a PDF."""

from textspur.document import Asides, Document, Flag
from textspur.outcome import Reason, Refusal
from textspur.readers.pdf.damage import damaged_pages
from textspur.readers.pdf.file import PdfFile
from textspur.readers.pdf.layout import lay_out
from textspur.readers.pdf.metadata import read_metadata
from textspur.readers.pdf.page import Page
from textspur.readers.pdf.pages import UNKNOWN_GLYPHS, Content, read_content
from textspur.readers.scans import is_much_scanned
from textspur.settings import Limits

# At this share of unknown characters, about one word in twelve is spoilt.
_UNKNOWN_SHARE = 0.015
_PAGES_NAMED = 10


def read_pdf(data: bytes, limits: Limits) -> Document:
    with PdfFile(data) as pdf:
        if len(pdf) > limits.pages:
            raise Refusal(Reason.TOO_LARGE, f"{len(pdf)} pages; limits.pages is {limits.pages}.")
        content = read_content(pdf, limits)
        layout = lay_out(content.pages)
        metadata = read_metadata(pdf, content, layout.title)
        damaged = sorted({*content.unloaded, *damaged_pages(pdf, content.blank)})
    if len(damaged) == len(content.pages) and not layout.text:
        raise Refusal(Reason.DAMAGED, "No page can be read.")
    reason, detail = _shortfall(content, damaged, layout.text)
    return Document(
        format="pdf",
        text=layout.text,
        paragraphs=layout.paragraphs,
        page_starts=layout.page_starts,
        metadata=metadata,
        asides=Asides(comments=content.annotations.comments, hidden=content.hidden),
        flags=[
            Flag(name, pages.total(), [index + 1 for index in pages])
            for name, pages in sorted(content.counts.items())
        ],
        reason=reason,
        detail=detail,
    )


def read_pages(pdf: PdfFile, limits: Limits) -> list[Page]:
    """The pages exactly as `read_pdf` lays them out."""
    return read_content(pdf, limits).pages


def _shortfall(content: Content, damaged: list[int], text: str) -> tuple[Reason | None, str]:
    total = len(content.pages)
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
    lacking = (wordless | set(content.scanned)) - set(content.blank)
    if len(wordless) == total or 2 * len(lacking) > total:
        return Reason.NO_TEXT, f"{len(wordless | lacking)} of {total} pages have next to no text."
    if is_much_scanned(len(content.scanned), total - len(content.blank)):
        return Reason.NO_TEXT, f"Pages that are only a picture: {_numbers(content.scanned)}"
    return None, ""


def _numbers(pages: list[int]) -> str:
    numbers = ", ".join(str(index + 1) for index in pages[:_PAGES_NAMED])
    return numbers + (", …" if len(pages) > _PAGES_NAMED else ".")


def _has_words(page: Page) -> bool:
    return any(any(map(str.isalpha, line.text)) for line in page.lines)
