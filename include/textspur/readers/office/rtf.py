"""Read an RTF file."""

from msgspec import Struct
from msgspec.structs import replace

from textspur.document import Document, Role
from textspur.readers.content import Content
from textspur.readers.office import code_pages, rtf_tables, rtf_tokens
from textspur.readers.office.colours import shading
from textspur.readers.office.draft import TEXT, Draft
from textspur.readers.office.flow import Comment, Flow, Margin
from textspur.readers.office.rtf_fields import shown_by_instruction
from textspur.readers.office.rtf_rows import Rows
from textspur.readers.office.rtf_tables import Tables
from textspur.readers.office.rtf_tokens import Tokens, unescape
from textspur.readers.office.styles import (
    TWIP,
    Formatting,
    Look,
    is_squeezed,
    is_tiny,
    look_of,
    outline_role,
)

_CHARACTERS = {
    **dict(zip(("tab", "line", "emdash", "endash", "bullet"), "\t\n—–•", strict=True)),
    **dict(zip(("lquote", "rquote", "ldblquote", "rdblquote"), "‘’“”", strict=True)),
    **dict.fromkeys(("emspace", "enspace", "qmspace"), " "),
    **dict.fromkeys(("page", "column"), "\n"),
}
_SYMBOLS = {b"~": "\xa0", b"_": "-"}
_PARAGRAPH_ENDS = frozenset({"par", "sect", "cell", "nestcell", "row"})
_MARGINS = frozenset(f"{edge}{side}" for edge in ("header", "footer") for side in ("", *"lrf"))
_STORIES = _MARGINS | {"footnote", "annotation", "shptxt", "dptxbxtext"}
# Field codes, list numbers, index entries, and copies for older programs.
_SKIPPED = frozenset(
    {"*", "fldinst", "listtext", "pntext", "xe", "tc", "shprslt", "nonshppict", "nonesttables"}
    | {"mmathPict", "listtable", "ftnsep", "ftnsepc", "aftnsep", "aftnsepc"}
)
# These groups may be marked as optional, but their content is read.
_ENTERED = frozenset({"shpinst", "shppict", "do", "moMath", "moMathPara"})
# The fill, the colour of the dots on it, and their share in hundredths of a percent.
_RUN_SHADING = ("chcbpat", "chcfpat", "chshdng")
_PARAGRAPH_SHADING = ("cbpat", "cfpat", "shading")
_CHARACTER_WORDS = frozenset(
    {"plain", "b", "v", "deleted", "mvf", "fs", "cf", "highlight", "cb", *_RUN_SHADING}
    | {"charscalex", "expndtw"}
)
_PARAGRAPH_WORDS = frozenset(
    {"pard", "s", "outlinelevel", "intbl", "li", "ri", "fi", "dropcapt", *_PARAGRAPH_SHADING}
)
# What stands before and after the parts of a formula.
_FORMULA_PARTS = {
    "mnum": ("(", ")"), "mden": ("/(", ")"), "msub": ("_(", ")"), "msup": ("^(", ")"),
    "md": ("(", ")"), "mrad": ("√(", ")"), "mfName": ("", " "),
}  # fmt: skip
_CODE_PAGES = {"mac": 10000, "pc": 437, "pca": 850}
_KNOWN = frozenset().union(
    _CHARACTERS, _PARAGRAPH_ENDS, _STORIES, _SKIPPED - {"*"}, _ENTERED, _CHARACTER_WORDS,
    _PARAGRAPH_WORDS, _CODE_PAGES, _FORMULA_PARTS, rtf_tables.GROUPS, rtf_tables.WORDS,
    {"u", "uc", "upr", "ud", "ansicpg", "deff", "shpfblwtxt"},
)  # fmt: skip
_DEEPEST = 1000


class _Group(Struct):
    """What holds within a pair of braces. The dictionaries are replaced, never changed."""

    flow: Flow
    character: Formatting
    paragraph: Formatting
    font: int | None = None
    run_shading: dict[str, int] = {}
    paragraph_shading: dict[str, int] = {}
    # How many characters follow each \u as a substitute for it.
    substitutes: int = 1
    # In a text box or a margin, where we do not know the ground.
    shaded: bool = False
    # The table or property that the text belongs to, if any, and that text.
    table: str = ""
    collected: list[str] | None = None
    # In the first half of a group that gives its text twice, the second time in Unicode.
    muted: bool = False


