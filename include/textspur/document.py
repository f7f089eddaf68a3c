"""The result that every reader yields. Every offset counts code points of `Document.text`."""

from bisect import bisect_right
from datetime import datetime
from enum import StrEnum
from typing import Any, Literal

from msgspec import Struct, field

from textspur.outcome import Reason, Status


class Role(StrEnum):
    TITLE_PAGE = "title_page"
    CONTENTS = "contents"
    HEADING = "heading"
    BODY = "body"
    QUOTATION = "quotation"
    FOOTNOTE = "footnote"
    CAPTION = "caption"
    BIBLIOGRAPHY = "bibliography"
    DECLARATION = "declaration"


class Paragraph(Struct, array_like=True, gc=False):
    """Paragraphs are in order, do not overlap, and have only white space between them."""

    start: int
    end: int
    role: Role = Role.BODY


class Trace(Struct, frozen=True, order=True):
    """An identifier that a file keeps when it is copied, such as a revision-save id."""

    kind: str
    value: str


class Metadata(Struct, kw_only=True):
    """What a file says about itself. A date has a zone only if the file gives one."""

    title: str | None = None
    title_source: Literal["metadata", "title_page"] | None = None
    authors: list[str] = []
    subject: str | None = None
    keywords: list[str] = []
    doi: str | None = None
    last_modified_by: str | None = None
    company: str | None = None
    application: str | None = None
    application_version: str | None = None
    producer: str | None = None
    template: str | None = None
    created: datetime | None = None
    modified: datetime | None = None
    printed: datetime | None = None
    editing_seconds: int | None = None
    revision_count: int | None = None
    comment_authors: list[str] = []
    revision_authors: list[str] = []
    saved_by: list[str] = []
    traces: list[Trace] = []
    custom: dict[str, Any] = {}
    # Everything as the file spells it, and whatever has no field above. JSON values only.
    raw: dict[str, Any] = {}


class Asides(Struct):
    """Text in the file that a reader of the finished document does not see."""

    comments: list[str] = []
    deleted: list[str] = []
    hidden: list[str] = []


class Flag(Struct):
    """A hint for a closer look, never a verdict. `pages` count from 1."""

    name: str
    count: int = 1
    pages: list[int] = []


class Document(Struct, kw_only=True):
    format: str
    text: str
    paragraphs: list[Paragraph]
    # The offset at which each page starts; empty for a format that has no fixed pages.
    page_starts: list[int] = []
    metadata: Metadata = field(default_factory=Metadata)
    asides: Asides = field(default_factory=Asides)
    flags: list[Flag] = []
    # Pages that are pictures of text, from 0, whether or not OCR has read them.
    scanned_pages: list[int] = []
    # Set where only a part could be read.
    reason: Reason | None = None
    detail: str = ""
    # Its name in storage, once it is stored. Another text of the same content has another name.
    extraction: str = ""

    def page_at(self, offset: int) -> int | None:
        """Pages count from 1. None for a format that has none."""
        return bisect_right(self.page_starts, offset) or None

    @property
    def status(self) -> Status:
        return self.reason.status if self.reason else Status.OK
