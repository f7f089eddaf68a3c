"""The text of WordprocessingML, with all changes accepted."""

from collections.abc import Iterable
from functools import lru_cache
from string import hexdigits
from xml.etree.ElementTree import Element

from textspur.document import Role
from textspur.readers.office.colours import is_shade, parse_colour
from textspur.readers.office.docx_styles import WordStyles, ground_of, shades
from textspur.readers.office.draft import Draft
from textspur.readers.office.drawing import GRAPHICS, Drawing
from textspur.readers.office.fields import Fields, chosen, shown_by_code
from textspur.readers.office.flow import Flow
from textspur.readers.office.formulas import is_structure, spell
from textspur.readers.office.inserted import insert_file
from textspur.readers.office.markup import (
    attribute,
    best_alternative,
    child,
    children,
    descendants,
    is_on,
    local,
)
from textspur.readers.office.package import Package
from textspur.readers.office.styles import Formatting, Look, look_of, points
from textspur.readers.office.symbols import inserted_sign, is_symbol_font

_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_REMOVALS = frozenset({"del", "moveFrom"})
_CHANGES = _REMOVALS | {"ins", "moveTo", "cellIns", "cellDel", "cellMerge", "numberingChange"}
_NOTE_REFERENCES = {"footnoteReference": "footnote", "endnoteReference": "endnote"}
_PROPERTIES = frozenset({"tblPr", "tblPrEx", "trPr", "tcPr", "sectPr"})
# The width and height of a picture, and their unit in points.
_SIDES, _EMU = ("cx", "cy"), 1 / 12700
_WITHOUT_TEXT = frozenset(
    {"rt", "sdtPr", "tblGrid", "pic", "spPr", "proofErr", "bookmarkStart", "bookmarkEnd"}
)


