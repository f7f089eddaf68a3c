"""Take pages over from PDFs, with their pictures as they are stored."""

import io
from contextlib import ExitStack
from itertools import groupby

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as api
from msgspec.structs import replace

from textspur.outcome import Reason, Refusal
from textspur.readers.pdf.file import PdfFile
from textspur.readers.pdf.objects import list_objects
from textspur.readers.pdf.opened import OpenPage
from textspur.readers.pdf.scanned import layer_of
from textspur.readers.scan.pdf.sheets import Sheets, page_size, straightening
from textspur.scan import Block, Scan, Word

# A file, a page's index in it, and what OCR read there.
Borrowed = tuple[bytes, int, Scan | None]


def with_pdf_pages(sheets: Sheets, borrowed: dict[int, Borrowed]) -> bytes:
    """`borrowed` has the pages that take the places of empty sheets."""
    try:
        with ExitStack() as stack:
            whole = stack.enter_context(pdfium.PdfDocument(sheets.finish()))
            # Pages that come in one call share their fonts.
            for (data, _), run in groupby(
                enumerate(borrowed), lambda item: (borrowed[item[1]][0], item[1] - item[0])
            ):
                places = [place for _, place in run]
                for place in reversed(places):
                    whole.del_page(place)
                source = stack.enter_context(PdfFile(data))
                whole.import_pages(source, [borrowed[place][1] for place in places], places[0])
            _add_layers(whole, {at: scan for at, (*_, scan) in borrowed.items() if scan}, stack)
            whole.save(buffer := io.BytesIO())
    except pdfium.PdfiumError:
        raise Refusal(Reason.DAMAGED, "A page cannot be copied.") from None
    return buffer.getvalue()


def _add_layers(whole: pdfium.PdfDocument, scans: dict[int, Scan], stack: ExitStack) -> None:
    if not scans:
        return
    sheets = Sheets("")
    for at, scan in scans.items():
        sheets.add_text(_prepare(whole, at, scan))
    layers = stack.enter_context(pdfium.PdfDocument(sheets.finish()))
    for number, at in enumerate(scans):
        page = whole[at]
        page.insert_obj(layers.page_as_xobject(number, whole).as_pageobject())
        page.gen_content()
        page.close()


def _prepare(whole: pdfium.PdfDocument, at: int, scan: Scan) -> Scan:
    """Straighten the page and drop its old layer. Returns the words that it lacks as real text."""
    with OpenPage(whole, at) as page:
        objects = list_objects(page)
        old = layer_of(objects)
        texts = np.setdiff1d(objects.of_kind(api.FPDF_PAGEOBJ_TEXT), old)
        matrix = _matrix(page, scan)
        printed = [matrix.on_rect(*box) for box in objects.boxes[texts].tolist()]
        for index in old.tolist():
            handle, parent = objects.handles[index], objects.parents[index]
            if parent < 0:
                api.FPDFPage_RemoveObject(page.raw, handle)
            else:
                api.FPDFFormObj_RemoveObject(objects.handles[parent], handle)
        if len(old):
            api.FPDFPage_GenerateContent(page.raw)
        api.FPDFPage_TransFormWithClip(page.raw, matrix.to_raw(), None)
        api.FPDFPage_TransformAnnots(page.raw, *matrix.get())
        api.FPDFPage_SetRotation(page.raw, 0)
        for name in ("Media", "Crop", "Bleed", "Trim", "Art"):
            getattr(api, f"FPDFPage_Set{name}Box")(page.raw, 0, 0, *page_size(scan))
    for index in old.tolist():
        api.FPDFPageObj_Destroy(objects.handles[index])
    return _without(scan, printed)


def _matrix(page: OpenPage, scan: Scan) -> pdfium.PdfMatrix:
    """From the page's own space to the straight page."""
    left, bottom, right, top = page.box
    centred = pdfium.PdfMatrix().translate(-(left + right) / 2, -(bottom + top) / 2)
    square = centred.scale(1 / (right - left), 1 / (top - bottom)).rotate(90 * page.quarter_turns)
    return square.translate(0.5, 0.5).multiply(pdfium.PdfMatrix(*straightening(scan)))


def _without(scan: Scan, printed: list[tuple[float, float, float, float]]) -> Scan:
    width, height = page_size(scan)
    unit = width / scan.width

    def is_lacking(word: Word) -> bool:
        x, y = sum(word.box[::2]) * unit / 2, height - sum(word.box[1::2]) * unit / 2
        # A watermark across the page stands for none of the words under it.
        tallest = 3 * word.size * unit
        return not any(a <= x <= c and b <= y <= d < b + tallest for a, b, c, d in printed)

    def rest(block: Block) -> Block:
        lines = [
            replace(line, words=list(filter(is_lacking, line.words))) for line in block.lines()
        ]
        return replace(block, paragraphs=[[line for line in lines if line.words]])

    return replace(scan, blocks=list(map(rest, scan.blocks)))
