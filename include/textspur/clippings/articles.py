"""Split the pages of a dossier into articles."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise

from textspur.clippings.boundaries import Leaf, begins_article
from textspur.clippings.flow import Flow
from textspur.clippings.lines import PageText, page_text
from textspur.clippings.model import Article, Content, Picture, Title
from textspur.clippings.stamps import Page, cleaned
from textspur.outcome import Reason

_BLANK, _PICTURE = "The page is blank.", "The page is a picture, with no text that can be read."


def split(
    pages: Sequence[Page], starts: Mapping[int, bool] = {}, known_stamps: Iterable[str] = ()
) -> list[Article]:
    """Every page is in one article.

    `starts` says of a position that an article begins there, or that none does. `known_stamps`
    are the words of stamps that need not recur in these pages.
    """
    pages = cleaned(pages, known_stamps)
    leaves = [Leaf.of(*page) for page in pages]
    firsts = _first_pages(leaves, starts)
    return [_article(range(*span), pages, leaves) for span in pairwise([*firsts, len(pages)])]


def _first_pages(leaves: list[Leaf], starts: Mapping[int, bool]) -> list[int]:
    """A page with no text stands alone, unless an article runs on across it."""
    firsts, textless = {0}, []
    before = first = None
    for at, leaf in enumerate(leaves):
        if leaf.clipping.content != Content.TEXT:
            textless.append(at)
            before = None if starts.get(at) else before
            continue
        if at in starts:
            begins = starts[at]
        else:
            begins = not (before and first) or begins_article(leaf, before, first)
        if begins or not before:
            firsts.update(textless, [at])
            first = leaf
        before, textless = leaf, []
    firsts.update(textless, starts)
    return [at for at in range(len(leaves)) if at in firsts and (not at or starts.get(at, True))]


def _article(positions: range, pages: Sequence[Page], leaves: list[Leaf]) -> Article:
    with_text = [at for at in positions if leaves[at].clipping.content == Content.TEXT]
    titled = next((at for at in with_text if _has_title(leaves[at], at == with_text[0])), None)
    title, texts = None, []
    for at in positions:
        leaf = leaves[at]
        if at not in with_text:
            texts.append(PageText([], [[] for _ in leaf.clipping.pictures]))
        elif leaf.title and at != titled:
            texts.append(page_text(*pages[at], None))
        else:
            texts.append(leaf.text)
            if found := leaf.title:
                title = Title(text=found.text, page=at, box=found.box, turn=found.turn)
    flow = Flow(title.text if title else None, texts)
    boxes = [(at, box) for at in positions for box in leaves[at].clipping.pictures]
    article = Article(
        pages=list(positions),
        short_note=not title and len(with_text) == 1 and leaves[with_text[0]].is_short,
        title=title,
        pictures=[
            Picture(page=at, box=box, caption=caption)
            for (at, box), caption in zip(boxes, flow.captions, strict=True)
        ],
        text=flow.text,
        paragraphs=flow.paragraphs,
        page_starts=flow.page_starts,
    )
    if not flow.text:
        article.short_note, article.reason = False, Reason.NO_TEXT
        is_blank = all(leaves[at].clipping.content == Content.BLANK for at in positions)
        article.detail = _BLANK if is_blank else _PICTURE
    return article


def _has_title(leaf: Leaf, is_first: bool) -> bool:
    """The half of a double page that has the headline may have been scanned second."""
    return leaf.title is not None and (is_first or leaf.title.spans)