class WordText:
    def __init__(self, draft: Draft, package: Package, styles: WordStyles) -> None:
        self._draft, self._package, self._styles = draft, package, styles
        # By kind and id: the part that holds the note, and the note.
        self.notes: dict[tuple[str, str], tuple[str, Element]] = {}
        # The kinds of marks for notes and comments, and the link ids of headers and footers.
        self.references: set[str] = set()
        self._part, self._flow = "", Flow(draft)
        self._fields = Fields()

    def read(
        self, part: str, elements: Iterable[Element], flow: Flow, shaded: bool = False
    ) -> None:
        """Read one story into `flow`, and close that."""
        outer = self._part, self._flow, self._fields
        self._part, self._flow, self._fields = part, flow, Fields()
        try:
            self._walk(elements, {"shaded": shaded})
        finally:
            self._part, self._flow, self._fields = outer
            flow.close()

    def _walk(self, elements: Iterable[Element], around: Formatting) -> None:
        for element in elements:
            name = local(element.tag)
            if name == "r":
                self._run(element, around)
            elif name == "p":
                self._paragraph(element, around)
            elif name == "pPr" or name in _PROPERTIES:
                self._note_changes(element)
            elif name not in _WITHOUT_TEXT:
                self._container(name, element, around)

    def _container(self, name: str, element: Element, around: Formatting) -> None:
        if name == "AlternateContent":
            self._walk(best_alternative(element), around)
        elif name == "txbxContent":
            box = self._flow.inset(anchor=look_of(around))
            self.read(self._part, element, box, shaded=True)
        elif name in GRAPHICS:
            labels = self._flow.inset(anchor=look_of(around))
            Drawing(self._draft, self._package, self._part, labels).graphic(element)
            labels.close()
        elif name == "altChunk":
            insert_file(
                self._draft, self._package, self._part, element, self._flow, look_of(around)
            )
        elif is_structure(element):
            self._formula(name, element, around)
        elif name == "fldSimple" and not len(element):
            self._flow.write(shown_by_code(attribute(element, "instr")), look_of(around))
        elif name == "background":
            colour = parse_colour(attribute(element, "color"))
            self._draft.page_coloured = len(element) > 0 or is_shade(colour)
        else:
            self._walk(element, self._within(name, element, around))
            if name == "tc":
                self._flow.end_paragraph()

    def _formula(self, name: str, structure: Element, around: Formatting) -> None:
        # The signs of a structure are formatted, and deleted, apart from its parts.
        signs, control = around, child(structure, f"{name}Pr", "ctrlPr")
        for element in () if control is None else control.iter():
            if local(element.tag) == "rPr":
                signs = signs | self._styles.formatting(element)
            else:
                signs = self._within(local(element.tag), element, signs)
        for piece in spell(structure):
            if not isinstance(piece, str):
                self._walk((piece,), around)
            elif piece and not self._fields.codes:
                self._flow.write(piece, look_of(signs))

    def _within(self, name: str, element: Element, around: Formatting) -> Formatting:
        if name in _CHANGES:
            self._draft.revision_authors.append(attribute(element, "author"))
        elif name == "anchor" and is_on(element.get("behindDoc", "")):
            self._flow.start_backdrop()
        if (
            name in ("inline", "anchor")
            and child(element, "graphic", "graphicData", "pic") is not None
        ):
            extent = child(element, "extent")
            self._draft.show_picture(*(points(attribute(extent, side), _EMU) for side in _SIDES))
        if name in _REMOVALS or (name == "tr" and child(element, "trPr", "del") is not None):
            return around | {"deleted": True}
        if name == "tbl":
            around = around | {"in_table": True}
            style = attribute(child(element, "tblPr", "tblStyle"), "val")
            if self._styles.shades_table(style) or shades(child(element, "tblPr", "shd")):
                return around | {"shaded": True, "cell_ground": None}
        elif name == "tc" and (ground := ground_of(child(element, "tcPr", "shd"))) is not None:
            return around | {"cell_ground": ground}
        return around

    def _paragraph(self, paragraph: Element, around: Formatting) -> None:
        mark = Look.SHOWN
        if len(paragraph) and local(paragraph[0].tag) == "pPr":
            around = around | self._styles.formatting(paragraph[0])
            for change in children(child(paragraph[0], "rPr")):
                if local(change.tag) in _REMOVALS:
                    mark = Look.DELETED
        self._walk(paragraph, around)
        self._flow.end_paragraph(around.get("role", Role.BODY), mark)
        # A field code that never ends must not swallow the document.
        self._fields.clear()

    def _run(self, run: Element, around: Formatting) -> None:
        for element in run:
            name = local(element.tag)
            if name == "rPr":
                around = around | self._styles.formatting(element)
                if len(element) and local(element[-1].tag) == "rPrChange":
                    self._note_changes(element)
            elif name == "fldChar":
                self._field(element, around)
            elif self._fields.codes:
                self._fields.take(element.text or "")
            elif name == "t" or name == "delText":
                if self._fields.open:
                    self._fields.take(element.text or "")
                self._flow.write_run(element.text or "", around)
            elif name in _CHANGES and child(element, "t") is not None:
                # In a formula, a change lies within the run.
                self._run(element, self._within(name, element, around))
            elif name == "sym":
                self._fields.take(sign := _sign(element))
                self._flow.write(sign, look_of(around))
            elif name in _CHARACTERS:
                self._flow.write(_CHARACTERS[name], look_of(around))
            elif name == "commentReference":
                self.references.add(name)
            elif name in _NOTE_REFERENCES:
                self.references.add(name)
                key = _NOTE_REFERENCES[name], attribute(element, "id")
                if key in self.notes:
                    part, note = self.notes.pop(key)
                    self.read(part, note, self._flow.inset(Role.FOOTNOTE, look_of(around)))
            elif name == "AlternateContent":
                choice = Element(run.tag)
                choice.extend(best_alternative(element))
                self._run(choice, around)
            elif len(element):
                self._container(name, element, around)

    def _field(self, mark: Element, around: Formatting) -> None:
        step = attribute(mark, "fldCharType")
        if step == "begin":
            self._fields.begin(_choice(child(mark, "ffData", "ddList")))
        elif step == "separate":
            self._fields.separate()
        elif text := self._fields.end():
            self._flow.write(text, look_of(around))

    def _note_changes(self, properties: Element) -> None:
        for element in properties.iter():
            if _is_change(element.tag):
                self._draft.revision_authors.append(attribute(element, "author"))
            elif element.tag.endswith("Reference"):
                self.references.add(attribute(element, "id"))


def _choice(drop_down: Element | None) -> str:
    if drop_down is None:
        return ""
    result, default = (attribute(child(drop_down, name), "val") for name in ("result", "default"))
    entries = [attribute(entry, "val") for entry in descendants(drop_down, "listEntry")]
    return chosen(entries, result or default)


def _sign(symbol: Element) -> str:
    code = attribute(symbol, "char")
    is_number = code != "" and not code.strip(hexdigits)
    return inserted_sign(
        int(code, 16) if is_number else 0, is_symbol_font(attribute(symbol, "font"))
    )


@lru_cache(maxsize=1024)
def _is_change(tag: str) -> bool:
    return local(tag) in _CHANGES or tag.endswith("Change")
