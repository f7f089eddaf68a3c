"""One finding, and one part of one of its passages on both sides."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from markupsafe import Markup
from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import select

from textspur.document import Document
from textspur.readers.formats import DRAWN_FORMATS
from textspur.report.audience import Audience
from textspur.report.excerpts import Excerpt, Span, marked, next_word, parts_of
from textspur.report.sources import SHOWN_WITH_SOURCE, Sources
from textspur.reuse.passage import Passage
from textspur.screening import asking
from textspur.screening.archive import Archive
from textspur.screening.assessment import Assessment, Assessor
from textspur.screening.passages import stored_passages
from textspur.settings import Kind
from textspur.warehouse import changes
from textspur.warehouse.schema import etl_screening
from textspur.web.problem import Problem
from textspur.web.viewer import Viewer
from textspur.workspace import Workspace

# In characters. A longer page is no page to read, and is cut like a text that has none.
_WORD, _CONTEXT, _LONGEST_PAGE = 20, 700, 10_000
_MOST_PAGES, _MOST_MARKS, _CONTEXT_LINES = 4, 100, 8


class Side(Struct):
    key: int
    excerpt: Excerpt
    # Either page numbers, each with the spans to mark on it, or the text with its surroundings.
    pages: list[tuple[int, str]] = []
    text: Markup = Markup()


class Comparison:
    """Only this source is assessed, so the page is as quick with 200 sources as with one."""

    def __init__(self, workspace: Workspace, viewer: Viewer, key: int, source_key: int) -> None:
        with workspace.warehouse.reading() as connection:
            viewer.submission(connection, key)
        work = asking.find_work(workspace, key)
        if not (work and work.kind is Kind.SUBMISSIONS):
            raise Problem(404)
        self._archive = archive = asking.catch_up(workspace, [work.document_key])
        causes = select(etl_screening.c.causes).filter_by(document_key=work.document_key)
        with workspace.warehouse.reading() as connection:
            state = archive.recipe, changes.latest(connection), connection.scalar(causes)
        document = archive.texts[work.document_key].document
        assessment = replace(_assessed(workspace, key, source_key, state), document=document)
        audience = Audience(viewer.language, sees=viewer.sees())
        self.sources = Sources(assessment, archive, audience)
        if not self.sources.listed:
            raise Problem(404)
        self.work, self.document, self.source = work, document, self.sources.listed[0]
        self.match = self.source.match

    def parts(self, passage: Passage) -> list[Span]:
        """A page at a time, in characters from the passage's start."""
        starts = (start - passage.offset for start in self.document.page_starts)
        cuts = sorted({0, passage.length, *(at for at in starts if 0 < at < passage.length)})
        if self.document.page_starts and all(b - a < _LONGEST_PAGE for a, b in pairwise(cuts)):
            return list(pairwise(cuts)) or [(0, 0)]
        return parts_of(passage.length)

    def sides(self, passage: Passage, part: Span) -> tuple[Side, Side | None]:
        ours, theirs = self.sources.pair(self.source).part(passage, *part)
        passages, other = self.match.passages, self.match.source
        left = _side(self.work.submission_key, self.document, ours, passages)
        if self.source.is_restricted:
            alone = Side(0, theirs, text=Markup("<mark>%s</mark>") % theirs.html)
            return left, alone if passage.excluded in SHOWN_WITH_SOURCE else None
        document = self._archive.texts[other.document_key].document
        mirrored = [one.mirrored() for one in passages]
        return left, _side(other.submission_key, document, theirs, mirrored)


@lru_cache(maxsize=32)
def _assessed(workspace: Workspace, key: int, source_key: int, _state: object) -> Assessment:
    """Kept for whoever goes from passage to passage, until a load or decision changes `_state`."""
    work, other = (asking.find_work(workspace, one) for one in (key, source_key))
    if not (work and other):
        raise Problem(404)
    with workspace.warehouse.reading() as connection:
        stored = stored_passages(connection, work.document_key)
    raw = {one: stored[one] for one in stored.keys() & {other.document_key}}
    archive = Archive(workspace)
    prepared = archive.texts[work.document_key]
    assessment = Assessor(archive, work.document_key, prepared, raw, True).assess(work)
    matches = [one for one in assessment.matches if one.source.submission_key == source_key]
    return replace(assessment, matches=matches, document=None)


def _side(key: int, document: Document, excerpt: Excerpt, passages: list[Passage]) -> Side:
    (start, end), text = excerpt.span, document.text
    if document.format in DRAWN_FORMATS:
        bounds = [*document.page_starts, len(text)]
        # Not those that are empty, or have just the end of a word.
        pages = [
            p for p in excerpt.pages if min(bounds[p], end) - max(bounds[p - 1], start) > _WORD
        ]
        pages = (pages or excerpt.pages)[:_MOST_PAGES]
        spans = (",".join(_marks(document, page, excerpt.span, passages)) for page in pages)
        return Side(key, excerpt, pages=list(zip(pages, spans, strict=True)))
    low = next_word(text, start - _CONTEXT, start) if start > _CONTEXT else 0
    # A table has a line for each cell, and would push the passage out of sight.
    low = start - len("\n".join(text[low:start].split("\n")[-_CONTEXT_LINES:]))
    high = next_word(text, end + _CONTEXT, len(text))
    html = marked(text[low:high], [(start - low, end - low)])
    return Side(key, excerpt, text="… " * (low > 0) + html + "…" * (high < len(text)))


def _marks(document: Document, page: int, current: Span, passages: list[Passage]) -> Iterator[str]:
    """The current passage comes last, and so lies on top."""
    low, high = [*document.page_starts, len(document.text)][page - 1 : page + 1]
    others = [
        ("excluded" if one.excluded else "counted", one.offset, one.end)
        for one in passages
        if one.offset < high and one.end > low
    ]
    for kind, start, end in [*others[: _MOST_MARKS - 1], ("current", *current)]:
        if max(start, low) < min(end, high):
            yield f"{kind}-{max(start, low)}-{min(end, high)}"
