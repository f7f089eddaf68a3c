"""Words as printed: loose accents, and glyphs with no Unicode, a wrong one or no character."""

import pypdfium2 as pdfium

from textspur.readers.pdf.characters import GONE, Span
from textspur.readers.pdf.hidden import blanks
from textspur.readers.pdf.objects import Objects
from textspur.readers.pdf.opened import OpenPage
from textspur.readers.pdf.page import Page
from textspur.readers.pdf.repair import tracking
from textspur.readers.pdf.repair.accents import Accents
from textspur.readers.pdf.repair.draft import Draft
from textspur.readers.pdf.repair.drawn import Drawn
from textspur.readers.pdf.repair.fonts import Fonts
from textspur.readers.pdf.repair.mismapped import Mismapped
from textspur.readers.pdf.repair.standins import STAND_IN, UNKNOWN, StandIns
from textspur.readers.pdf.repair.strokes import Strokes
from textspur.readers.pdf.repair.unmapped import Unmapped
from textspur.readers.pdf.repair.vote import settle

_CONTEXT_LINES = 150


class Repair:
    """Repairs one document: `mend` each page's text, then `finish` the lines made from it."""

    def __init__(self, pdf: pdfium.PdfDocument) -> None:
        self._fonts, self._stand_ins = Fonts(pdf), StandIns()
        self._unmapped, self._mismapped = Unmapped(), Mismapped()
        self._strokes, self._accents, self._drawn = Strokes(), Accents(), Drawn()

    def mend(self, page: OpenPage, text: str, objects: Objects, hidden: list[Span]) -> str:
        """`text` has one code point for each of PDFium's characters, and so has the result."""
        if not text:
            return text
        draft = Draft(page, text, self._fonts, self._stand_ins)
        if b"*" in draft.kinds:  # the file's own private characters would pass for stand-ins
            draft.edits = {found.start(): UNKNOWN for found in STAND_IN.finditer(text)}
        self._unmapped.mend(draft)
        self._mismapped.mend(draft)
        self._accents.mend(draft)
        self._strokes.mend(draft, bool(self._accents.joined))
        tracking.mend(draft, objects)
        # Hidden characters go now, or they would stand in the way of the letters drawn over them.
        if hidden:
            draft.edits |= blanks(page, draft.result(), hidden)
        self._drawn.mend(draft, objects)
        return draft.result()

    def finish(self, pages: list[Page]) -> None:
        """Replace the stand-ins that `mend` left by letters, or by U+FFFD."""
        if not self._stand_ins:
            return
        self._unmapped.finish()
        lines = [line for page in pages for line in page.lines]
        held = [line for line in lines if not line.text.isascii() and STAND_IN.search(line.text)]
        for line in held:
            line.text = self._stand_ins.expand(line.text).replace(GONE, "")
        context = " ".join(line.text for line in lines[:: 1 + len(lines) // _CONTEXT_LINES])
        texts = settle(self._stand_ins.shapes, [line.text for line in held], context)
        for line, text in zip(held, texts, strict=True):
            line.text = text
