"""An article as TEI P5."""

from collections import deque
from collections.abc import Sequence
from datetime import date
from urllib.parse import quote

from lxml import etree
from lxml.builder import ElementMaker
from lxml.etree import _Element
from msgspec import Struct

from textspur.clippings.model import Article, Picture
from textspur.document import Paragraph, Role
from textspur.readers.cleaning import clean

NAMESPACE = "http://www.tei-c.org/ns/1.0"
_TEI = ElementMaker(namespace=NAMESPACE, nsmap={None: NAMESPACE})


class Header(Struct, kw_only=True):
    dossier: str
    # The file of each of the article's pages.
    page_names: Sequence[str]
    # The file of each of the article's pictures.
    picture_names: Sequence[str] = ()
    # A correction, which takes the place of the title that was read.
    title: str | None = None
    newspaper: str | None = None
    published: date | None = None
    # An ISO 639 code.
    language: str | None = None


def tei_of(article: Article, header: Header) -> bytes:
    title = _text(header.title or (article.title.text if article.title else ""))
    text = _TEI.text(_TEI.body(_Body(article, header).written(title)))
    if header.language:
        text.set("{http://www.w3.org/XML/1998/namespace}lang", header.language)
    root = _TEI.TEI(_header(title, header), text)
    return etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True)


def _header(title: str, header: Header) -> _Element:
    source = _TEI.bibl()
    if title:
        source.append(_TEI.title(title, level="a"))
    if header.newspaper:
        source.append(_TEI.title(_text(header.newspaper), level="j"))
    if header.published:
        day = f"{header.published.year:04}-{header.published:%m-%d}"
        source.append(_TEI.date(day, when=day))
    source.append(_TEI.idno(_text(header.dossier), type="dossier"))
    return _TEI.teiHeader(
        _TEI.fileDesc(
            _TEI.titleStmt(_TEI.title(title)),
            _TEI.publicationStmt(_TEI.p("Read by OCR from a newspaper clipping; not proofread.")),
            _TEI.sourceDesc(source),
        )
    )


class _Body:
    """Writes the paragraphs in order, with each page break and figure in its place."""

    def __init__(self, article: Article, header: Header) -> None:
        self._article = article
        pages = zip(article.page_starts, header.page_names, strict=True)
        self._breaks = deque(
            (start, _TEI.pb(n=str(number), facs=_address(name)))
            for number, (start, name) in enumerate(pages, 1)
        )
        self._pictures = list(zip(article.pictures, header.picture_names, strict=True))
        self._root = _TEI.div(type="note" if article.short_note else "article")
        self._section = self._root

    def written(self, title: str) -> _Element:
        self._turn_pages(0)
        if title:
            self._root.append(_TEI.head(title, type="main"))
        at_top = True
        for paragraph in self._article.paragraphs[bool(self._article.title) :]:
            self._turn_pages(paragraph.start)
            if paragraph.role == Role.CAPTION:
                self._add_caption(paragraph)
            elif paragraph.role != Role.HEADING:
                self._section.append(self._filled(_TEI.p(), paragraph))
                at_top = False
            else:
                # TEI allows a head only at the top of a division.
                if not at_top:
                    self._section = _TEI.div(type="section")
                    self._root.append(self._section)
                kind = {"type": "sub"} if at_top else {}
                self._section.append(self._filled(_TEI.head(**kind), paragraph))
                at_top = True
        self._turn_pages(len(self._article.text))
        self._add_figures(self._pictures)
        return self._root

    def _turn_pages(self, offset: int) -> None:
        """Figures that have no caption come before the first paragraph that follows their page."""
        while True:
            page = self._article.pages[0] + len(self._article.pages) - len(self._breaks) - 1
            due = bool(self._breaks) and self._breaks[0][0] <= offset
            self._add_figures(
                [one for one in self._pictures if one[0].page < page + due and not one[0].caption]
            )
            if not due:
                return
            self._section.append(self._breaks.popleft()[1])

    def _add_caption(self, paragraph: Paragraph) -> None:
        caption = self._article.text[paragraph.start : paragraph.end]
        if shown := [one for one in self._pictures if one[0].caption == caption]:
            self._add_figures(shown[:1])
        else:
            self._section.append(_TEI.figure(_TEI.head(_text(caption))))

    def _add_figures(self, pictures: list[tuple[Picture, str]]) -> None:
        for picture, name in list(pictures):
            self._pictures.remove((picture, name))
            figure = _TEI.figure(_TEI.graphic(url=_address(name)))
            if picture.caption:
                figure.append(_TEI.head(_text(picture.caption)))
            self._section.append(figure)

    def _filled(self, element: _Element, paragraph: Paragraph) -> _Element:
        text, end = self._article.text, paragraph.end
        within = []
        while self._breaks and self._breaks[0][0] < end:
            within.append(self._breaks.popleft())
        for start, page_break in reversed(within):
            page_break.tail, end = _text(text[start:end]), start
            if not text[start - 1].isspace():
                page_break.set("break", "no")
            element.insert(0, page_break)
        element.text = _text(text[paragraph.start : end])
        return element


def _text(text: str) -> str:
    """Names and corrections come from outside, and XML cannot hold every character."""
    return clean(text).replace("\ufffe", "").replace("\uffff", "")


def _address(name: str) -> str:
    return quote(name, errors="surrogateescape")
