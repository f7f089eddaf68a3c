"""Split the pages of a dossier into articles."""

from collections.abc import Iterable, Mapping, Sequence

from textspur.clippings.model import Article, Clipping
from textspur.document import Paragraph
from textspur.scan import Scan


def split(
    pages: Sequence[tuple[Scan, Clipping]],
    starts: Mapping[int, bool] = {},
    known_stamps: Iterable[str] = (),
) -> list[Article]:
    articles = []
    for position, (scan, _) in enumerate(pages):
        text = " ".join(line.text for block in scan.blocks for line in block.lines())
        paragraphs = [Paragraph(0, len(text))] if text else []
        articles.append(
            Article(pages=[position], text=text, paragraphs=paragraphs, page_starts=[0])
        )
    return articles
