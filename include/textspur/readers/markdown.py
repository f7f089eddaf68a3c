"""What Markdown's marks say about a text. The marks stay in it."""

import re
from collections.abc import Iterator

from textspur.document import Metadata, Role
from textspur.readers.declared import declare

_SUFFIXES = (".md", ".markdown", ".mdown", ".mkd", ".rmd", ".qmd")
_SAMPLE = 100_000
_HEADING = re.compile(r"^#{1,6} +\S", re.MULTILINE)
_OTHER_MARKS = re.compile(
    r"^(?:```|~~~|#{2,6} +\w|\| ?:?---)|\]\([^\s()]{1,300}\)|\*\*\w[^*\n]{0,200}\*\*", re.MULTILINE
)
_FRONT_MATTER = re.compile(r"---\r?\n(\w+:.{0,10000}?)\n(?:---|\.\.\.)\s", re.DOTALL)
_SETTING = re.compile(r"^([\w-]+): *+(\S.*)", re.MULTILINE)
_FIELDS = {
    "title": "title",
    "author": "authors",
    "subject": "subject",
    "keywords": "keywords",
    "date": "created",
}
_BLOCK_MARK = re.compile(r"(?P<heading>#{1,6}[ \t])|(?P<quotation>>)|(?P<footnote>\[\^\w+\]:)")
_UNDERLINE = re.compile(r"[ \t]*\r?\n(?:={3,}+|-{3,}+)[ \t]*+(?:[\r\n]|\Z)")


def is_markdown(text: str, name: str) -> bool:
    """Any text is valid Markdown, so the name decides where the marks leave it open."""
    sample = text[:_SAMPLE]
    marked = _FRONT_MATTER.match(sample) or (
        _HEADING.search(sample) and _OTHER_MARKS.search(sample)
    )
    return bool(marked) or name.lower().endswith(_SUFFIXES)


def read_front_matter(text: str, metadata: Metadata) -> None:
    if block := _FRONT_MATTER.match(text):
        values = {key: value.strip("\r \"'[]") for key, value in _SETTING.findall(block[1])}
        declare(metadata, "front_matter", values, _FIELDS)


def line_roles(text: str, lines: Iterator[tuple[int, int]]) -> Iterator[tuple[int, int, Role]]:
    front_matter = _FRONT_MATTER.match(text)
    body_start = front_matter.end() if front_matter else 0
    fence, heading_end = "", 0
    for start, end in lines:
        role = Role.BODY
        if fence:
            fence = "" if text.startswith(fence, start) else fence
        elif text.startswith(("```", "~~~"), start):
            fence = text[start : start + 3]
        elif start < body_start:
            pass
        elif mark := _BLOCK_MARK.match(text, start):
            role = Role(str(mark.lastgroup))
        elif start < heading_end:
            role = Role.HEADING
        elif underline := _UNDERLINE.match(text, end):
            role, heading_end = Role.HEADING, underline.end()
        yield start, end, role
