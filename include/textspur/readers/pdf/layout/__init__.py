"""Pages of lines to running text."""

from msgspec import Struct
from msgspec.structs import replace

from textspur.document import Paragraph
from textspur.readers.pdf.layout.blocks import Block, cut
from textspur.readers.pdf.layout.flow import paragraphs_of
from textspur.readers.pdf.layout.hyphens import JOINERS, Hyphens
from textspur.readers.pdf.layout.kinds import mark_kinds
from textspur.readers.pdf.layout.margins import without_margins
from textspur.readers.pdf.layout.order import columns_as_read, frames
from textspur.readers.pdf.layout.style import body_style
from textspur.readers.pdf.layout.title import mark_title_pages
from textspur.readers.pdf.page import Page
from textspur.readers.roles import assign_roles


class Layout(Struct):
    text: str
    page_starts: list[int]
    paragraphs: list[Paragraph]
    # As printed on the title page.
    title: str | None = None
    # The blocks in the order of the text, and what each of their lines became. Joined, the
    # pieces are the text.
    blocks: list[Block] = []
    pieces: list[str] = []


def lay_out(pages: list[Page]) -> Layout:
    # Turned lines, such as a stamp in the margin, have no place in the flow of the text.
    turned = [[line for line in page.lines if not line.upright] for page in pages]
    pages = [
        replace(page, lines=[line for line in page.lines if line.upright]) if aside else page
        for page, aside in zip(pages, turned, strict=True)
    ]
    style = body_style(pages)
    columns = []
    for index, lines in enumerate(without_margins(pages, style)):
        for frame in columns_as_read(lines) if pages[index].is_scan else frames(lines):
            columns.append(cut(frame, index, style))
            mark_kinds(columns[-1], style, pages[index].height)
        columns += [[Block([line], index, line.left, line.right)] for line in turned[index]]
    title = mark_title_pages(columns, style)
    layout = _write(paragraphs_of(columns, style), len(pages))
    layout.title = title
    assign_roles(layout.text, layout.paragraphs)
    return layout


def _write(paragraphs: list[list[Block]], page_count: int) -> Layout:
    blocks = [block for paragraph in paragraphs for block in paragraph]
    texts = [line.text for block in blocks for line in block.lines]
    hyphens = Hyphens("\n".join(texts))
    pieces = [text + " " for text in texts]
    layout = Layout("", [], [], blocks=blocks, pieces=pieces)
    page_starts = layout.page_starts
    # The lines that may run on with no space, last first. The sentinel is never reached.
    joints = [len(texts), *[at for at, text in enumerate(texts) if text[-1] in JOINERS][::-1]]
    offset = index = 0
    for paragraph in paragraphs:
        start = offset
        for block in paragraph:
            if block.page >= len(page_starts):
                page_starts += [offset] * (block.page + 1 - len(page_starts))
            first, index = index, index + len(block.lines)
            is_last = block is paragraph[-1]
            while joints[-1] < index:
                if (at := joints.pop()) < index - is_last:
                    pieces[at] = hyphens.mended(texts[at], texts[at + 1], offset)
            if is_last:
                pieces[index - 1] = texts[index - 1] + "\n\n"
            offset += len("".join(pieces[first:index]))
        layout.paragraphs.append(Paragraph(start, offset - 2, paragraph[0].role))
    if pieces:
        pieces[-1] = texts[-1]
    layout.text = "".join(pieces)
    page_starts += [len(layout.text)] * (page_count - len(page_starts))
    return layout
