"""Plain text and Markdown. The text is the decoded file, with the offsets that an editor shows."""

import re
from collections.abc import Iterator

from textspur.document import Document, Flag, Paragraph, Role
from textspur.outcome import Reason, Refusal
from textspur.readers import markdown
from textspur.readers.content import Content
from textspur.readers.cover import mark_cover
from textspur.readers.decoding import decode
from textspur.readers.lookalikes import unmask
from textspur.readers.roles import assign_roles

# Source code of other formats. Read as text, its markup would match between unrelated works.
_MARKUP = re.compile(r"\s*+(?:<\?xml|<!doctype\s|<svg|%!PS|MIME-Version:)", re.IGNORECASE)
_LINE = re.compile(r"\S(?:[^\r\n]*\S)?")
# A longer line was not wrapped by its author: it is a paragraph of its own.
_LONGEST_WRAPPED_LINE = 200


def read_text(content: Content) -> Document:
    # No encoding takes more than four bytes for a character.
    whole = decode(content.data[: 4 * content.limits.characters + 8])
    if whole is None:
        raise Refusal(Reason.UNSUPPORTED)
    if _MARKUP.match(whole):
        raise Refusal(Reason.UNSUPPORTED, "It is XML, MIME or PostScript.")
    text = whole[: content.limits.characters]
    document = Document(
        format="txt",
        text=text,
        paragraphs=[],
        flags=[Flag(name, count) for name, count in unmask(text)[1].items()],
    )
    lines = (line.span() for line in _LINE.finditer(text))
    if markdown.is_markdown(text, content.name):
        document.format = "md"
        markdown.read_front_matter(text, document.metadata)
        document.paragraphs = _paragraphs(text, markdown.line_roles(text, lines))
    else:
        document.paragraphs = _paragraphs(text, ((*line, Role.BODY) for line in lines))
    assign_roles(text, document.paragraphs)
    mark_cover(text, document.paragraphs, document.metadata)
    if len(whole) > len(text):
        document.reason = Reason.TRUNCATED
    elif not document.paragraphs:
        document.reason = Reason.NO_TEXT
    return document


def _paragraphs(text: str, lines: Iterator[tuple[int, int, Role]]) -> list[Paragraph]:
    paragraphs: list[Paragraph] = []
    closed = True
    for start, end, role in lines:
        unwrapped = end - start > _LONGEST_WRAPPED_LINE
        last = None if closed or unwrapped else paragraphs[-1]
        if last and last.role is role and _line_breaks(text[last.end : start]) == 1:
            last.end = end
        else:
            paragraphs.append(Paragraph(start, end, role))
        closed = unwrapped
    return paragraphs


def _line_breaks(gap: str) -> int:
    return gap.count("\n") or gap.count("\r")
