"""A document while it is being read: cleans what it is given, and keeps to the limits."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from textspur.document import Asides, Document, Flag, Metadata, Paragraph, Role, Trace
from textspur.outcome import Reason, Refusal
from textspur.readers.cleaning import clean, clean_value, distinct_values
from textspur.readers.cover import mark_cover
from textspur.readers.lookalikes import unmask
from textspur.readers.office.damage import DAMAGE
from textspur.readers.office.indents import mark_block_quotations
from textspur.readers.office.styles import Formatting
from textspur.readers.roles import assign_roles
from textspur.readers.scans import unread_pictures
from textspur.settings import Limits

# The part without which a file is refused.
TEXT = "text"
_BLANK_LINE = re.compile(r"\n\s*\n")
# Some roles are left out of screening, so a style alone must not give them to prose.
_SHORT_ROLES = frozenset({Role.HEADING, Role.CONTENTS, Role.TITLE_PAGE})
_LONGEST_TITLE = 400
_FEWEST_STYLED_HEADINGS = 3
_HEADING_WORDING = re.compile(r"\w.{1,120}[^.,;:]")
# A picture of a page has at least so many bytes, and covers about so many square points.
_PAGE_BYTES, _PAGE_AREA = 20_000, 200_000
_PATH_SEPARATOR = re.compile(r"[/\\]")


class _Full(Exception):
    """The text has reached `limits.characters`."""


class Draft:
    def __init__(self, format: str, limits: Limits) -> None:
        self.format, self.limits = format, limits
        self.metadata, self.asides = Metadata(), Asides()
        self.page_coloured = False
        # The type size of text that states none, in points.
        self.default_size = 10.0 if format == "doc" else 12.0
        self.flags: Counter[str] = Counter()
        self.comment_authors: list[str | None] = []
        self.revision_authors: list[str | None] = []
        self._texts: list[str] = []
        self._paragraphs: list[Paragraph] = []
        self._suspects: list[Paragraph] = []
        self._formats: dict[int, Formatting] = {}
        self._large_pictures = 0
        self._page_sized_pictures: list[int] = []
        self._page_starts: list[int] = []
        self._traces: set[Trace] = set()
        self._notes: dict[str, dict[str, None]] = {}
        self._damaged: list[str] = []
        self._next_start, self._room_aside, self._truncated = 0, limits.characters, False

    def add(self, text: str, role: Role = Role.BODY) -> None:
        """Add a paragraph. Call this within `part`, which ends when the text is full."""
        text, disguised = unmask(clean(text))
        if disguised:
            self.flags += disguised
        for block in _BLANK_LINE.split(text) if "\n" in text else (text,):
            if block := block.strip():
                is_prose = len(block) > _LONGEST_TITLE and role in _SHORT_ROLES
                self._append(block, Role.BODY if is_prose else role)

    def _append(self, text: str, role: Role) -> None:
        room = self.limits.characters - self._next_start
        if room > 0:
            self._texts.append(text[:room])
            end = self._next_start + min(len(text), room)
            self._paragraphs.append(Paragraph(self._next_start, end, role))
            self._next_start = end + 2
        if len(text) > room:
            self._truncated = True
            raise _Full

    def suspect_heading(self) -> None:
        """The last paragraph stands out. That makes a heading if the writer used no styles."""
        if self._texts and _HEADING_WORDING.fullmatch(self._texts[-1]):
            self._suspects.append(self._paragraphs[-1])

    def format_next(self, formatting: Formatting) -> None:
        """Note how the paragraph that is added next is set."""
        self._formats[self._next_start] = formatting

    def show_picture(self, width: float, height: float) -> None:
        """A picture stands here, at this size in points."""
        if width * height >= _PAGE_AREA:
            self._page_sized_pictures.append(self._next_start)

    def count_picture(self, size: int) -> None:
        self._large_pictures += size >= _PAGE_BYTES

    def start_page(self) -> None:
        self._page_starts.append(self._next_start)

    def set_aside(self, kind: list[str], text: str) -> bool:
        """Add to one of `asides`, which share a limit of their own. False if `text` is blank."""
        text = clean(text).strip()
        self._truncated |= len(text) > self._room_aside
        if kept := text[: self._room_aside]:
            kind.append(kept)
            self._room_aside -= len(kept)
        return bool(text)

    def note(self, key: str, text: str | None) -> None:
        """Add to a list of strings in `metadata.raw`."""
        if text := clean_value(text):
            self._notes.setdefault(key, {})[text] = None

    def trace(self, kind: str, value: str | None) -> None:
        if value := clean_value(value):
            self._traces.add(Trace(kind, value))

    def trace_document_id(self, guid: str) -> None:
        # An id of zeros is a placeholder.
        if guid.strip("{0-}"):
            self.trace("document_id", guid.strip("{}").upper())

    def trace_save(self, save_id: int, *, root: bool = False) -> None:
        """Spelt as in DOCX, so that a save id matches across formats."""
        if save_id:
            kind = "revision_save_root" if root else "revision_save_id"
            self.trace(kind, f"{save_id & 0xFFFFFFFF:08X}")

    def trace_picture(self, chunks: Iterable[bytes]) -> None:
        digest, size = hashlib.sha256(), 0
        for chunk in chunks:
            digest.update(chunk)
            size += len(chunk)
        self.count_picture(size)
        if size:
            self.trace("picture", digest.hexdigest())

    @contextmanager
    def part(self, name: str) -> Iterator[None]:
        """Damage within costs the rest of this part only. `name` is shown to people."""
        try:
            yield
        except _Full:
            pass
        except DAMAGE:
            self.lose(name)

    def lose(self, name: str) -> None:
        if name not in self._damaged:
            self._damaged.append(name)

    def finish(self, *, prose: bool = True) -> Document:
        if TEXT in self._damaged and not self._texts:
            raise Refusal(Reason.DAMAGED)
        text = "\n\n".join(self._texts)
        if prose:
            self._promote_suspects()
            assign_roles(text, self._paragraphs)
        unread = 0
        if prose and not self._page_starts:
            self._read_layout(text)
            unread = unread_pictures(len(text), self._large_pictures, self._page_sized_pictures)
        self._finish_metadata()
        return Document(
            format=self.format,
            text=text,
            paragraphs=self._paragraphs,
            page_starts=[min(start, len(text)) for start in self._page_starts],
            metadata=self.metadata,
            asides=self.asides,
            flags=[Flag(name, count) for name, count in sorted(self.flags.items())],
            reason=self._reason() or (Reason.NO_TEXT if unread else None),
            detail=self._detail(unread),
        )

    def _read_layout(self, text: str) -> None:
        formats, default = self._formats, self.default_size
        mark_cover(
            text,
            self._paragraphs,
            self.metadata,
            lambda at: formats.get(at, {}).get("size", default),
        )
        mark_block_quotations(text, self._paragraphs, formats, default)

    def _detail(self, unread_pictures: int) -> str:
        if self._damaged:
            return f"Not read in full: {', '.join(self._damaged)}."
        return f"Pictures that may be pages of text: {unread_pictures}." if unread_pictures else ""

    def _promote_suspects(self) -> None:
        styled = sum(paragraph.role is Role.HEADING for paragraph in self._paragraphs)
        for paragraph in self._suspects if styled < _FEWEST_STYLED_HEADINGS else ():
            if paragraph.role is Role.BODY:
                paragraph.role = Role.HEADING

    def _finish_metadata(self) -> None:
        metadata = self.metadata
        metadata.comment_authors = distinct_values(self.comment_authors)
        metadata.revision_authors = distinct_values(self.revision_authors)
        metadata.raw |= {key: list(texts) for key, texts in self._notes.items()}
        # Everybody starts from Normal, so sharing it says nothing.
        template = _PATH_SEPARATOR.split(metadata.template or "")[-1]
        if template and template.lower().partition(".")[0] != "normal":
            self.trace("template", metadata.template)
        metadata.traces = sorted(self._traces)

    def _reason(self) -> Reason | None:
        if self._truncated:
            return Reason.TRUNCATED
        if not self._texts:
            return Reason.NO_TEXT
        return Reason.DAMAGED_PART if self._damaged else None