def read_rtf(content: Content) -> Document:
    draft = Draft("rtf", content.limits)
    tables, body = Tables(draft), Flow(draft)
    with draft.part(TEXT):
        try:
            _Parser(draft, tables, content.data, body).run()
        finally:
            body.close()
    tables.finish()
    return draft.finish()


class _Parser:
    def __init__(self, draft: Draft, tables: Tables, data: bytes, body: Flow) -> None:
        self._draft, self._tables, self._tokens = draft, tables, Tokens(data, _KNOWN)
        self._rows = Rows(data, self._ground)
        self._group = _Group(body, {}, {})
        self._outer: list[_Group] = []
        self._codec, self._default_font = code_pages.DEFAULT, 0
        self._to_drop = 0
        # By the depth of a group, what is written at its end.
        self._endings: dict[int, str] = {}
        # The depth of a field that has shown no result so far, and what it shows instead.
        self._field: tuple[int, str] | None = None

    def run(self) -> None:
        for kind, token in self._tokens:
            if kind == rtf_tokens.WORDS:
                self._words(token)
            elif kind == rtf_tokens.TEXT:
                self._bytes(unescape(token))
            elif kind == rtf_tokens.OPEN:
                if len(self._outer) > _DEEPEST:
                    break
                self._outer.append(self._group)
                self._group = replace(self._group)
            elif kind == rtf_tokens.CLOSE:
                self._close()
                if not self._outer:
                    return
            elif kind == rtf_tokens.BINARY:
                if self._group.table == "pict":
                    self._draft.trace_picture([token])
            elif token in b"\r\n":
                self._end_paragraph("par")
            elif self._to_drop:
                self._to_drop -= 1
            else:
                self._write(_SYMBOLS.get(token, ""))
        raise EOFError

    def _close(self) -> None:
        if self._endings:
            self._write(self._endings.pop(len(self._outer), ""))
        if self._field and self._field[0] == len(self._outer):
            text, self._field = self._field[1], None
            self._write(text)
        inner, outer = self._group, self._outer.pop()
        self._group, self._to_drop = outer, 0
        if inner.flow is not outer.flow:
            inner.flow.close()
        elif inner.collected is not None and inner.collected is not outer.collected:
            self._tables.close(inner.table, "".join(inner.collected))

    def _words(self, run: bytes) -> None:
        group = self._group
        for name, number in self._tokens.words(run):
            is_substitute, self._to_drop = self._to_drop > 0, 0
            if name in _SKIPPED:
                skipped = self._tokens.skip_group()
                if name == "fldinst" and (text := shown_by_instruction(skipped, self._codec)):
                    self._field = len(self._outer) - 1, text
                return
            if name in rtf_tables.GROUPS:
                group.table, group.collected = name, []
            elif group.table and name in rtf_tables.WORDS:
                self._tables.word(group.table, name, number or 0)
            elif name in _CHARACTER_WORDS:
                self._format_characters(name, 1 if number is None else number)
            elif name in _PARAGRAPH_WORDS:
                self._format_paragraph(name, number or 0)
            elif name == "f":
                group.font = number
            elif name == "u":
                self._write(chr((number or 0) % 0x10000))
                self._to_drop = group.substitutes
            elif name in _CHARACTERS:
                self._write("" if is_substitute else _CHARACTERS[name])
            elif name in _PARAGRAPH_ENDS:
                self._end_paragraph(name)
            elif name in _STORIES:
                self._start_story(name)
            else:
                self._setting(name, number or 0)

    def _setting(self, name: str, number: int) -> None:
        if name == "uc":
            self._group.substitutes = max(number, 0)
        elif name in ("upr", "ud"):
            self._group.muted = name == "upr"
        elif name == "ansicpg" or name in _CODE_PAGES:
            self._codec = code_pages.codec(_CODE_PAGES.get(name, number))
        elif name in _FORMULA_PARTS:
            before, self._endings[len(self._outer)] = _FORMULA_PARTS[name]
            self._write(before)
        elif name == "deff":
            self._default_font = number
        elif name == "shpfblwtxt" and number:
            self._group.flow.start_backdrop()
        elif name == "rsidroot":
            self._draft.trace_save(number, root=True)

    def _format_characters(self, name: str, number: int) -> None:
        group, colour = self._group, self._tables.colours.get(number)
        if name == "plain":
            group.character, group.font, group.run_shading = {}, None, {}
        elif name == "fs":
            group.character = group.character | {"tiny": is_tiny(number / 2), "size": number / 2}
        elif name == "cf":
            group.character = group.character | {"colour": colour}
        elif name == "b":
            group.character = group.character | {"bold": number != 0}
        elif name == "v":
            group.character = group.character | {"hidden": number != 0}
        elif name in ("deleted", "mvf"):
            group.character = group.character | {"deleted": number != 0}
        elif name == "charscalex":
            group.character = group.character | {"squeezed": is_squeezed(number)}
        elif name == "expndtw":
            group.character = group.character | {"spacing": number * TWIP}
        elif name == "highlight":
            group.character = group.character | {"highlight": colour if number else None}
        else:
            group.run_shading = group.run_shading | {"chcbpat" if name == "cb" else name: number}
            ground = self._ground(*map(group.run_shading.get, _RUN_SHADING))
            group.character = group.character | {"run_ground": ground}

    def _ground(self, fill: int | None, dots: int | None, share: int | None) -> int | None:
        colour = self._tables.colours.get
        return shading(colour(fill or -1), colour(dots or -1), (share or 0) / 10_000)

    def _format_paragraph(self, name: str, number: int) -> None:
        group = self._group
        if name == "pard":
            group.paragraph, group.paragraph_shading = {}, {}
        elif name == "s":
            group.paragraph = group.paragraph | {"role": self._tables.roles.get(number, Role.BODY)}
        elif name == "outlinelevel":
            group.paragraph = group.paragraph | {"role": outline_role(number < 9)}
        elif name == "li":
            group.paragraph = group.paragraph | {"left": number * TWIP}
        elif name == "ri":
            group.paragraph = group.paragraph | {"right": number * TWIP}
        elif name == "fi":
            group.paragraph = group.paragraph | {"hanging": number < 0}
        elif name == "intbl":
            group.paragraph = group.paragraph | {"in_table": True}
        elif name == "dropcapt":
            group.paragraph = group.paragraph | {"drop_cap": number != 0}
        else:
            group.paragraph_shading = group.paragraph_shading | {name: number}
            ground = self._ground(*map(group.paragraph_shading.get, _PARAGRAPH_SHADING))
            group.paragraph = group.paragraph | {"paragraph_ground": ground}

    def _start_story(self, name: str) -> None:
        group = self._group
        if name == "annotation":
            group.flow = Comment(self._draft)
        elif name in _MARGINS:
            group.flow = Margin(self._draft)
        else:
            group.flow = group.flow.inset(
                Role.FOOTNOTE if name == "footnote" else None, look_of(self._group.character)
            )
        group.character, group.paragraph, group.shaded = {}, {}, name != "footnote"

    def _bytes(self, data: bytes) -> None:
        if self._to_drop:
            data, self._to_drop = data[self._to_drop :], max(self._to_drop - len(data), 0)
        if data.isascii():
            self._write(data.decode("ascii"))
        else:
            codec = None if self._group.table else self._tables.font_codecs.get(self._font())
            self._write(data.decode(codec or self._codec, "replace"))

    def _font(self) -> int:
        return self._default_font if self._group.font is None else self._group.font

    def _write(self, text: str) -> None:
        group = self._group
        if group.muted or not text:
            return
        if group.collected is None:
            self._field = None
            group.flow.write_run(text, self._formatting())
        elif group.table in ("fonttbl", "colortbl", "stylesheet"):
            self._tables.text(group.table, text)
        else:
            group.collected.append(text)

    def _end_paragraph(self, name: str) -> None:
        group = self._group
        if name == "cell" and not group.shaded:
            self._rows.end_cell(self._tokens.start)
        elif name == "row" and not group.shaded:
            self._rows.end_row()
        if not group.table:
            mark = look_of(self._group.character) if name == "par" else Look.SHOWN
            group.flow.end_paragraph(group.paragraph.get("role", Role.BODY), mark)

    def _formatting(self) -> Formatting:
        group = self._group
        formatting = group.paragraph | group.character
        if "in_table" in formatting and not group.shaded:
            formatting["cell_ground"] = self._rows.ground_at(self._tokens.start)
        if self._font() in self._tables.symbol_fonts:
            formatting["symbol_font"] = True
        return formatting | {"shaded": True} if group.shaded else formatting
