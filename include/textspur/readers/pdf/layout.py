"""Pages of lines to running text."""

from msgspec import Struct

from textspur.document import Paragraph
from textspur.readers.pdf.page import Page


class Layout(Struct):
    text: str
    page_starts: list[int]
    paragraphs: list[Paragraph]
    # As printed on the title page.
    title: str | None = None


def lay_out(pages: list[Page]) -> Layout:
    texts, starts, paragraphs, offset = [], [], [], 0
    for page in pages:
        starts.append(offset)
        if text := "\n".join(line.text for line in page.lines).replace("-\n", ""):
            texts.append(text.replace("\n", " ") + "\n\n")
            paragraphs.append(Paragraph(offset, offset + len(text)))
            offset += len(text) + 2
    return Layout("".join(texts), starts, paragraphs)
