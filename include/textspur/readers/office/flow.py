"""Gathers runs of text into paragraphs, and sets deleted and hidden runs aside."""

from collections.abc import Callable

from textspur.document import Role
from textspur.readers.hiding import HIDDEN_TEXT, says_something
from textspur.readers.office.draft import Draft
from textspur.readers.office.styles import Formatting, Look, is_piled_up, look_of
from textspur.readers.office.symbols import from_symbol_font

# A picture behind the text, as on a cover, is taken for the ground of about a page.
_PARAGRAPHS_ON_BACKDROP = 40
_LONGEST_DROP_CAP = 20
_UNSEEN_BY_COLOUR = (Look.WHITE, Look.BLENDED)


class Flow:
    """The body, a note, a text box or a comment. `close` it at its end."""

    def __init__(
        self,
        draft: Draft,
        emit: Callable[[str, Role], None] | None = None,
        role: Role | None = None,
        look: Look = Look.SHOWN,
    ) -> None:
        """`role` and `look`, where given, hold for all of its text."""
        self._draft, self._emit, self._role, self._look = draft, emit or draft.add, role, look
        self._runs: list[str] = []
        self._following: list[tuple[str, Role]] = []
        self._unseen: list[str] = []
        self._unseen_deleted = False
        self._backdrop = 0
        self._in_drop_cap = False
        self._is_body = emit is None
        # Whether the paragraph is bold throughout; None before its first letter.
        self._bold: bool | None = None

    def start_backdrop(self) -> None:
        self._backdrop = _PARAGRAPHS_ON_BACKDROP

    def write_run(self, text: str, formatting: Formatting) -> None:
        if formatting.get("drop_cap"):
            self._in_drop_cap = True
        elif self._bold is not False and text.strip():
            if self._bold is None and self._is_body:
                self._draft.format_next(formatting)
            self._bold = formatting.get("bold", False) and "in_table" not in formatting
        if formatting.get("symbol_font"):
            text = from_symbol_font(text)
        if "spacing" in formatting and is_piled_up(text, formatting):
            formatting = formatting | {"hidden": True}
        self.write(text, look_of(formatting))

    def write(self, text: str, look: Look = Look.SHOWN) -> None:
        if self._look is not Look.SHOWN:
            look = self._look
        elif look is Look.WHITE and (self._backdrop > 0 or self._draft.page_coloured):
            look = Look.SHOWN
        if look is Look.SHOWN:
            if self._unseen:
                self._set_aside()
            self._runs.append(text)
            return
        if self._unseen_deleted != (look is Look.DELETED):
            self._set_aside()
            self._unseen_deleted = look is Look.DELETED
        self._unseen.append(text)
        # Tiny spaces still part words, and white letters are used in place of spaces.
        if look in _UNSEEN_BY_COLOUR or (look is Look.HIDDEN and text.isspace()):
            self._runs.append(" ")

    def end_paragraph(self, role: Role = Role.BODY, mark: Look = Look.SHOWN) -> None:
        """A paragraph whose `mark` is deleted runs on into the next, and so does a drop cap."""
        if self._in_drop_cap:
            self._in_drop_cap = False
            if sum(map(len, self._runs)) <= _LONGEST_DROP_CAP:
                return
        self._backdrop -= 1
        if self._unseen:
            self._unseen.append("\n")
        if mark is Look.DELETED:
            return
        text, following = "".join(self._runs), self._following
        self._runs, self._following = [], []
        if text:
            self._emit(text, self._role or role)
            if self._is_body and self._bold and text.strip():
                self._draft.suspect_heading()
        self._bold = None
        for paragraph in following:
            self._emit(*paragraph)

    def inset(self, role: Role | None = None, anchor: Look = Look.SHOWN) -> Flow:
        """A note or text box. It follows the paragraph that holds it, to break no sentence."""
        # A picture or a note's mark in white hides nothing.
        look = self._look if anchor in (Look.SHOWN, *_UNSEEN_BY_COLOUR) else anchor
        return Flow(self._draft, self._follow, role or self._role, look)

    def _follow(self, text: str, role: Role) -> None:
        self._following.append((text, role))

    def close(self) -> None:
        self._in_drop_cap = False
        self.end_paragraph()
        self._set_aside()

    def _set_aside(self) -> None:
        draft, text = self._draft, "".join(self._unseen)
        self._unseen = []
        if self._unseen_deleted:
            draft.set_aside(draft.asides.deleted, text)
        elif draft.set_aside(draft.asides.hidden, text) and says_something(text):
            draft.flags[HIDDEN_TEXT] += 1


class Comment(Flow):
    def __init__(self, draft: Draft) -> None:
        lines: list[str] = []
        super().__init__(draft, lambda text, _: lines.append(text))
        self._lines = lines

    def close(self) -> None:
        super().close()
        self._draft.set_aside(self._draft.asides.comments, "\n".join(self._lines))


class Margin(Flow):
    """A header or footer. Like the running heads of a PDF, it is no part of the text."""

    def __init__(self, draft: Draft) -> None:
        super().__init__(draft, lambda text, _: draft.note("headers_and_footers", text))
