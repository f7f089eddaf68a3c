"""Text in DrawingML: the shapes of slides and sheets, and the charts and diagrams of any file."""

from collections.abc import Iterable
from xml.etree.ElementTree import Element

from textspur.document import Role
from textspur.readers.office.draft import Draft
from textspur.readers.office.flow import Flow
from textspur.readers.office.formulas import formula_text
from textspur.readers.office.markup import (
    attribute,
    best_alternative,
    child,
    descendants,
    is_on,
    local,
    text_of,
)
from textspur.readers.office.package import Package
from textspur.readers.office.styles import Look, is_tiny

# The elements that stand for a chart or a SmartArt diagram, and the attribute that links it.
GRAPHICS = {"chart": "id", "relIds": "dm"}
_SHAPES = frozenset({"sp", "grpSp", "graphicFrame", "cxnSp"})
_REPEATED_PLACEHOLDERS = frozenset({"sldNum", "dt", "ftr", "hdr"})
_TITLE_PLACEHOLDERS = frozenset({"title", "ctrTitle"})
_WITHOUT_TEXT = frozenset({"spPr", "style", "extLst", "timing", "lstStyle", "tcPr", "pic"})


class Drawing:
    """Reads the shapes of one `part`."""

    def __init__(self, draft: Draft, package: Package, part: str, flow: Flow) -> None:
        self._draft, self._package, self._part, self._flow = draft, package, part, flow

    def read(
        self, elements: Iterable[Element], role: Role = Role.BODY, look: Look = Look.SHOWN
    ) -> None:
        for element in elements:
            name = local(element.tag)
            if name == "p":
                self._paragraph(element, role, look)
            elif name in _SHAPES:
                self._shape(element, role, look)
            elif name in GRAPHICS:
                self.graphic(element, look)
            elif name == "AlternateContent":
                self.read(best_alternative(element), role, look)
            elif name not in _WITHOUT_TEXT:
                self.read(element, role, look)

    def graphic(self, reference: Element, look: Look = Look.SHOWN) -> None:
        """The titles and labels, each once: a chart repeats its categories for every series."""
        labels: list[str] = []
        with self._draft.part("charts and diagrams"):
            link_id = attribute(reference, GRAPHICS[local(reference.tag)])
            for element in self._package.xml(
                self._package.links(self._part)[link_id].target
            ).iter():
                name = local(element.tag)
                if name == "p":
                    labels.append("".join(map(text_of, descendants(element, "t"))))
                elif name in ("strCache", "multiLvlStrCache", "strLit"):
                    labels += map(text_of, descendants(element, "v"))
        for label in dict.fromkeys(labels):
            self._flow.write(label, look)
            self._flow.end_paragraph()

    def _shape(self, shape: Element, role: Role, look: Look) -> None:
        description = shape[0] if len(shape) else None
        placeholder = attribute(child(description, "nvPr", "ph"), "type")
        if is_on(attribute(child(description, "cNvPr"), "hidden")):
            look = Look.HIDDEN
        if placeholder not in _REPEATED_PLACEHOLDERS:
            self.read(shape[1:], Role.HEADING if placeholder in _TITLE_PLACEHOLDERS else role, look)

    def _paragraph(self, paragraph: Element, role: Role, look: Look) -> None:
        for run in paragraph:
            name = local(run.tag)
            if name == "br":
                self._flow.write("\n", look)
            elif name == "r" or name == "fld":
                hundredths = attribute(child(run, "rPr"), "sz")
                tiny = hundredths.isdecimal() and is_tiny(int(hundredths) / 100)
                self._flow.write(text_of(child(run, "t")), Look.HIDDEN if tiny else look)
            elif name == "m":
                self._flow.write(formula_text(run), look)
        self._flow.end_paragraph(role)
