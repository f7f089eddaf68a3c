"""Split a dossier a stretch at a time, so that few of its pages are in memory at once."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from msgspec import Struct

from textspur.clippings.articles import split
from textspur.clippings.model import Article
from textspur.clippings.stamps import without_stamps
from textspur.dossiers.model import Sheet
from textspur.dossiers.questions import Reading
from textspur.scan import Scan

_STRETCH = 40


class Piece(Struct):
    """An article with its pages, in the order of `article.pages`."""

    # The number of its first page in the dossier, from 1.
    position: int
    article: Article
    sheets: Sequence[Sheet]
    # Without the archive's stamp.
    scans: Sequence[Scan]


def pieces_of(
    sheets: Sequence[Sheet],
    read: Callable[[Sheet], Reading],
    starts: Mapping[int, bool],
    stamps: list[str],
    first_position: int = 1,
) -> Iterator[list[Piece]]:
    """`starts` says by page key where an article does or does not start."""
    begin, length = 0, _STRETCH
    while begin < len(sheets):
        stretch = sheets[begin : begin + length]
        pages = [(one.scan, one.clipping) for one in map(read, stretch)]
        said = {
            at: starts[one.page_key] for at, one in enumerate(stretch) if one.page_key in starts
        }
        articles = split(pages, said | {0: True}, stamps)
        if begin + length < len(sheets):
            articles.pop()  # it may go on, and opens the next stretch
        if not articles:
            length *= 2
            continue
        scans = without_stamps(pages, stamps)
        spans = [slice(one.pages[0], one.pages[-1] + 1) for one in articles]
        yield [
            Piece(first_position + begin + span.start, article, stretch[span], scans[span])
            for article, span in zip(articles, spans, strict=True)
        ]
        begin, length = begin + spans[-1].stop, _STRETCH
