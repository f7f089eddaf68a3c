"""Go through a PDF's pages once, with only one of them open at a time."""

from collections import Counter, defaultdict

import pypdfium2 as pdfium
from msgspec import Struct, field

from textspur.readers.cleaning import clean
from textspur.readers.lookalikes import unmask
from textspur.readers.pdf.annotations import Annotations, read_annotations
from textspur.readers.pdf.characters import LINE_END_HYPHEN, read_characters
from textspur.readers.pdf.file import PdfFile
from textspur.readers.pdf.hidden import STAMP_CHARACTERS, find_hidden
from textspur.readers.pdf.lines import read_lines
from textspur.readers.pdf.objects import list_objects
from textspur.readers.pdf.opened import OpenPage
from textspur.readers.pdf.page import Page
from textspur.readers.pdf.pictures import hash_pictures, is_mostly_picture
from textspur.readers.pdf.repair import Repair
from textspur.settings import Limits

HIDDEN_TEXT = "hidden_text"
UNKNOWN_GLYPHS = "unknown_glyphs"

_MARGIN = 0.1


class Content(Struct):
    """All that the pages hold. Pages count from 0."""

    pages: list[Page] = []
    hidden: list[str] = []
    annotations: Annotations = field(default_factory=Annotations)
    pictures: list[str] = []
    # For each flag, its count on each page.
    counts: dict[str, Counter[int]] = field(default_factory=lambda: defaultdict(Counter))
    # Pages that would not load, that draw nothing, and that are a picture with next to no text.
    unloaded: list[int] = []
    blank: list[int] = []
    scanned: list[int] = []
    # Where the limit on characters was reached.
    last_page: int | None = None


def read_content(pdf: PdfFile, limits: Limits) -> Content:
    content, repair, room = Content(), Repair(pdf), limits.characters
    for index in range(len(pdf)):
        if room < 0:
            content.pages.append(Page(0, 0, []))
            continue
        try:
            with OpenPage(pdf, index) as page:
                room -= _read_page(pdf, page, repair, content)
        except pdfium.PdfiumError:
            content.unloaded.append(index)
            content.pages.append(Page(0, 0, []))
        if room < 0 and index + 1 < len(pdf):
            content.last_page = index
    repair.finish(content.pages)
    for index, done in enumerate(content.pages):
        for name, count in _tidy(done).items():
            content.counts[name][index] = count
    _cut(content, limits.characters)
    return content


def _read_page(pdf: PdfFile, page: OpenPage, repair: Repair, content: Content) -> int:
    """Add the page to `content`, and return how many characters it has."""
    index = len(content.pages)
    raw, objects = read_characters(page), list_objects(page)
    annotations = read_annotations(page)
    spans = find_hidden(page, raw, objects, annotations.covers, pdf.has_layers)
    text = repair.mend(page, raw, objects, spans)
    if spans:
        hidden = " ".join(raw[start:end] for start, end in spans).replace(LINE_END_HYPHEN, "-")
        content.hidden.append(" ".join(clean(hidden).split()))
        content.counts[HIDDEN_TEXT][index] = len("".join(hidden.split()))
    content.annotations.extend(annotations)
    content.pictures += hash_pictures(objects)
    done = read_lines(page, text, annotations.fields)
    if not objects.handles:
        content.blank.append(index)
    elif len(raw) <= STAMP_CHARACTERS and _is_bare(done) and is_mostly_picture(page, objects):
        content.scanned.append(index)
    content.pages.append(done)
    return len(raw)


def _is_bare(page: Page) -> bool:
    """Whether all its text is in the head or the foot."""
    return not any(
        _MARGIN * page.height < line.top < (1 - _MARGIN) * page.height for line in page.lines
    )


def _tidy(page: Page) -> Counter[str]:
    """Make the lines the words that a reader sees, and count what was amiss."""
    text = "\n".join([_squeeze(line.text) for line in page.lines])
    seen, counts = unmask(text)
    texts = seen.split("\n") if seen == text else list(map(_squeeze, seen.split("\n")))
    for line, own in zip(page.lines, texts, strict=False):
        line.text = own
    if not all(texts):
        page.lines = [line for line in page.lines if line.text]
    if unknown := seen.count("\ufffd"):
        counts[UNKNOWN_GLYPHS] = unknown
    return counts


def _squeeze(text: str) -> str:
    if text.endswith("\xad"):
        text = text[:-1] + "-"
    text = clean(text)
    return text.strip() if text.isprintable() and "  " not in text else " ".join(text.split())


def _cut(content: Content, room: int) -> None:
    """Drop the lines past the limit. Each may get a paragraph break after it."""
    for index, page in enumerate(content.pages):
        needed = sum([len(line.text) + 2 for line in page.lines])
        if needed <= room:
            room -= needed
            continue
        kept = []
        for line in page.lines:
            if shortened := line.text[: max(room - 2, 0)].rstrip():
                kept.append(line)
            room -= len(line.text) + 2
            line.text = shortened
        page.lines, content.last_page = kept, index
        for later in content.pages[index + 1 :]:
            later.lines = []
        return
