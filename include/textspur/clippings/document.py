"""An article as a document of the warehouse."""

from textspur.clippings.model import Article
from textspur.document import Document, Metadata, Paragraph, Role

PARAGRAPH_BREAK = "\n\n"


def document_of(article: Article, *, format: str = "tif", title: str | None = None) -> Document:
    """`title` is a correction, which takes the place of the title that was read."""
    read = article.title.text if article.title else None
    text, paragraphs, page_starts = article.text, article.paragraphs, article.page_starts
    if title and title != read:
        rest = paragraphs[1:] if read else paragraphs
        body = text[rest[0].start :] if rest else ""
        retitled = title + PARAGRAPH_BREAK + body if body else title
        shift = len(retitled) - len(text)
        text = retitled
        paragraphs = [
            Paragraph(0, len(title), Role.HEADING),
            *(Paragraph(one.start + shift, one.end + shift, one.role) for one in rest),
        ]
        page_starts = [0, *(max(start + shift, len(title)) for start in page_starts[1:])]
    return Document(
        format=format,
        text=text,
        paragraphs=paragraphs,
        page_starts=page_starts,
        metadata=Metadata(title=title or read),
        scanned_pages=list(range(len(article.pages))),
        reason=article.reason,
        detail=article.detail,
    )
