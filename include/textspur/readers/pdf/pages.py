"""Go through a PDF's pages once, with only one group of them open at a time."""

import pickle
from collections import Counter, defaultdict
from collections.abc import Mapping
from contextlib import ExitStack
from itertools import repeat

from msgspec import Struct, field

from textspur.readers.cleaning import clean, is_clean
from textspur.readers.hiding import HIDDEN_TEXT, is_typesetting
from textspur.readers.lookalikes import unmask
from textspur.readers.pdf.annotations import Annotations, read_annotations
from textspur.readers.pdf.characters import LINE_END_HYPHEN, Span
from textspur.readers.pdf.file import PdfFile
from textspur.readers.pdf.groups import Group, open_group
from textspur.readers.pdf.hidden import find_hidden
from textspur.readers.pdf.lines import read_lines
from textspur.readers.pdf.page import Page
from textspur.readers.pdf.pictures import hash_pictures
from textspur.readers.pdf.piles import find_piles
from textspur.readers.pdf.repair import Repair
from textspur.readers.pdf.scanned import ScanSuspects, find_scanned
from textspur.scan import Scan
from textspur.settings import Limits

UNKNOWN_GLYPHS = "unknown_glyphs"


class Content(Struct):
    """All that the pages hold. Pages count from 0."""

    pages: list[Page] = []
    hidden: list[str] = []
    annotations: Annotations = field(default_factory=Annotations)
    pictures: list[str] = []
    # For each flag, its count on each page.
    counts: dict[str, Counter[int]] = field(default_factory=lambda: defaultdict(Counter))
    # Pages that would not load, that draw nothing, and that are a picture of text.
    unloaded: list[int] = []
    blank: list[int] = []
    scanned: list[int] = []
    suspects: ScanSuspects = field(default_factory=lambda: ScanSuspects([], [], []))
    # What OCR has read of the scanned ones.
    scans: dict[int, Scan] = {}
    # Where the limit on characters was reached.
    last_page: int | None = None


# The last file, if it has scanned pages. It comes again as soon as OCR has read them.
_awaiting_ocr: dict[tuple[bytes, Limits], bytes] = {}


def read_content(pdf: PdfFile, limits: Limits, scans: Mapping[int, Scan]) -> Content:
    kept = _awaiting_ocr.get((pdf.data, limits)) if scans else None
    _awaiting_ocr.clear()
    content: Content = pickle.loads(kept) if kept else _read_type(pdf, limits)
    known = {index for index in scans if 0 <= index < len(content.pages)}
    content.scanned = find_scanned(pdf, content.pages, content.suspects, known)
    if content.scanned and not scans:
        _awaiting_ocr[pdf.data, limits] = pickle.dumps(content)
    finish_pages(content, limits, scans)
    return content


def _read_type(pdf: PdfFile, limits: Limits) -> Content:
    """All that does not depend on OCR."""
    content, repair, room = Content(), Repair(pdf), limits.characters
    while (first := len(content.pages)) < len(pdf) and room >= 0:
        with ExitStack() as stack:
            group = open_group(pdf, first, room, stack)
            _read_group(group, pdf.has_layers, repair, content)
        room -= sum(map(len, group.texts))
        if not group.pages:
            content.unloaded.append(first)
            content.pages.append(Page(0, 0, []))
    if unread := len(pdf) - len(content.pages):
        content.last_page = len(content.pages) - 1
        content.pages += [Page(0, 0, []) for _ in range(unread)]
    repair.finish(content.pages)
    return content


def finish_pages(content: Content, limits: Limits, scans: Mapping[int, Scan]) -> None:
    """Put in what OCR has read, which includes any header in real type, and clean the lines."""
    content.scans = {index: scans[index] for index in content.scanned if index in scans}
    if content.scans:
        from textspur.readers.scan.pages import pages_of

        for index, page in pages_of(content.scans).items():
            if page.lines:
                content.pages[index] = page
        content.blank += [index for index, scan in content.scans.items() if scan.is_blank]
    for index, page in enumerate(content.pages):
        counts = _tidy(page)
        # A letter of another alphabet is a slip of the OCR there, not a student's trick.
        for name, count in () if page.is_scan else counts.items():
            content.counts[name][index] = count
    _cut(content, limits.characters)


def _read_group(group: Group, layered: bool, repair: Repair, content: Content) -> None:
    opened = group.pages, group.texts, group.objects
    notes = list(map(read_annotations, group.pages))
    hidden = list(map(find_hidden, *opened, [each.covers for each in notes], repeat(layered)))
    mended = list(map(repair.mend, *opened, hidden, strict=True))
    pages = list(map(read_lines, group.pages, mended, [each.fields for each in notes], strict=True))
    for at, piles in enumerate(map(find_piles, group.pages, mended, pages, strict=True)):
        if piles:
            hidden[at] = sorted(hidden[at] + piles)
            pages[at] = read_lines(group.pages[at], _blanked(mended[at], piles), notes[at].fields)
    for page, raw, objects, annotations, spans, done in zip(
        *opened, notes, hidden, pages, strict=True
    ):
        index = len(content.pages)
        if spans:
            _set_aside(raw, spans, index, content)
        content.annotations.extend(annotations)
        content.pictures += hash_pictures(objects)
        if not objects.handles:
            content.blank.append(index)
        else:
            content.suspects.consider(index, page, objects, done)
        content.pages.append(done)


def _set_aside(raw: str, spans: list[Span], index: int, content: Content) -> None:
    text = " ".join(raw[start:end] for start, end in spans).replace(LINE_END_HYPHEN, "-")
    content.hidden.append(" ".join(clean(text).split()))
    if not is_typesetting(raw, spans):
        content.counts[HIDDEN_TEXT][index] = len("".join(text.split()))


def _blanked(text: str, spans: list[Span]) -> str:
    characters = list(text)
    for start, end in spans:
        characters[start:end] = " " * (end - start)
    return "".join(characters)


def _tidy(page: Page) -> Counter[str]:
    """Make the lines the words that a reader sees, and count what was amiss."""
    texts = [line.text for line in page.lines]
    # On most pages, one look at all the lines together shows that none needs squeezing.
    whole = " ".join(texts)
    if not is_clean(whole) or "  " in f" {whole} ":
        texts = list(map(_squeeze, texts))
    text = "\n".join(texts)
    seen, counts = unmask(text)
    if seen != text:
        texts = list(map(_squeeze, seen.split("\n")))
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
