"""The files that `benchmarks.interfaces` works on."""

import io
import random
import textwrap
from itertools import batched, count, islice
from pathlib import Path
from typing import NamedTuple

import pypdfium2 as pdfium
from reportlab.pdfgen.canvas import Canvas

from benchmarks.corpus import Corpus

PATTERN = "{semester}/{course}/{submitter}_*"
COURSE = "seminar"
SUBJECT, SOURCE = f"SS2024/{COURSE}/1_subject.pdf", f"SS2023/{COURSE}/2_source.pdf"
_LINES_A_PAGE, _ARCHIVE_WORDS, _PLANTED_EVERY, _COURSES = 40, 300, 10, 20


class Files(NamedTuple):
    # It holds SUBJECT and SOURCE, which share a page.
    share: Path
    # Not in the share. It is as long as SUBJECT, and shares another page with SOURCE.
    newcomer: Path
    # A word of SUBJECT, to search for.
    word: str


def generated_pages(pages: int) -> pdfium.PdfDocument:
    corpus, buffer = Corpus(seed=1), io.BytesIO()
    lines = (
        line
        for number in count()
        for paragraph in corpus.document(number).split("\n\n")
        for line in [*textwrap.wrap(paragraph, 85), ""]
    )
    canvas = Canvas(buffer, invariant=True)
    for page in islice(batched(lines, _LINES_A_PAGE, strict=False), pages):
        text = canvas.beginText(60, 740)
        text.textLines(list(page))
        canvas.drawText(text)
        canvas.showPage()
    canvas.save()
    return pdfium.PdfDocument(buffer.getvalue())


def real_pages(theses: Path) -> pdfium.PdfDocument:
    pool = pdfium.PdfDocument.new()
    for path in sorted(theses.glob("*.pdf")):
        pool.import_pages(pdfium.PdfDocument(path))
    return pool


def write_pdfs(pool: pdfium.PdfDocument, pages: int, folder: Path) -> Files:
    """The subject is the pool's first `pages` pages, and the newcomer its last."""
    if len(pool) < pages:
        raise SystemExit(f"The theses have only {len(pool)} of {pages} pages.")
    share, newcomer = folder / "share", folder / "newcomer.pdf"
    texts = {at: pool[at].get_textpage().get_text_range() for at in range(pages // 2, pages)[:20]}
    fullest = max(texts, key=lambda at: len(texts[at]))
    for path, chosen in (
        (share / SUBJECT, range(pages)),
        (share / SOURCE, [fullest, len(pool) - 1 - pages // 2]),
        (newcomer, range(len(pool))[-pages:]),
    ):
        path.parent.mkdir(parents=True, exist_ok=True)
        pdf = pdfium.PdfDocument.new()
        pdf.import_pages(pool, list(chosen))
        pdf.save(path)
    return Files(share, newcomer, max(filter(str.isalpha, texts[fullest].split()), key=len))


def write_archive(share: Path, documents: int) -> None:
    """Every tenth document has a passage of an earlier one."""
    corpus = Corpus(words=_ARCHIVE_WORDS)
    for number in range(documents):
        course = f"course-{group}" if (group := number % _COURSES) else COURSE
        path = share / f"SS{2010 + number * 10 // documents}/{course}/{100 + number}_essay.txt"
        path.parent.mkdir(parents=True, exist_ok=True)
        if number and number % _PLANTED_EVERY == 0:
            earlier = random.Random(number).randrange(number)
            path.write_text(corpus.planted(number, earlier).text)
        else:
            path.write_text(corpus.document(number))


def write_scan(pdf: Path, folder: Path) -> Path:
    """The first page as a bitonal image at 300 dpi."""
    folder.mkdir()
    image = pdfium.PdfDocument(pdf)[0].render(scale=300 / 72, grayscale=True).to_pil()
    image.point(lambda grey: 255 * (grey > 127), "1").save(path := folder / "1.tif")
    return path
